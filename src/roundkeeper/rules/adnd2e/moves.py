"""The moving part of each action: where it goes when its phase comes, and what follows."""

from roundkeeper.engine.rule import Question, rule
from roundkeeper.grid.board import Mask
from roundkeeper.grid.routes import Flood
from roundkeeper.grid.squares import STEPS, Square, square_name
from roundkeeper.rules.adnd2e import melee, movement, reach, timeline
from roundkeeper.rules.adnd2e.arms import UNARMED, melee_arms, reach_of
from roundkeeper.rules.adnd2e.conditions import drop_out
from roundkeeper.rules.adnd2e.movement import HALF, STEP, Crowd
from roundkeeper.rules.adnd2e.opportunity import provoke, turn
from roundkeeper.rules.adnd2e.state import LAST_PHASE, Act, Battle, Combatant, Plan, Table2e
from roundkeeper.rules.adnd2e.targets import enemies_by_distance, still_wanted
from roundkeeper.rules.adnd2e.walking import Walk

NO_MOVE = rule(
    "2e.action.no-move",
    """A creature may turn and step one square with: an attack, binding wounds, casting, covering,
    missiles at the full rate of fire, guard, opening a stuck or secret door, parry, unarmed combat
    or a magic item.""",
)
HALF_MOVE_ACTIONS = rule(
    "2e.action.half-move",
    """Up to half MV, then: attack, charge, missiles at half the rate of fire, guard, unarmed combat
    or withdraw.""",
)
ATTACK_THEN_MOVE = rule(
    "2e.action.attack", "An attacker who has not moved may half-move in phase 6."
)
CAST_THEN_MOVE = rule(
    "2e.action.cast-move",
    "After a spell listed as slow or faster the caster may half-move in phase 6.",
)
WITHDRAW = rule(
    "2e.action.withdraw",
    """Withdrawing is a half-move backward that provokes nothing. It allows no attack or spell, but
    does allow attacks of opportunity.""",
)

GUARD_ENDS = Question(
    "guard-ends",
    ("stay", "attack"),
    "Whether a guard that nobody attacked stays put, or half-moves and attacks in phase 6.",
)

_FAR = 20
_VERBS = {"charge": "charges", "run": "runs", "sprint": "sprints", "withdraw": "withdraws"}
_VERBS |= {"flee": "flees", "crawl": "crawls"}


def advance(table: Table2e, mover: Combatant, act: Act) -> None:
    """One phase of the plan's move."""
    state, plan = table.state, mover.plan
    if not movement.can_move(state, mover):
        return
    is_long = plan.pace not in (STEP, HALF)
    crowd = Crowd(state, mover)
    path, gets_there = _best_path(table, mover, crowd)
    steps, limit = len(path), limit_on(plan.pace)
    if path and limit not in plan.waived:
        steps = movement.affordable(state, mover, path, plan.pace, first_leg=is_long and act.first)
    leg = _to_a_free_square(state, path[:steps], crowd)
    whole = gets_there and len(leg) == len(path)

    verb = _VERBS.get(plan.action, "steps" if plan.pace == STEP else "moves")
    withdrawing = plan.action == "withdraw"
    walk = Walk(table, mover, verb, WITHDRAW if withdrawing else limit)
    keeps_facing = withdrawing or (plan.pace == STEP and plan.action != "move")
    to_strike = plan.action == "charge" and whole
    unbroken = not leg or walk.along(
        leg, backward=keeps_facing, careful=withdrawing, to_strike=to_strike
    )
    if plan.way:
        plan.way = [square for square in plan.way if square not in leg and square != mover.at]

    if mover.carries_on and unbroken and not whole and is_long and act.first:
        timeline.put(state, Act(mover.name, min(LAST_PHASE, act.phase + 1), "move", first=False))
    elif mover.carries_on:
        _finish(table, mover, arrived=whole and unbroken)
    for guard in walk.late_guards:
        melee.guard_strikes(table, guard, mover)


def limit_on(pace: str) -> str:
    """The rule that says how far a pace goes."""
    return NO_MOVE if pace == STEP else HALF_MOVE_ACTIONS if pace == HALF else movement.FULL_MOVE


