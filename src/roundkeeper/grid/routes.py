"""Cheapest routes, found by flooding outward one point of movement at a time."""

from roundkeeper.grid.board import Exits, Grid, Mask
from roundkeeper.grid.squares import Square

NO_LIMIT = 1_000_000


class Flood:
    """Everywhere that a mover can get to, by cost. It stops on touching `goal` or at `limit`.

    Every step costs 1, and 1 more into a `costly` square.
    """

    def __init__(
        self,
        grid: Grid,
        start: Square,
        exits: Exits,
        *,
        barred: Mask = 0,
        costly: Mask = 0,
        goal: Mask = 0,
        limit: int = NO_LIMIT,
    ) -> None:
        self.grid = grid
        self.exits = exits
        self.costly = costly
        self.layers: list[Mask] = [grid.bits(start)]
        """The squares first reached at each cost."""
        self._flood(grid.everywhere & ~barred & ~self.layers[0], goal, limit)

    def _flood(self, unseen: Mask, goal: Mask, limit: int) -> None:
        layers, late = self.layers, 0
        while len(layers) <= limit and not layers[-1] & goal:
            entered = self.grid.spread(layers[-1], self.exits) & unseen
            if not entered | late:
                break
            unseen ^= entered
            layers.append(entered & ~self.costly | late)
            late = entered & self.costly

    def within(self, cost: int = NO_LIMIT) -> Mask:
        return sum(self.layers[: cost + 1])

    def cost(self, goal: Mask) -> int | None:
        """What it costs to reach any square of `goal`."""
        for cost, layer in enumerate(self.layers):
            if layer & goal:
                return cost
        return None

    def route(self, goal: Mask, near: Square | None = None) -> list[Square] | None:
        """The steps to the cheapest square of `goal`; among equals, the one closest to `near`."""
        cost = self.cost(goal)
        if cost is None:
            return None
        ends = self.layers[cost] & goal
        here = ends & -ends
        if near and here != ends:
            x, y = near
            end = min(self.grid.squares(ends), key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2)
            here = self.grid.bits(end)
        width = self.grid.width
        return [(index % width, index // width) for index in self._back_from(here, cost)][::-1]

    def _back_from(self, here: Mask, cost: int) -> list[int]:
        trail = []
        while cost:
            trail.append(here.bit_length() - 1)
            cost -= 2 if here & self.costly else 1
            before = self.layers[cost]
            came = self._straight(here) & before or self.grid.spread(here, self.exits) & before
            here = came & -came
        return trail

    def _straight(self, mask: Mask) -> Mask:
        n, _, e, _, s, _, w, _ = self.exits
        row = self.grid.width
        return (mask & n) >> row | (mask & s) << row | (mask & e) << 1 | (mask & w) >> 1


class ZigzagFlood(Flood):
    """A flood in which diagonal steps cost 2, 1, 2, 1... `cheap` starts it on a 1."""

    def __init__(
        self,
        grid: Grid,
        start: Square,
        exits: Exits,
        *,
        cheap: bool = False,
        barred: Mask = 0,
        goal: Mask = 0,
        limit: int = NO_LIMIT,
    ) -> None:
        self._cheap = grid.bits(start) if cheap else 0
        """The squares reached with a cheap diagonal still to come."""
        super().__init__(grid, start, exits, barred=barred, goal=goal, limit=limit)

    def _flood(self, unseen: Mask, goal: Mask, limit: int) -> None:
        # Arriving a point later is never better, even with a cheap diagonal in hand, so one
        # visit to each square is enough. The steps are written out because this loop is hot.
        n, ne, e, se, s, sw, w, nw = self.exits
        row = self.grid.width
        less, more = row - 1, row + 1
        layers = self.layers
        layer = layers[0]
        cheap = all_cheap = self._cheap
        dear, late = layer ^ cheap, 0
        while len(layers) <= limit and not layer & goal:
            cheap, dear, late = (
                (cheap & n) >> row | (cheap & s) << row | (cheap & e) << 1 | (cheap & w) >> 1
                | late,
                (dear & n) >> row | (dear & s) << row | (dear & e) << 1 | (dear & w) >> 1
                | (cheap & ne) >> less | (cheap & sw) << less
                | (cheap & se) << more | (cheap & nw) >> more,
                (dear & ne) >> less | (dear & sw) << less
                | (dear & se) << more | (dear & nw) >> more,
            )  # fmt: skip
            layer = (cheap | dear) & unseen
            if not layer and not late & unseen:
                break
            unseen ^= layer
            cheap &= layer
            dear = layer ^ cheap
            all_cheap |= cheap
            layers.append(layer)
        self._cheap = all_cheap

    def _back_from(self, here: Mask, cost: int) -> list[int]:
        n, ne, e, se, s, sw, w, nw = self.exits
        row = self.grid.width
        layers, cheap, dear = self.layers, self._cheap, ~self._cheap
        trail = []
        while cost:
            trail.append(here.bit_length() - 1)
            alike, unlike, diagonal_cost = (cheap, dear, 2) if here & cheap else (dear, cheap, 1)
            came = (here & n) >> row | (here & s) << row | (here & e) << 1 | (here & w) >> 1
            came &= layers[cost - 1] & alike
            if came:
                cost -= 1
            else:
                cost -= diagonal_cost
                came = (here & ne) >> (row - 1) | (here & sw) << (row - 1)
                came |= (here & se) << (row + 1) | (here & nw) >> (row + 1)
                came &= layers[cost] & unlike
            here = came & -came
        return trail
