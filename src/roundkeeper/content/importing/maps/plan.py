"""What every map reader gives, and the part of a large map that is wanted."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from roundkeeper.errors import InputError
from roundkeeper.grid.maps import (
    LARGEST_SIDE,
    SECRET_DOOR,
    STUCK_DOOR,
    USUAL_LEGEND,
    Features,
    Map,
    Picture,
)
from roundkeeper.grid.squares import Square, parse_square, square_name
from roundkeeper.names import quoted

T = TypeVar("T")
Edge = tuple[Square, Square]

FLOOR, ROCK, WATER, SHUT, OPEN, STUCK, SECRET = ".#~+/xs"
LEGEND: dict[str, Features] = USUAL_LEGEND | {STUCK: (STUCK_DOOR,), SECRET: (SECRET_DOOR,)}


@dataclass(frozen=True)
class Window:
    left: int
    top: int
    width: int
    height: int

    def square(self, column: int, row: int) -> Square | None:
        """Where a square of the whole map falls in this part, if it does."""
        column, row = column - self.left, row - self.top
        return (column, row) if 0 <= column < self.width and 0 <= row < self.height else None

    def filled(self, symbol: str) -> list[list[str]]:
        return [[symbol] * self.width for _ in range(self.height)]


@dataclass
class Plan:
    squares: list[list[str]]
    title: str = ""
    edges: set[Edge] = field(default_factory=set)
    picture: Picture | None = None
    image: bytes = b""
    unread: list[str] = field(default_factory=list)

    def drawn(self) -> Map:
        rows = tuple(map("".join, self.squares))
        return Map(rows, tuple(LEGEND.items()), tuple(sorted(self.edges)), self.picture)

    def mention(self, what: str, squares: list[Square]) -> None:
        if squares:
            more = f" and {len(squares) - 20} more" if len(squares) > 20 else ""
            self.unread.append(f"{what}: {' '.join(map(square_name, squares[:20]))}{more}")


def window(width: int, height: int, crop: str) -> Window:
    """The whole map, or the corners named by `crop`."""
    if width < 1 or height < 1:
        raise InputError("the map has no squares")
    part = Window(0, 0, width, height)
    if crop:
        corners = re.split(r" ?(?::|-|\.\.| to | ) ?", crop.strip())
        if len(corners) != 2:
            raise InputError(f"{quoted(crop)} should be two corners, such as A1:Z30", about=crop)
        (left, right), (top, bottom) = map(sorted, zip(*map(parse_square, corners), strict=True))
        if left >= width or top >= height:
            cause = f"{quoted(crop)} is off the map, which is {width}x{height} squares"
            raise InputError(cause, about=crop)
        part = Window(left, top, min(right + 1, width) - left, min(bottom + 1, height) - top)
    if max(part.width, part.height) > LARGEST_SIDE:
        corner = square_name((min(width, LARGEST_SIDE) - 1, min(height, LARGEST_SIDE) - 1))
        raise InputError(
            f"the map is {part.width}x{part.height} squares, over the limit of "
            f"{LARGEST_SIDE}x{LARGEST_SIDE}: crop it, with `--crop A1:{corner}` or "
            f"`map: {{file: FILE, crop: A1:{corner}}}`"
        )
    return part


def decoded(data: bytes, kind: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"this {what} is damaged: {error}") from None
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise InputError(f"this {what} is cut off or damaged: {error}") from None