def _finish(table: Table2e, mover: Combatant, *, arrived: bool) -> None:
    state, plan = table.state, mover.plan
    if plan.action == "charge" and arrived and mover.this_round.moved:
        melee.land_charge(table, mover)
    elif plan.action == "charge" and arrived:
        # The enemy came to it, so there was no room for a charge.
        timeline.put_the_rest(state, mover, made=0)
    elif plan.action == "charge":
        table.tell(melee.ON_ARRIVAL, f"{mover.name}'s charge reaches nobody", mover, kind="lost")
    elif plan.action == "flee" and reach.squares_of(state, mover) & state.grid.border():
        provoke(table, mover, reach.threateners(state, mover), "runs off")
        if not mover.carries_on:
            return
        for leaving in (mover, state.body_of(mover)):
            leaving.present = False
        table.tell("2e.morale.check", f"{mover.name} gets away", mover, kind="fled")
        drop_out(table, mover)
    elif plan.way:
        text = f"{mover.name} does not get to {square_name(plan.way[-1])}"
        table.tell(movement.BLOCKED, text, mover, kind="lost", secret=True)
    if plan.action == "guard":
        mover.this_round.guarding = True
    if plan.face is not None and plan.action in timeline.NO_MOMENT and mover.carries_on:
        turn(table, mover, plan.face)


def _best_path(table: Table2e, mover: Combatant, crowd: Crowd) -> tuple[list[Square], bool]:
    """The path, and whether it gets there. If creatures bar the way, as far as they allow."""
    state, plan = table.state, mover.plan
    if not plan.way and plan.action == "flee":
        return _away(state, mover, crowd), True
    if not plan.way and plan.action == "withdraw":
        return straight_back(state, mover, crowd), True
    if (path := _path(table, mover, crowd)) is not None:
        # A charge by way of a square has still to go on to its target.
        return path, not (plan.action == "charge" and plan.way)
    return _until_blocked(state, _path(table, mover, None) or [], crowd), False


def _path(table: Table2e, mover: Combatant, crowd: Crowd | None) -> list[Square] | None:
    state, plan = table.state, mover.plan
    if plan.way or not (plan.targets or plan.nearest):
        return movement.route_by(state, mover, plan.way, crowd)
    wanted = enemies_by_distance(state, mover) if plan.nearest else still_wanted(table, mover)
    return approach(state, mover, plan, wanted, crowd)


def approach(
    state: Battle,
    mover: Combatant,
    plan: Plan,
    targets: list[Combatant],
    crowd: Crowd | None,
) -> list[Square] | None:
    """The way to where it could strike one of these, or touch it if the plan is no attack."""
    if not targets:
        return None
    if plan.nearest and (waypoint := _partway(state, mover, targets[0])):
        return movement.route(state, mover, waypoint, targets[0].at, crowd=crowd)
    weapon_reach = reach.ADJACENT
    if mover.longest_reach > 1 and plan.action not in UNARMED and targets[0].side != mover.side:
        weapon_reach = reach_of(mover, melee_arms(mover, plan)[0])
    squares = state.grid.covered_by([state.body_of(t) if t.riding else t for t in targets])
    places = reach.striking_places(state, mover, weapon_reach, squares)
    if places & state.grid.bits(mover.at):
        return []
    free = places & ~crowd.taken if crowd else places
    return movement.route(state, mover, free, targets[0].at, crowd=crowd) if free else None


