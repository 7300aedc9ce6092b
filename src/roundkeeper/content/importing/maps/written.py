"""The `map:` of an encounter file that needs more than a drawing, both ways."""

from collections.abc import Mapping

from msgspec import Struct, structs

from roundkeeper.content.importing.drafts import Keys
from roundkeeper.errors import InputError
from roundkeeper.grid.maps import USUAL_LEGEND, Features, Map, Picture, parse_map
from roundkeeper.grid.squares import parse_square, square_name
from roundkeeper.names import quoted

_SIDES = {"east": (1, 0), "south": (0, 1)}


class WrittenMap(Struct, kw_only=True):
    file: str = ""
    crop: str = ""
    rows: str = ""
    east_walls: list[str] = []
    """Squares with a thin wall on their east side."""
    south_walls: list[str] = []
    picture: str = ""
    picture_covers: list[str] = []
    """Left, top, width and height, in squares."""


def map_keys(drawn: Map) -> Keys:
    """`map`, and `legend` if it needs one."""
    rows = "\n".join(drawn.rows) + "\n"
    legend = {
        symbol: ", ".join(features)
        for symbol, features in drawn.legend
        if symbol not in USUAL_LEGEND and symbol in rows
    }
    more: Keys = {}
    for side, (across, down) in _SIDES.items():
        if walled := [a for a, b in drawn.edges if b == (a[0] + across, a[1] + down)]:
            more[f"{side}-walls"] = " ".join(map(square_name, walled))
    if drawn.picture:
        more["picture"], *more["picture-covers"] = structs.astuple(drawn.picture)
    return ({"legend": legend} if legend else {}) | {"map": {"rows": rows} | more if more else rows}


def with_walls_and_picture(drawn: Map, written: WrittenMap) -> Map:
    edges = set(drawn.edges)
    width, height = len(drawn.rows[0]), len(drawn.rows)
    for texts, (across, down) in zip(
        (written.east_walls, written.south_walls), _SIDES.values(), strict=True
    ):
        for name in " ".join(texts).split():
            column, row = parse_square(name)
            if column >= width or row >= height:
                raise InputError(f"the wall at {quoted(name)} is off the map")
            if column + across < width and row + down < height:
                edges.add(((column, row), (column + across, row + down)))
    picture = drawn.picture
    if written.picture:
        picture = Picture(written.picture, *_covers(written.picture_covers, width, height))
    return structs.replace(drawn, edges=tuple(sorted(edges)), picture=picture)


def drawn_map(text: str, legend: Mapping[str, Features], line: int) -> Map:
    """A drawing that begins on this line of its file."""
    try:
        return parse_map(text, legend)
    except InputError as error:
        error.line = line + max(0, error.line - 1)
        raise


def _covers(texts: list[str], width: int, height: int) -> list[float]:
    try:
        numbers = [float(text) for text in texts] or [0, 0, width, height]
    except ValueError:
        numbers = []
    if len(numbers) != 4 or not all(abs(n) < 1e6 for n in numbers) or min(numbers[2:]) <= 0:
        raise InputError("picture-covers needs left, top, width and height", about="picture-covers")
    return numbers
