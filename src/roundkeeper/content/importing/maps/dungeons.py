"""Dungeons from the Watabou and donjon generators. One of their cells is one square."""

import re

from msgspec import Raw, Struct

from roundkeeper.content.importing.maps.plan import (
    FLOOR,
    ROCK,
    SECRET,
    SHUT,
    STUCK,
    WATER,
    Plan,
    Window,
    decoded,
    window,
)
from roundkeeper.content.importing.maps.uvtt import Point
from roundkeeper.errors import InputError
from roundkeeper.grid.squares import Square, square_name
from roundkeeper.names import quoted

MOST_ROOMS = 2000
PORTCULLISES = "portcullises are stuck doors, which block sight"
STAIRS = "stairs are plain floor"

# By Watabou's numbers. Its archways, entrances, stairs and steps are floor.
_DOORS = {1: SHUT, 4: STUCK, 5: SHUT, 6: SECRET, 7: SHUT}
_PORTCULLIS, _STAIRS, _LAST_KNOWN = 4, (3, 8, 9), 9
_CODES = {"": ROCK, "F": FLOOR, "D": SHUT, "DS": SECRET, "DP": STUCK, "S": FLOOR}
_CODE = re.compile(r"(D[SP]?)[TBLR]|(S)(?:UU?|DD?)|(F?)")


class Cell(Struct):
    x: int
    y: int


class Room(Cell):
    w: int
    h: int
    rotunda: bool = False


class Doorway(Cell):
    type: int = 0


class Note(Struct):
    pos: Point
    text: str = ""


class Watabou(Struct):
    rects: list[Room]
    title: str = ""
    doors: list[Doorway] = []
    notes: list[Note] = []
    columns: list[Raw] = []
    water: list[Cell] = []


class Settings(Struct):
    name: str = ""


class Donjon(Struct):
    cells: list[list[int]]
    cell_bit: dict[str, int]
    settings: Settings | None = None
    rooms: list[Raw] = []


