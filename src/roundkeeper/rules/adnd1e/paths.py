"""Planning the squares of a move. Nothing here changes the fight."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from roundkeeper.engine.rule import ruling
from roundkeeper.grid.board import Exits, Grid, Mask
from roundkeeper.grid.maps import DOOR
from roundkeeper.grid.routes import NO_LIMIT, Flood
from roundkeeper.grid.squares import STEPS, Square
from roundkeeper.rules.adnd.distances import FEET_A_SQUARE
from roundkeeper.rules.adnd1e import reach
from roundkeeper.rules.adnd1e.ground import Ground, ground_for
from roundkeeper.rules.adnd1e.pace import speed_of
from roundkeeper.rules.adnd1e.state import Battle, Combatant, Plan

STOP = ruling(
    "1e.move.stop",
    """Given no path, plan a shortest one round walls and creatures as they stand at declaration,
    cutting no wall's corner. Among equal steps take the square nearest the destination in a
    straight line, then clockwise from north. A destination too far off is approached as far as pace
    allows. A move ends early only if the mover is dropped, its next square is blocked or occupied,
    or it enters melee with a new foe.""",
)

ABREAST = ruling(
    "1e.move.abreast",
    """Those who can close with a foe this round keep out of each other's way: each takes a path
    that no friend within 40 ft has planned, if there is one no more than 15 ft longer. One who
    closes or flees waits for a friend ahead who is still moving, and loses the rest of that
    segment's pace.""",
)

RUN_UP = 2
_ELBOW_ROOM = 3
_A_FEW_STEPS = 4
_A_BAND = 8
_MOST_DETOURS = 6


def plan_path(
    state: Battle, mover: Combatant, plan: Plan, way: Sequence[Square], *, any_door: bool = False
) -> list[Square] | None:
    """The steps by these squares, or to beside its target. The plan is told of a squeeze."""
    if "squeeze" in plan.manner:
        plan.manner.remove("squeeze")
    path = _by_way_of(state, mover, plan, way, any_door)
    if mover.is_large and (path is None or mover.span == 1):
        plan.manner.append("squeeze")
        path = _by_way_of(state, mover, plan, way, any_door)
    return path


def _by_way_of(
    state: Battle, mover: Combatant, plan: Plan, way: Sequence[Square], any_door: bool
) -> list[Square] | None:
    grid, ground = state.grid, ground_for(state, mover, plan)
    opened = [a.at for a in plan.activities if a.deed == "open" and a.at and not a.afterward]
    if opened or any_door:
        shut = 0 if any_door else grid.having(DOOR) & ~grid.mask(opened)
        barred = ground.barred | grid.overlapping(shut, ground.span)
        ground = ground._replace(exits=grid.exits(ground.span, True), barred=barred)
    crowd = reach.crowd_for(state, mover, ground.span)
    if not way:
        target = state.creatures[plan.targets[0]]
        beside = grid.spread(grid.bits(target.at, target.span), grid.sight_exits)
        goal = grid.overlapping(beside, ground.span)
        direct = _leg(grid, ground, mover.at, target.at, goal, crowd)
        a_round = speed_of(mover, plan) // FEET_A_SQUARE + reach.TEN_FEET
        if direct is None or not 1 < len(direct) <= a_round or "follow" in plan.manner:
            return direct
        lanes = _lanes(state, mover, ground.span)
        if not any(grid.bits(square) & lanes for square in direct[:-1]):
            return direct
        barred, most = ground.barred | ground.gaps | crowd | lanes, len(direct) + _ELBOW_ROOM
        aside = _shortest(grid, ground, mover.at, target.at, goal & ~barred, barred, most)
        return list(aside) if aside else direct
    path: list[Square] = []
    for end in way:
        leg = _leg(grid, ground, path[-1] if path else mover.at, end, grid.bits(end), crowd)
        if leg is None:
            return None
        path += leg
    return path


