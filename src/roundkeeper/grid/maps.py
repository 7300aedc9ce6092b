"""A map as plain data: rows of symbols, and what each symbol means."""

import re
from collections.abc import Mapping
from itertools import count

from msgspec import Struct, structs

from roundkeeper.errors import InputError
from roundkeeper.grid.squares import Square, square_name
from roundkeeper.names import quoted, typewritten

LARGEST_SIDE = 200

Features = tuple[str, ...]

WALL, DIFFICULT, HIGH_GROUND = "wall", "difficult", "high ground"
DOOR, STUCK_DOOR, SECRET_DOOR, OPEN_DOOR = "door", "stuck door", "secret door", "open door"
SHUT_DOORS = (DOOR, STUCK_DOOR, SECRET_DOOR)
COMMON_FEATURES = ("floor", WALL, DIFFICULT, HIGH_GROUND, *SHUT_DOORS, OPEN_DOOR)

USUAL_LEGEND: dict[str, Features] = {
    ".": (),
    "#": (WALL,),
    "~": (DIFFICULT,),
    "^": (HIGH_GROUND,),
    "+": (DOOR,),
    "/": (OPEN_DOOR,),
}


class Picture(Struct, frozen=True):
    """What is shown under the grid, and the squares that it covers. It may overhang the map."""

    key: str
    """Its name among the kept pictures."""
    left: float
    top: float
    width: float
    height: float


class Map(Struct, frozen=True, cache_hash=True):
    rows: tuple[str, ...]
    legend: tuple[tuple[str, Features], ...]
    edges: tuple[tuple[Square, Square], ...] = ()
    """Thin walls, each between two squares that share a side."""
    picture: Picture | None = None

    def painted(self, square: Square, features: Features) -> "Map":
        """This map with one square changed."""
        legend = dict(self.legend)
        symbol = next((symbol for symbol in legend if legend[symbol] == features), None)
        if symbol is None:
            unused = (chr(code) for code in count(ord("a")) if chr(code) not in legend)
            symbol = next(letter for letter in unused if letter.isalpha())
            legend[symbol] = features
        column, row = square
        rows = list(self.rows)
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
        return structs.replace(self, rows=tuple(rows), legend=tuple(legend.items()))


def room_size(text: str) -> tuple[int, int] | None:
    """Width and height, if the text is an open room such as `20x12`."""
    found = re.fullmatch(r"(\d{1,9}) ?[x*] ?(\d{1,9})", typewritten(text).strip().lower())
    return (int(found[1]), int(found[2])) if found else None


def parse_map(text: str, legend: Mapping[str, Features]) -> Map:
    """Read a drawn map or a room size. An error's line counts from the drawing's first."""
    meanings = USUAL_LEGEND | dict(legend)
    if size := room_size(text):
        _check_size(*size)
        return Map(("." * size[0],) * size[1], tuple(meanings.items()))

    # Word processors turn three dots into one character.
    drawn = [(n, line.strip()) for n, line in enumerate(text.replace("\u2026", "...").split("\n"))]
    drawn = [(number, row) for number, row in drawn if row]
    width = len(drawn[0][1]) if drawn else 0
    _check_size(width, len(drawn))
    for down, (number, row) in enumerate(drawn):
        if len(row) != width:
            cause = f"row {down + 1} of the map has {len(row)} squares, but row 1 has {width}"
            raise InputError(cause, line=number + 1)
        if strange := [symbol for symbol in row if symbol not in meanings]:
            place = square_name((row.index(strange[0]), down))
            shown = "a space" if strange[0].isspace() else quoted(strange[0])
            cause = f"the map has {shown} at {place}: use {' '.join(meanings)} or add it to legend"
            raise InputError(cause, line=number + 1)
    return Map(tuple(row for _, row in drawn), tuple(meanings.items()))


def _check_size(width: int, height: int) -> None:
    if not (1 <= width <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
        limit = f"{LARGEST_SIDE}x{LARGEST_SIDE}"
        raise InputError(f"the map is {width}x{height} squares: it must be from 1x1 to {limit}")