def read_watabou(data: bytes, crop: str) -> Plan:
    dungeon = decoded(data, Watabou, "Watabou dungeon")
    rooms = dungeon.rects
    if not 0 < len(rooms) <= MOST_ROOMS:
        raise InputError(f"this dungeon has {len(rooms):,} rooms: it must have 1 to {MOST_ROOMS:,}")
    # With a square of rock all round.
    left, top = min(room.x for room in rooms) - 1, min(room.y for room in rooms) - 1
    right, bottom = max(r.x + r.w for r in rooms) + 1, max(r.y + r.h for r in rooms) + 1
    part = window(right - left, bottom - top, crop)
    part = Window(part.left + left, part.top + top, part.width, part.height)
    plan = Plan(part.filled(ROCK), dungeon.title)
    for room in rooms:
        _dig(plan, part, room)
    for cell in dungeon.water:
        if (at := part.square(cell.x, cell.y)) and plan.squares[at[1]][at[0]] == FLOOR:
            plan.squares[at[1]][at[0]] = WATER

    doors = [(at, door.type) for door in dungeon.doors if (at := part.square(door.x, door.y))]
    for (column, row), kind in doors:
        plan.squares[row][column] = _DOORS.get(kind, FLOOR)
    plan.mention(PORTCULLISES, [at for at, kind in doors if kind == _PORTCULLIS])
    plan.mention(STAIRS, [at for at, kind in doors if kind in _STAIRS])
    strange = [at for at, kind in doors if not 0 <= kind <= _LAST_KNOWN]
    plan.mention("doorways of an unknown kind are left open", strange)
    if dungeon.columns:
        plan.unread.append("columns, which stand on the corners of squares")
    for note in dungeon.notes:
        if at := part.square(int(note.pos.x // 1), int(note.pos.y // 1)):
            plan.unread.append(f"the note at {square_name(at)}: {note.text}")
    return plan


def _dig(plan: Plan, part: Window, room: Room) -> None:
    for y in range(max(room.y, part.top), min(room.y + room.h, part.top + part.height)):
        inset = 0
        if room.rotunda:
            # A round room has the squares whose centres are in its circle.
            rise = (2 * (y - room.y) + 1 - room.h) / room.h
            inset = int(room.w * (1 - (1 - rise**2) ** 0.5) / 2 + 0.499)
        start = max(room.x + inset - part.left, 0)
        end = min(room.x + room.w - inset - part.left, part.width)
        if start < end:
            plan.squares[y - part.top][start:end] = FLOOR * (end - start)


def read_donjon(data: bytes, crop: str) -> Plan:
    dungeon = decoded(data, Donjon, "donjon dungeon")
    if not {"room", "corridor"} <= dungeon.cell_bit.keys():
        raise InputError("this donjon dungeon is damaged: `cell_bit` has no room or corridor")
    part = window(max(map(len, dungeon.cells), default=0), len(dungeon.cells), crop)
    plan = Plan(part.filled(ROCK), dungeon.settings.name if dungeon.settings else "")
    cells = [
        ((column, row), cell)
        for row, line in enumerate(dungeon.cells[part.top :][: part.height])
        for column, cell in enumerate(line[part.left :][: part.width])
    ]

    def having(*names: str) -> list[Square]:
        bits = sum(dungeon.cell_bit.get(name, 0) for name in names)
        return [at for at, cell in cells if cell & bits]

    for symbol, squares in (
        (FLOOR, having("room", "corridor", "arch", "stair_up", "stair_down")),
        (SHUT, having("door", "trapped")),
        (STUCK, having("locked", "portcullis")),
        (SECRET, having("secret")),
    ):
        for column, row in squares:
            plan.squares[row][column] = symbol
    plan.mention(PORTCULLISES, having("portcullis"))
    plan.mention("locked doors are stuck doors", having("locked"))
    plan.mention("traps on doors", having("trapped"))
    plan.mention(STAIRS, having("stair_up", "stair_down"))
    if len(dungeon.rooms) > 1:
        plan.unread.append("the rooms' monsters, features and treasure")
    return plan


def is_donjon_grid(text: str) -> bool:
    """Nothing but short codes and tabs, or the commas that a spreadsheet leaves."""
    opening = text[:100_000]
    return bool(re.search(r'(?i)[\t,;]"?F"?[\t,;]', opening)) and not re.search(
        r"\w{4}|\d", opening
    )


def read_donjon_grid(text: str, crop: str) -> Plan:
    rows = [re.split(r"[\t,;]", line) for line in text.rstrip("\r\n").splitlines()]
    # A blank line is a row of rock only if the tabs have been trimmed from the ends of lines.
    full = [row for row in rows if row[1:] or row[0].strip()]
    is_trimmed = len(set(map(len, full[:-1]))) > 1
    rows = rows if is_trimmed else full
    part = window(max(map(len, rows)), len(rows), crop)
    plan = Plan(part.filled(ROCK))
    kinds: dict[str, list[Square]] = {kind: [] for kind in _CODES}
    for row, cells in enumerate(rows[part.top :][: part.height]):
        for column, cell in enumerate(cells[part.left :][: part.width]):
            code = _CODE.fullmatch(cell.strip(' "').upper())
            if not code:
                cause = f"{quoted(cell)} is not one of donjon's codes, such as F or DT"
                raise InputError(cause, line=part.top + row + 1)
            kind = code[1] or code[2] or code[3]
            plan.squares[row][column] = _CODES[kind]
            kinds[kind].append((column, row))
    plan.mention(PORTCULLISES, kinds["DP"])
    plan.mention(STAIRS, kinds["S"])
    if len(rows[-1]) < part.left + part.width and not is_trimmed:
        raise InputError("this donjon map is cut off: its last row is short", line=len(rows))
    return plan
