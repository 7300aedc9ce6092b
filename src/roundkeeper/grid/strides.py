"""Routes on which a step's cost, or whether it is allowed, depends on its direction."""

from functools import reduce
from operator import or_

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
        self._cheap, self._dear, self._near_dear, self._steps = _by_cost(grid, exits, dear)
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
        trail, index, layers, onward = [], here.bit_length() - 1, self.layers, self._onward
        while cost:
            trail.append(index)
            for shift, exits, price in self._steps:
                came = index - shift
                if came >= 0 and (layers[cost - price] & exits & onward) >> came & 1:
                    break
            else:
                raise AssertionError("every square of a layer was reached from an earlier one")
            index, cost = came, cost - price
        return trail


@per_map
def _by_cost(
    grid: Grid, exits: Exits, dear: Exits
) -> tuple[Exits, Exits, Mask, list[tuple[int, Mask, int]]]:
    """The cheap steps, the dear ones, the squares with a dear one, and each kind of step with its
    cost, in the order in which a route prefers them."""
    costly = tuple(way & cost for way, cost in zip(exits, dear, strict=True))
    cheap = tuple(way ^ cost for way, cost in zip(exits, costly, strict=True))
    steps = [
        (grid.shifts[way], ways[way], price)
        for price, ways in ((1, cheap), (2, costly))
        for way in _STRAIGHT_FIRST
    ]
    return cheap, costly, reduce(or_, costly), steps
