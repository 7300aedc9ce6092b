"""The moves and attacks that a power grants."""

from roundkeeper.engine.rule import Question
from roundkeeper.grid.board import Mask
from roundkeeper.grid.squares import Square, parse_square, square_name
from roundkeeper.grid.strides import within
from roundkeeper.rules.dnd4e import (
    aiming,
    charging,
    clauses,
    forced,
    movement,
    triggers,
    usage,
    using,
)
from roundkeeper.rules.dnd4e.conditions import can_take_free_actions
from roundkeeper.rules.dnd4e.modifiers import speed_of
from roundkeeper.rules.dnd4e.powers.model import Damage, Travel, UsePower
from roundkeeper.rules.dnd4e.routes import Gait, Ways
from roundkeeper.rules.dnd4e.space import distance, enemies
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table, Use

GRANTED_MOVE = Question(
    "granted-move", ("best", "stay"), "Where to go when a power lets a creature move."
)

_VERBS = {"shift": "shifts", "move": "moves", "fly": "flies", "jump": "jumps"}


def travel(table: Table, use: Use, clause: Travel, mover: Combatant) -> None:
    state = table.state
    flying = clause.kind in ("fly", "jump")
    squares = clause.squares + int(
        clause.speeds * speed_of(state, mover, flying=flying and mover.fly > 0)
    )
    if not mover.able:
        return
    if clause.kind == "teleport":
        places = forced.teleport_places(state, mover, mover, squares)
        if (to := _destination(table, use, mover, places, "teleport")) is not None:
            forced.teleport(table, mover, to, unwilling=mover.side != use.user.side)
        return
    if movement.why_stuck(mover):
        return
    shifting = clause.kind == "shift"
    gait = Gait(
        _VERBS[clause.kind],
        provokes=clause.provokes and not shifting,
        shifting=shifting,
        flying=flying,
        sure_footed=clause.sure_footed,
    )
    ways = Ways(state, mover, gait)
    flood = ways.flood(squares, avoiding=ways.hazards | ways.overruns)
    to = _destination(table, use, mover, flood.within() & ~ways.crowded, clause.kind)
    if to is not None and (path := flood.route(state.grid.bits(to))):
        movement.walk(table, mover, path, gait)


def _destination(
    table: Table, use: Use, mover: Combatant, places: Mask, verb: str
) -> Square | None:
    grid = table.state.grid
    places &= ~grid.bits(mover.at)
    if use.to and grid.bits(use.to) & places:
        return use.to
    if not places:
        return None
    if use.to and not forced.forces_anyone(use.power):
        table.refuse("4e.move", f"{mover.name} cannot {verb} to {square_name(use.to)}")
    answer = table.choose(
        mover,
        GRANTED_MOVE,
        f"{mover.name}: {verb} where, with {use.power.name}?",
        "best",
        choices=lambda: (*GRANTED_MOVE.answers, *map(square_name, grid.squares(places))),
    )
    if answer == "best":
        return _best_place(table.state, use, mover, places)
    return None if answer == "stay" else parse_square(answer)


def _best_place(state: Battle, use: Use, mover: Combatant, places: Mask) -> Square | None:
    """Into reach if an attack is still to come; otherwise out of it, for one who has cause."""
    grid = state.grid
    attack = aiming.first_called(mover, use.power) or use.power
    if mover is use.user and aiming.moves_first(use.power) and attack.defense and not use.attacks:
        for target in use.targets:
            reach = attack.range.reach or attack.range.size
            if target is mover or distance(mover, target) <= reach:
                return None
            return _nearest(
                state, mover, places & within(grid, target.at, target.span, reach, mover.span)
            )
    if not (use.trigger or mover.bloodied or mover.role in ("artillery", "skirmisher", "lurker")):
        return None
    threatened = 0
    for enemy in enemies(state, mover):
        threatened |= within(grid, enemy.at, enemy.span, max(1, enemy.reach), mover.span)
    return (
        _nearest(state, mover, places & ~threatened) if grid.bits(mover.at) & threatened else None
    )


def _nearest(state: Battle, mover: Combatant, places: Mask) -> Square | None:
    x, y = mover.at
    return min(
        state.grid.squares(places), key=lambda s: abs(s[0] - x) + abs(s[1] - y), default=None
    )


def use_others(table: Table, use: Use, clause: UsePower, actor: Combatant) -> None:
    """`Makes two claw attacks`: each goes to the next target named, or else to any in reach."""
    extra = tuple(c for c in use.power.effect + use.power.hit if isinstance(c, Damage) and c.extra)
    for number, name in enumerate(clause.powers):
        if not (can_take_free_actions(actor) or (use.trigger and use.power.action == "none")):
            return
        marks = _marks(table.state, use, clause, actor, number)
        if name == "charge":
            for mark in marks:
                if plan := charging.plan(table.state, actor, mark):
                    triggers.nested(table, lambda plan=plan: charging.charge(table, plan))  # type: ignore[misc]
                    break
        elif inner := _aimed(table.state, actor, name, marks):
            inner.extra, inner.knockout = extra, use.knockout
            inner.to = None if aiming.moves_first(use.power) else use.to
            triggers.nested(table, lambda inner=inner: using.use_power(table, inner))  # type: ignore[misc]
            use.attacks += inner.attacks


def _marks(
    state: Battle, use: Use, clause: UsePower, actor: Combatant, number: int
) -> list[Combatant]:
    """Whom the attack could be made on, the likeliest first."""
    user, against = use.user, clause.against
    named = [each for each in (*use.targets, *use.named) if each.side != user.side]
    named = [each for each in named if each is not actor and each.in_play]
    if against and against.triggering and use.trigger:
        return list(filter(None, [triggers.other_party(use.trigger, user, against.kind)]))
    if against and (against.triggering or against.kind in ("target", "you")):
        return [user] if against.kind == "you" else named
    around = clauses.candidates(state, use, against, None) if against else enemies(state, user)
    around = [each for each in around if each is not actor and each.life == "up"]
    named = [each for each in named[number:] + named[::-1] if each in around or not against]
    return named + sorted(around, key=lambda each: distance(actor, each))


def _aimed(state: Battle, actor: Combatant, name: str, marks: list[Combatant]) -> Use | None:
    powers = [p for p in aiming.calls_on(actor, name) if not usage.why_not(state, actor, p)]
    for mark in marks:
        for power in powers:
            use = aiming.at_best(state, actor, power, mark)
            if use and use.targets:
                return use
    return None