def _lanes(state: Battle, mover: Combatant, span: int) -> Mask:
    """Where it would be on the path of a friend near it, short of the step that melee prevents."""
    grid, lanes = state.grid, 0
    for friend in state.creatures.values():
        path = (friend.declared or friend.plan).path
        if path and friend.side == mover.side and 0 < reach.distance(mover, friend) <= _A_BAND:
            space, width = grid.bits((0, 0), friend.span), grid.width
            for x, y in path[: min(len(path) - 1, friend.speed // FEET_A_SQUARE)]:
                lanes |= space << x + y * width
    return grid.overlapping(lanes, span)


def _leg(
    grid: Grid, ground: Ground, start: Square, end: Square, goal: Mask, crowd: Mask
) -> list[Square] | None:
    """With no way round the others, it plans through them: they may have moved by then."""
    goal &= ~(ground.barred | ground.gaps)
    for obstacles in (crowd, 0):
        barred = ground.barred | obstacles
        for _ in range(_MOST_DETOURS):
            path = _shortest(grid, ground, start, end, goal & ~obstacles or goal, barred)
            if path is None:
                break
            too_wide = ground.gaps and _cannot_jump(grid, ground, path)
            if not too_wide:
                return list(path)
            barred |= too_wide
        else:
            if path := _shortest(grid, ground, start, end, goal, barred | ground.gaps):
                return list(path)
    return None


# A simulation asks for the same opening moves in every fight.
@lru_cache(maxsize=512)
def _shortest(
    grid: Grid,
    ground: Ground,
    start: Square,
    end: Square,
    goal: Mask,
    barred: Mask,
    limit: int = NO_LIMIT,
) -> tuple[Square, ...] | None:
    exits, costly = ground.exits, ground.costly
    flood = Flood(grid, start, exits, barred=barred & ~goal, costly=costly, goal=goal, limit=limit)
    layers = flood.layers
    if not layers[-1] & goal:
        return None
    # Working back from the goal leaves for each cost only the squares of some shortest path.
    whole = len(layers) - 1
    useful = [0] * (whole + 2)
    useful[whole] = layers[whole] & goal
    for cost in range(whole, 1, -1):
        if dear := useful[cost] & costly:
            useful[cost - 2] |= grid.spread(dear, exits) & layers[cost - 2]
        useful[cost - 1] |= grid.spread(useful[cost] ^ dear, exits) & layers[cost - 1]
    path, cost, at = [], 0, start
    while cost < whole:
        onward = useful[cost + 1]
        if costly:
            onward = onward & ~costly | useful[cost + 2] & costly
        at = nearest_step(grid, at, exits, onward, end)
        cost += 2 if costly and grid.bits(at) & costly else 1
        path.append(at)
    return tuple(path)


def nearest_step(
    grid: Grid, at: Square, exits: Exits, among: Mask, end: tuple[float, float]
) -> Square:
    """Of the steps into these squares the nearest to `end`, then the first clockwise from north."""
    x, y = at
    here = x + y * grid.width
    for way, across, down in _steps_toward(end[0] - x, end[1] - y):
        if exits[way] >> here & 1 and among >> here + grid.shifts[way] & 1:
            return x + across, y + down
    return at


@lru_cache(maxsize=4096)
def _steps_toward(x: float, y: float) -> list[tuple[int, int, int]]:
    steps = [(way, across, down) for way, (across, down) in enumerate(STEPS)]
    return sorted(steps, key=lambda step: (step[1] - x) ** 2 + (step[2] - y) ** 2)


def _cannot_jump(grid: Grid, ground: Ground, path: Sequence[Square]) -> Mask:
    """The first stretch of gap on this path that is too wide, if there is one."""
    run, over = 0, []
    for square in path:
        if grid.bits(square) & ground.gaps:
            over.append(square)
            continue
        if len(over) - (ground.span - 1) > (2 if run >= RUN_UP else 1):
            return grid.mask(over[-1:])
        run, over = (0 if over else run + 1), []
    return 0


def cost_of(state: Battle, mover: Combatant, plan: Plan, path: Sequence[Square]) -> int:
    costly = ground_for(state, mover, plan).costly
    return len(path) + sum(bool(state.grid.bits(square) & costly) for square in path)


def way_out(state: Battle, mover: Combatant, plan: Plan) -> list[Square]:
    """To the edge of the map, keeping clear of foes; failing that, as far from them as it can."""
    grid, ground, foes = state.grid, ground_for(state, mover, plan), state.foes_of(mover)
    near = reach.in_melee_at(state, mover.at, mover.span, foes)
    barred = ground.barred | ground.gaps
    barred |= reach.crowd_for(state, mover, mover.span)
    for foe in foes:
        # It must not run into a new melee, nor deeper into the one that it is in.
        radius = reach.distance(mover, foe) - 1 if foe in near else reach.melee_range(state)
        barred |= grid.overlapping(grid.box(foe.at, max(0, radius), foe.span), mover.span)
    edge = grid.overlapping(grid.border(), mover.span)
    # It goes no nearer to the nearest foe, unless that is the only way out.
    toward = 0
    for foe in sorted(foes, key=lambda foe: reach.distance(mover, foe))[:1]:
        nearer = grid.box(foe.at, max(0, reach.distance(mover, foe) - 1), foe.span)
        toward = grid.overlapping(nearer, mover.span)
    for shunned in dict.fromkeys((barred | toward, barred)):
        flood = Flood(grid, mover.at, ground.exits, barred=shunned, costly=ground.costly, goal=edge)
        if (path := flood.route(edge)) is not None:
            return path
    safest = flood.within()
    threatened = 0
    for foe in foes:
        threatened |= grid.bits(foe.at, foe.span)
    # The squares that the foes would be last to get to.
    while (wider := grid.spread(threatened, grid.sight_exits)) != threatened and safest & ~wider:
        threatened = wider
    safest = safest & ~threatened or safest
    return flood.route(safest) or []


def way_aside(
    state: Battle, mover: Combatant, plan: Plan, will_do: Callable[[Square], bool]
) -> list[Square] | None:
    """A few steps at most, to the nearest square that will do."""
    grid, ground = state.grid, ground_for(state, mover, plan)
    crowd = reach.crowd_for(state, mover, mover.span)
    barred = ground.barred | ground.gaps | crowd | _lanes(state, mover, mover.span)
    flood = Flood(
        grid, mover.at, ground.exits, barred=barred, costly=ground.costly, limit=_A_FEW_STEPS
    )
    squares = (square for layer in flood.layers[1:] for square in grid.squares(layer))
    found = next(filter(will_do, squares), None)
    return found and flood.route(grid.bits(found))


def way_back(state: Battle, mover: Combatant, plan: Plan) -> list[Square] | None:
    """Up to 10 ft backward: to the square of the plan, or as straight as it can."""
    grid, ground = state.grid, ground_for(state, mover, plan)
    closed = ground.barred | reach.crowd_for(state, mover, mover.span)

    def steps_from(at: Square) -> Iterator[tuple[Square, bool]]:
        """Each with whether it uses up the whole 10 ft."""
        for turn in (4, 3, 5):
            ahead = grid.step(grid.bits(at), (mover.facing + turn) % 8, ground.exits) & ~closed
            if ahead:
                yield next(grid.squares(ahead)), bool(ahead & ground.costly)

    firsts = list(steps_from(mover.at))
    short = ([first] for first, _ in firsts)
    long = (
        [first, second]
        for first, is_dear in firsts
        for second, is_too_dear in (() if is_dear else steps_from(first))
        if not is_too_dear
    )
    if plan.way:
        return next((path for path in chain(short, long) if path[-1] == plan.way[-1]), None)
    return next(chain(long, short), [])
