"""Planning the squares of a move. Nothing here changes the fight."""

from collections.abc import Callable, Sequence

from roundkeeper.engine.rule import ruling
from roundkeeper.grid.board import Grid, Mask
from roundkeeper.grid.maps import DOOR
from roundkeeper.grid.routes import Flood
from roundkeeper.grid.squares import STEPS, Square
from roundkeeper.rules.adnd1e import reach
from roundkeeper.rules.adnd1e.ground import Ground, ground_for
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
    """Those who close with a foe keep out of each other's way: each takes a path that no friend has
    already planned, if there is one no more than 15 ft longer.""",
)

RUN_UP = 2
_ELBOW_ROOM = 3
_A_FEW_STEPS = 4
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
    crowd = grid.overlapping(reach.occupied(state, mover, known_only=True), ground.span)
    if not way:
        target = state.creatures[plan.targets[0]]
        beside = grid.spread(grid.bits(target.at, target.span), grid.sight_exits)
        goal = grid.overlapping(beside, ground.span)
        direct = _leg(grid, ground, mover.at, target.at, goal, crowd)
        if direct and len(direct) > 1 and "follow" not in plan.manner:
            lanes = _lanes(state, mover, ground.span)
            if lanes & grid.mask(direct[:-1]):
                aside = _leg(
                    grid,
                    ground._replace(barred=ground.barred | crowd | lanes),
                    mover.at,
                    target.at,
                    goal,
                    0,
                )
                if aside and len(aside) <= len(direct) + _ELBOW_ROOM:
                    return aside
        return direct
    path: list[Square] = []
    for end in way:
        leg = _leg(grid, ground, path[-1] if path else mover.at, end, grid.bits(end), crowd)
        if leg is None:
            return None
        path += leg
    return path


def _lanes(state: Battle, mover: Combatant, span: int) -> Mask:
    """Where it would be on a friend's path. A last step is left out: melee stops them short."""
    grid, lanes = state.grid, 0
    for friend in state.creatures.values():
        if friend.side == mover.side and friend is not mover:
            for square in (friend.declared or friend.plan).path[:-1]:
                lanes |= grid.bits(square, friend.span)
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
            too_wide = ground.gaps and _cannot_jump(grid, ground, start, path)
            if not too_wide:
                return path
            barred |= too_wide
        else:
            if path := _shortest(grid, ground, start, end, goal, barred | ground.gaps):
                return path
    return None


def _shortest(
    grid: Grid, ground: Ground, start: Square, end: Square, goal: Mask, barred: Mask
) -> list[Square] | None:
    here = grid.bits(start)
    flood = Flood(grid, start, ground.exits, barred=barred & ~goal, costly=ground.costly, goal=goal)
    layers = flood.layers
    if not layers[-1] & goal:
        return None
    # Working back from the goal leaves in each layer only the squares of some shortest path.
    useful = [0] * len(layers)
    useful[-1] = layers[-1] & goal
    for cost in range(len(layers) - 1, 0, -1):
        useful[cost - 1] |= (
            grid.spread(useful[cost] & ~ground.costly, ground.exits) & layers[cost - 1]
        )
        if dear := useful[cost] & ground.costly:
            useful[cost - 2] |= grid.spread(dear, ground.exits) & layers[cost - 2]
    useful.append(0)
    path, cost, at = [], 0, start
    while cost < len(layers) - 1:
        onward = useful[cost + 1] & ~ground.costly | useful[cost + 2] & ground.costly
        at = nearest_step(grid, at, grid.spread(here, ground.exits) & onward, end)
        here = grid.bits(at)
        cost += 2 if here & ground.costly else 1
        path.append(at)
    return path


def nearest_step(grid: Grid, at: Square, among: Mask, end: tuple[float, float]) -> Square:
    """Of these neighbours the nearest to `end`, then the first clockwise from north."""
    (x, y), (to_x, to_y), width = at, end, grid.width
    # Most often the step straight toward it is open, and then no other can be as near.
    if abs(to_x - x) != 0.5 != abs(to_y - y):
        column, row = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
        if (column, row) != at and among >> (column + row * width) & 1:
            return column, row
    best, least = at, float("inf")
    for across, down in STEPS:
        column, row = x + across, y + down
        if 0 <= column < width and row >= 0 and among >> (column + row * width) & 1:
            away = (column - to_x) ** 2 + (row - to_y) ** 2
            if away < least:
                best, least = (column, row), away
    return best


def _cannot_jump(grid: Grid, ground: Ground, start: Square, path: list[Square]) -> Mask:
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
    barred |= grid.overlapping(reach.occupied(state, mover, known_only=True), mover.span)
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
    crowd = grid.overlapping(reach.occupied(state, mover, known_only=True), mover.span)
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
    crowd = grid.overlapping(reach.occupied(state, mover, known_only=True), mover.span)
    paths: list[list[Square]] = [[]]
    for path in paths:
        at = path[-1] if path else mover.at
        for turn in (4, 3, 5) if len(path) < reach.TEN_FEET else ():
            ahead = grid.step(grid.bits(at), (mover.facing + turn) % 8, ground.exits)
            for square in grid.squares(ahead & ~(ground.barred | crowd)):
                if cost_of(state, mover, plan, [*path, square]) <= reach.TEN_FEET:
                    paths.append([*path, square])
    if plan.way:
        return next((path for path in paths[1:] if path[-1] == plan.way[-1]), None)
    return max(paths, key=len)