def _partway(state: Battle, mover: Combatant, target: Combatant) -> Mask:
    """Squares just past a sprint toward a far target in plain sight, to spare a long search."""
    (x, y), (far_x, far_y) = mover.at, target.at
    whole = max(abs(far_x - x), abs(far_y - y))
    if whole < _FAR:
        return 0
    enough = 3 * movement.move_rate(state, mover) + 4
    if whole < enough + 10 or not reach.sees(state, mover, target):
        return 0
    ahead = (x + (far_x - x) * enough // whole, y + (far_y - y) * enough // whole)
    return state.grid.box(ahead, 2)


def _until_blocked(state: Battle, path: list[Square], crowd: Crowd) -> list[Square]:
    crowd.bar_threatened_allies(movement.trodden_by(state.grid, path))
    for steps, square in enumerate(path):
        if state.grid.bits(square) & crowd.blocking:
            return path[:steps]
    return path


def _to_a_free_square(state: Battle, path: list[Square], crowd: Crowd) -> list[Square]:
    while path and state.grid.bits(path[-1]) & crowd.taken:
        path = path[:-1]
    return path


def straight_back(state: Battle, mover: Combatant, crowd: Crowd) -> list[Square]:
    """Away from the nearest enemy for as long as there is room, veering if it must."""
    foes = state.foes_seen_by(mover)
    foe = min(foes, key=lambda foe: reach.distance(state, mover, foe), default=None)
    back = reach.direction(state, foe, mover) if foe else (mover.facing + 4) % 8
    grid, at, path = state.grid, mover.at, []
    exits = grid.exits(state.body_of(mover).span, False)
    for _ in range(movement.allowance(state, movement.move_rate(state, mover), HALF)):
        ways = [way % 8 for way in (back, back - 1, back + 1)]
        way = next(
            (way for way in ways if grid.step(grid.bits(at), way, exits) & ~crowd.taken), None
        )
        if way is None:
            break
        at = (at[0] + STEPS[way][0], at[1] + STEPS[way][1])
        path.append(at)
    return path


def _away(state: Battle, mover: Combatant, crowd: Crowd) -> list[Square]:
    """To the nearest edge of the map that it can get to first; failing that, farthest from harm."""
    grid, span = state.grid, state.body_of(mover).span
    if grid.bits(mover.at, span) & grid.border():
        return []
    danger = grid.covered_by(state.foes_seen_by(mover))
    open_to_it = (
        Flood(grid, mover.at, grid.exits(span, True), barred=crowd.blocking).within() & ~crowd.taken
    )
    edges = open_to_it & grid.overlapping(grid.border(), span)
    places = edges or open_to_it
    # Spread the danger until it would cover every place: what is left is the farthest.
    for _ in range(movement.move_rate(state, mover) if edges else grid.width + grid.height):
        danger = grid.spread(danger, grid.sight_exits)
        if not places & ~danger:
            break
        places &= ~danger
    path = movement.route(state, mover, places, crowd=crowd) or []
    return next((path[: n + 1] for n, step in enumerate(path) if grid.bits(step) & edges), path)


def move_afterward(table: Table2e, mover: Combatant, act: Act) -> None:
    plan, state = mover.plan, table.state
    if plan.afterward is None or not movement.can_move(state, mover):
        return
    crowd, plan.way = Crowd(state, mover), [plan.afterward]
    path, _ = _best_path(table, mover, crowd)
    unlimited = plan.waives(HALF_MOVE_ACTIONS)
    steps = len(path) if unlimited else movement.affordable(state, mover, path, HALF)
    why = CAST_THEN_MOVE if plan.action == "cast" else ATTACK_THEN_MOVE
    if leg := _to_a_free_square(state, path[:steps], crowd):
        Walk(table, mover, "moves", why).along(leg)


def end_guard(table: Table2e, guard: Combatant, act: Act) -> None:
    state, so_far = table.state, guard.this_round
    foes = [foe for foe in state.foes_seen_by(guard) if not foe.helpless]
    if not so_far.guarding or so_far.was_attacked or not foes or "stay" in guard.plan.manner:
        return
    path = approach(state, guard, guard.plan, foes, Crowd(state, guard))
    if path is None or movement.affordable(state, guard, path, HALF) < len(path):
        return
    if path and not movement.can_move(state, guard):
        return
    offer = f"Nobody came at {guard.name}. Stay, or half-move and attack the nearest enemy?"
    if table.choose(guard, GUARD_ENDS, offer, "stay", tactics="attack") == "attack":
        so_far.guarding, guard.plan.nearest = False, True
        if not path or Walk(table, guard, "moves", melee.GUARD).along(path):
            timeline.put_the_rest(state, guard, made=0)
