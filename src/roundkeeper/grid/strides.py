"""Routes on which a step's cost, or whether it is allowed, depends on its direction."""

from roundkeeper.grid.board import Exits, Grid, Mask, per_map
from roundkeeper.grid.routes import NO_LIMIT, Flood
from roundkeeper.grid.squares import STEPS, Square, space

NO_STEPS: Exits = (0,) * 8
_STRAIGHT_FIRST = (0, 2, 4, 6, 1, 3, 5, 7)


@per_map
def entering(grid: Grid, squares: Mask, span: int) -> Exits:
    """The steps on which a creature of this span newly covers one of these squares."""
    if not squares:
        return NO_STEPS
    body = set(space((0, 0), span))
    steps = []
    for across, down in STEPS:
        fresh = {(x + across, y + down) for x, y in body} - body
        mask = 0
        for offset in (x + y * grid.width for x, y in fresh):
            mask |= squares >> offset if offset >= 0 else squares << -offset
        steps.append(mask)
    return tuple(steps)


@per_map
def within(grid: Grid, at: Square, span: int, distance: int, mover_span: int) -> Mask:
    """Where a mover would be no more than `distance` columns and rows from a space."""
    return grid.overlapping(grid.box(at, distance, span), mover_span)


@per_map
def ring_steps(
    grid: Grid, at: Square, span: int, mover_span: int, distances: range, change: int
) -> Exits:
    """The steps, from these distances to a space, that change the distance by `change`."""
    steps = [0] * 8
    for distance in distances:
        ring, next_ring = (_ring(grid, at, span, distance + n, mover_span) for n in (0, change))
        for way, shift in enumerate(grid.shifts):
            steps[way] |= ring & (next_ring >> shift if shift >= 0 else next_ring << -shift)
    return tuple(a & b for a, b in zip(steps, grid.exits(mover_span, False), strict=True))


def _ring(grid: Grid, at: Square, span: int, distance: int, mover_span: int) -> Mask:
    if distance < 0:
        return 0
    inner = within(grid, at, span, distance - 1, mover_span) if distance else 0
    return within(grid, at, span, distance, mover_span) & ~inner


class StrideFlood(Flood):
    """A flood in which the `dear` steps cost 2, and `exits` need not lead back.

    No step is taken from a `stopping` square.
    """

    def __init__(
        self,
        grid: Grid,
        start: Square,
        exits: Exits,
        dear: Exits = NO_STEPS,
        *,
        barred: Mask = 0,
        goal: Mask = 0,
        limit: int = NO_LIMIT,
        stopping: Mask = 0,
    ) -> None:
        self._onward = ~stopping
        self._cheap, self._dear, self._near_dear = _by_cost(grid, exits, dear)
        super().__init__(grid, start, exits, barred=barred, goal=goal, limit=limit)

    def _flood(self, unseen: Mask, goal: Mask, limit: int) -> None:
        layers, spread, late = self.layers, self.grid.spread, 0
        layer = layers[0]
        while len(layers) <= limit and not layer & goal:
            layer &= self._onward
            reached = (spread(layer, self._cheap) | late) & unseen
            unseen ^= reached
            late = spread(layer, self._dear) & unseen if layer & self._near_dear else 0
            if not reached | late:
                break
            layers.append(layer := reached)

    def _back_from(self, here: Mask, cost: int) -> list[int]:
        trail, index = [], here.bit_length() - 1
        while cost:
            trail.append(index)
            index, cost = self._came_from(index, cost)
        return trail

    def _came_from(self, index: int, cost: int) -> tuple[int, int]:
        shifts = self.grid.shifts
        for exits, before in ((self._cheap, cost - 1), (self._dear, cost - 2)):
            layer = self.layers[before] & self._onward
            for way in _STRAIGHT_FIRST:
                came = index - shifts[way]
                if came >= 0 and (layer & exits[way]) >> came & 1:
                    return came, before
        raise AssertionError("every square of a layer was reached from an earlier one")


@per_map
def _by_cost(grid: Grid, exits: Exits, dear: Exits) -> tuple[Exits, Exits, Mask]:
    costly = tuple(way & cost for way, cost in zip(exits, dear, strict=True))
    anywhere = 0
    for way in costly:
        anywhere |= way
    return tuple(way ^ cost for way, cost in zip(exits, costly, strict=True)), costly, anywhere
