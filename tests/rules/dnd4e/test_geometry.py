"""Corner lines and stride floods, against slow and obvious ways of finding the same."""

import heapq
from fractions import Fraction
from itertools import pairwise, product

from hypothesis import assume, given
from hypothesis import strategies as st

from roundkeeper.grid.board import Grid
from roundkeeper.grid.corners import BLOCKED, any_line, corner_lines
from roundkeeper.grid.maps import parse_map
from roundkeeper.grid.squares import STEPS, space
from roundkeeper.grid.strides import StrideFlood, entering

SIDE = 7
squares = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))


def drawn(symbol, marked):
    rows = ("".join(symbol if (x, y) in marked else "." for x in range(SIDE)) for y in range(SIDE))
    return Grid(parse_map("\n".join(rows), {}))


@given(squares, squares, st.sets(squares, max_size=16))
def test_a_line_is_clear_both_ways_or_neither(one, other, walls):
    grid = drawn("#", walls - {one, other})
    assert any_line(grid, one, other) == any_line(grid, other, one)


@given(squares, squares, st.tuples(st.integers(1, SIDE - 2), st.integers(1, SIDE - 2)))
def test_a_lone_wall_blocks_just_the_lines_through_its_inside(start, end, wall):
    assume(wall not in (start, end))
    lines = corner_lines(drawn("#", {wall}), start, end)
    corners = ((0, 0), (1, 0), (0, 1), (1, 1))
    for (n, near), (m, far) in product(enumerate(corners), repeat=2):
        ends = [(start[axis] + near[axis], end[axis] + far[axis]) for axis in (0, 1)]
        points = ([a + (b - a) * Fraction(t, 120) for a, b in ends] for t in range(121))
        inside = any(0 < x - wall[0] < 1 and 0 < y - wall[1] < 1 for x, y in points)
        assert (lines[n][m] == BLOCKED) == inside


@given(st.sets(squares, max_size=20), st.integers(1, 3))
def test_a_big_mover_pays_for_what_it_newly_covers(rough, span):
    grid = drawn("~", rough)

    def price(here, there):
        return 1 + bool((set(space(there, span)) - set(space(here, span))) & rough)

    best, queue = {}, [(0, (0, 0))]
    while queue:
        cost, here = heapq.heappop(queue)
        if here not in best:
            best[here] = cost
            for there in ((here[0] + x, here[1] + y) for x, y in STEPS):
                if grid.holds(there, span):
                    heapq.heappush(queue, (cost + price(here, there), there))

    dear = entering(grid, grid.having("difficult"), span)
    flood = StrideFlood(grid, (0, 0), grid.exits(span, False), dear)
    for square, cost in best.items():
        route = [(0, 0), *flood.route(grid.bits(square))]
        assert flood.cost(grid.bits(square)) == cost == sum(price(*s) for s in pairwise(route))
