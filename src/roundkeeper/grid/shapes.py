"""Areas laid on the grid. A shape takes the squares whose centres lie in it or on its edge."""

import math
from collections.abc import Callable

from roundkeeper.grid.board import Grid, Mask
from roundkeeper.grid.sight import clear_line
from roundkeeper.grid.squares import Square

_ROUNDING = 1e-9


def around(grid: Grid, middle: Square, extent: int, holds: Callable[[int, int], bool]) -> Mask:
    """The squares within `extent` of `middle`, and in its sight, whose offset passes `holds`."""
    x, y = middle
    return grid.mask(
        (column, row)
        for row in range(max(0, y - extent), min(grid.height, y + extent + 1))
        for column in range(max(0, x - extent), min(grid.width, x + extent + 1))
        if holds(column - x, row - y) and clear_line(grid, middle, (column, row))
    )


def block(grid: Grid, middle: Square, side: int) -> Mask:
    """A square block. With an even side, `middle` is the top left of the middle four."""
    first, last = -((side - 1) // 2), side // 2
    return around(grid, middle, last, lambda x, y: first <= x <= last and first <= y <= last)


def line(grid: Grid, caster: Square, start: Square, length: int, width: int) -> Mask:
    """A strip that begins in `start` and runs directly away from the caster."""
    measure = axis(caster, start)

    def holds(x: int, y: int) -> bool:
        along, aside = measure(x, y)
        # Half open, so that a strip two wide is not three wide when centres lie on both edges.
        inside = -width / 2 + _ROUNDING < aside <= width / 2 + _ROUNDING
        return inside and -0.5 < along <= length - 0.5

    return around(grid, start, length + width, holds)


def cone(grid: Grid, caster: Square, aim: Square, length: int, width: float) -> Mask:
    """A cone from the caster through `aim`, `width` across at its far end."""
    measure = axis(caster, aim)

    def holds(x: int, y: int) -> bool:
        along, aside = measure(x, y)
        inside = abs(aside) * 2 * length <= along * width + _ROUNDING
        return inside and _ROUNDING < along <= length + _ROUNDING

    return around(grid, caster, length + math.ceil(width), holds)


def axis(start: Square, through: Square) -> Callable[[int, int], tuple[float, float]]:
    """Turns an offset into distances along, and to the right of, the line between two squares."""
    across, down = through[0] - start[0], through[1] - start[1]
    length = math.hypot(across, down) or 1
    return lambda x, y: ((x * across + y * down) / length, (y * across - x * down) / length)
