"""Universal VTT maps, as Dungeondraft and others export them.

Their walls are lines at any angle. A wall parts two neighbouring squares if it crosses the line
between their centres, so a room that is closed in the drawing is closed on the grid.
"""

import binascii
import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Raw, Struct

from roundkeeper.content.importing.maps.plan import (
    FLOOR,
    OPEN,
    ROCK,
    SHUT,
    Edge,
    Plan,
    Window,
    decoded,
    window,
)
from roundkeeper.content.importing.pictures import key_of
from roundkeeper.errors import InputError
from roundkeeper.grid.maps import Picture
from roundkeeper.grid.squares import Square

MOST_CROSSINGS = 1_000_000
LARGEST_DRAWING = 10 * 1024 * 1024

# A shade off true centre, so that no wall along or through the centres is ever a tie.
_CENTRE = (0.50013, 0.50007)

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Point(Struct, gc=False):
    x: Coordinate = 0
    y: Coordinate = 0


class Resolution(Struct):
    map_size: Point
    map_origin: Point | None = None


class Portal(Struct):
    bounds: list[Point] = []
    closed: bool = True


class Export(Struct):
    resolution: Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None
    lights: list[Point] | None = None
    image: str | None = None


class Pictured(Struct):
    image: Raw = Raw()


def read_uvtt(data: bytes, crop: str) -> Plan:
    if len(data) - len(decoded(data, Pictured, "Universal VTT map").image) > LARGEST_DRAWING:
        raise InputError("without its picture, this map is over the limit of 10 MB")
    export = decoded(data, Export, "Universal VTT map")
    size, origin = export.resolution.map_size, export.resolution.map_origin or Point()
    part = window(math.ceil(size.x - 0.01), math.ceil(size.y - 0.01), crop)
    plan = Plan(part.filled(FLOOR))
    lattice = _Lattice(part, Point(origin.x + part.left, origin.y + part.top))
    for line in (export.line_of_sight or []) + (export.objects_line_of_sight or []):
        plan.edges.update(lattice.crossed(line))
    doorways = [(edge, each.closed) for each in export.portals or [] for edge in lattice.span(each)]
    plan.edges -= {edge for edge, _ in doorways}
    _hang_doors(plan, doorways)
    _fill_pillars(plan)
    if export.lights:
        plan.unread.append("the map's lights")
    if export.image:
        plan.image = _image(export.image)
        if key := key_of(plan.image):
            plan.picture = Picture(key, -part.left, -part.top, size.x, size.y)
        else:
            plan.image = b""
            plan.unread.append("the map's picture, which is not a PNG, WebP or JPEG")
    return plan


def _image(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text.partition(",")[2] if text.startswith("data:") else text)
    except ValueError:
        return b""


class _Lattice:
    """The lines between the centres of neighbouring squares."""

    def __init__(self, part: Window, corner: Point) -> None:
        self.size = (part.width, part.height)
        self.first = (corner.x + _CENTRE[0], corner.y + _CENTRE[1])
        self.work = 0

    def crossed(self, line: list[Point]) -> Iterator[Edge]:
        for start, end in pairwise(map(self._placed, line)):
            for column, row in self._along(start, end, *self.size):
                yield (column, row), (column + 1, row)
            for row, column in self._along(start[::-1], end[::-1], *self.size[::-1]):
                yield (column, row), (column, row + 1)

    def span(self, portal: Portal) -> list[Edge]:
        """A door too narrow to cross any line takes the nearest, so that it still leads through."""
        edges = list(self.crossed(portal.bounds))
        if edges or len(portal.bounds) < 2:
            return edges
        start, end = portal.bounds[0], portal.bounds[-1]
        wide, tall = end.x - start.x, end.y - start.y
        stretch = 0.51 / (max(abs(wide), abs(tall)) or 1)
        x, y = start.x + wide / 2, start.y + tall / 2
        ends = [Point(x + way * wide * stretch, y + way * tall * stretch) for way in (-1, 1)]
        return list(self.crossed(ends))[:1]

    def _placed(self, point: Point) -> tuple[float, float]:
        return point.x - self.first[0], point.y - self.first[1]

    def _along(
        self, start: tuple[float, float], end: tuple[float, float], width: int, height: int
    ) -> Iterator[Square]:
        """For each row of centres that a stretch crosses, the square just before it."""
        low, high = sorted((start[1], end[1]))
        rows = range(max(0, math.ceil(low)), min(height, math.ceil(high)))
        self.work += len(rows) + 1
        if self.work > MOST_CROSSINGS:
            raise InputError(f"its walls pass the limit of {MOST_CROSSINGS:,} squares in length")
        for row in rows:
            share = (row - start[1]) / (end[1] - start[1])
            column = math.floor(start[0] + share * (end[0] - start[0]))
            if 0 <= column < width - 1:
                yield column, row


def _hang_doors(plan: Plan, doorways: list[tuple[Edge, bool]]) -> None:
    """Our doors fill a square: each takes the side of its doorway where it is least in the way."""

    def walled(square: Square, step: Square) -> bool:
        other = (square[0] + step[0], square[1] + step[1])
        inside = 0 <= other[0] < len(plan.squares[0]) and 0 <= other[1] < len(plan.squares)
        return not inside or (min(square, other), max(square, other)) in plan.edges

    def nuisance(square: Square, facing: Square) -> int:
        across, down = square[0] - facing[0], square[1] - facing[1]
        if walled(square, (across, down)):
            return 2
        return 0 if walled(square, (down, across)) and walled(square, (-down, -across)) else 1

    for (one, other), closed in doorways:
        column, row = one if nuisance(one, other) <= nuisance(other, one) else other
        if plan.squares[row][column] != SHUT:
            plan.squares[row][column] = SHUT if closed else OPEN


def _fill_pillars(plan: Plan) -> None:
    """Nobody should be placed in a square that is walled on every side."""
    for (column, row), walls in Counter(square for edge in plan.edges for square in edge).items():
        if walls == 4:
            plan.squares[row][column] = ROCK
