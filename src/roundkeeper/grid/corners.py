"""Lines from a corner of one square to a corner of another."""

from functools import lru_cache
from itertools import pairwise, product

from roundkeeper.grid.board import Grid, Mask, per_map
from roundkeeper.grid.squares import STEPS, Square

_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_DIRECTIONS = {step: direction for direction, step in enumerate(STEPS)}
BLOCKED = -1
"""In place of the squares that a line crosses: it shares a bit with every set of squares."""


@per_map
def corner_lines(grid: Grid, start: Square, end: Square) -> tuple[tuple[Mask, ...], ...]:
    """For each corner of `start`, what its line to each corner of `end` crosses, or `BLOCKED`.

    A line may run along a wall or graze its corner, but not pass between two walls that touch.
    """
    walled = not open_between(grid, start, end)
    lines, here, offset = [], grid.bits(start), (end[0] - start[0], end[1] - start[1])
    for near, far in product(_CORNERS, _CORNERS):
        one, other = (start[0] + near[0], start[1] + near[1]), (end[0] + far[0], end[1] + far[1])
        blocked = walled and not _passing(grid, here, offset, near, far)
        lines.append(BLOCKED if blocked else _crossed(grid, one, other))
    return tuple(tuple(lines[first : first + 4]) for first in range(0, 16, 4))


def any_line(grid: Grid, start: Square, end: Square) -> bool:
    """Whether some corner-to-corner line between two squares is clear."""
    # A line is as clear one way as the other, which halves what there is to work out.
    (x, y), (to_x, to_y) = (start, end) if start < end else (end, start)
    return bool(_with_a_line(grid, to_x - x, to_y - y) >> (x + y * grid.width) & 1)


@per_map
def _with_a_line(grid: Grid, across: int, down: int) -> Mask:
    """Every square that has a clear line to the square so far across and down from it."""
    clear = 0
    for near, far in product(_CORNERS, _CORNERS):
        clear |= _passing(grid, grid.everywhere & ~clear, (across, down), near, far)
    return clear


def open_between(grid: Grid, start: Square, end: Square) -> bool:
    """Whether there is no wall at all in the rectangle that holds both squares."""
    return not grid.map.edges and not rectangle(grid, start, end) & grid.solid


@per_map
def rectangle(grid: Grid, one: Square, other: Square) -> Mask:
    (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
    row = (2 << right) - (1 << left)
    return sum(row << down * grid.width for down in range(top, bottom + 1))


def _passing(grid: Grid, starts: Mask, offset: Square, near: Square, far: Square) -> Mask:
    """Those of `starts` with a clear line from one corner to a corner of the square at `offset`.

    All their lines are followed at once, a square at a time, with places counted from the near
    corner. Along a grid line each may keep to either side.
    """
    end = (offset[0] - near[0], offset[1] - near[1])
    reached = {(-near[0], -near[1]): starts}
    for stretch in (*_trail(end[0] + far[0], end[1] + far[1]), (end,)):
        before, reached = reached, {}
        for (x, y), lines in before.items():
            for square in stretch:
                direction = _DIRECTIONS.get((square[0] - x, square[1] - y))
                if direction is not None:
                    exits = grid.sight_exits[direction]
                    ahead = x + near[0] + (y + near[1]) * grid.width
                    going = lines & (exits >> ahead if ahead >= 0 else exits << -ahead)
                else:
                    going = lines if square == (x, y) else 0
                if going:
                    reached[square] = reached.get(square, 0) | going
        if not reached:
            return 0
    return reached[end]


def _crossed(grid: Grid, one: Square, other: Square) -> Mask:
    left, top = min(one[0], other[0]), min(one[1], other[1])
    return _shape(other[0] - one[0], other[1] - one[1], grid.width) << (left + top * grid.width)


@lru_cache(maxsize=8192)
def _shape(across: int, down: int, width: int) -> Mask:
    """The squares whose insides a line crosses, moved to the top left of the map."""
    if not across or not down:
        return 0
    left, top = min(0, across), min(0, down)
    return sum(1 << (x - left + (y - top) * width) for ((x, y),) in _trail(across, down))


@lru_cache(maxsize=8192)
def _trail(across: int, down: int) -> tuple[tuple[Square, ...], ...]:
    """The squares that a line from (0, 0) runs through, or between, in order."""
    if not down:
        return tuple(((x, -1), (x, 0)) for x in (range(across) or range(-1, across - 1, -1)))
    if not across:
        return tuple(((-1, y), (0, y)) for y in (range(down) or range(-1, down - 1, -1)))
    # Measured in parts of the whole line, so that all of it stays in whole numbers.
    whole = abs(across * down)
    cuts = sorted({*range(0, whole + 1, abs(across)), *range(0, whole + 1, abs(down))})
    middles = (first + second for first, second in pairwise(cuts))
    return tuple(((across * m // (2 * whole), down * m // (2 * whole)),) for m in middles)
