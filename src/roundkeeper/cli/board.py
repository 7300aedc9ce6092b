"""The map, the roster and the timeline, drawn for a terminal."""

from collections.abc import Sequence
from itertools import cycle

from rich import box
from rich.cells import set_cell_size
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from roundkeeper.engine.ruleset import Timeline
from roundkeeper.engine.view import Token, View
from roundkeeper.grid.squares import COMPASS, Square, column_name, parse_square, space

CELL = 3
TALLEST = 40
NARROWEST_ROSTER = 18
ROSTER_BESIDES = 30
"""The columns that a roster needs besides its names and numbers."""

_SIDE_COLOURS = (
    "bright_cyan",
    "bright_red",
    "bright_green",
    "bright_magenta",
    "bright_yellow",
    "bright_blue",
    "white",
    "green",
)
_ARROWS = dict(zip(COMPASS, "\u2191\u2197\u2192\u2198\u2193\u2199\u2190\u2196", strict=True))
_AREA_MARKS = ":*%&"
_GROUND = {
    "wall": "white",
    "deep": "blue",
    "water": "blue",
    "door": "yellow",
    "high": "yellow",
    "": "green",
}


def board(view: View, width: int) -> RenderableType:
    colours = _colours(view)
    drawn, roster = _map(view, colours, width, TALLEST), _roster(view.creatures, colours)
    widest = max((len(t.name + "".join(t.sheet[:1])) for t in view.creatures), default=0)
    parts: list[RenderableType] = [Text(f"\n{view.title}, round {view.round}", "bold")]
    parts.append(_together(drawn, roster, width - _width_of(view) >= widest + ROSTER_BESIDES))
    if key := _key(view):
        parts.append(key)
    if view.timeline.rows:
        parts.append(_timeline(view.timeline, {t.name: colours[t.side] for t in view.creatures}))
    return Group(*parts)


def small_board(view: View, width: int, height: int) -> RenderableType:
    """For a short window: the map, and the hit points of the living. A star marks conditions."""
    colours = _colours(view)
    entries = [
        Text.assemble(
            (token.label, f"bold {colours[token.side]}"),
            f" {token.hp}/{token.max_hp}",
            ("*" * bool(token.conditions), "yellow"),
        )
        for token in view.creatures
        if token.present and "dead" not in token.conditions
    ]
    drawn, roster = _map(view, colours, width, height), Columns(entries, padding=(0, 2))
    return _together(drawn, roster, width - _width_of(view) >= NARROWEST_ROSTER)


def _width_of(view: View) -> int:
    return (len(view.map[0]) + 2) * CELL


def _together(drawn: Text, roster: RenderableType, side_by_side: bool) -> RenderableType:
    if not side_by_side:
        return Group(drawn, roster)
    beside = Table.grid(padding=(0, 2))
    beside.add_column(no_wrap=True)
    beside.add_row(drawn, roster)
    return beside


def _colours(view: View) -> dict[str, str]:
    sides = dict.fromkeys(token.side for token in view.creatures)
    return dict(zip(sides, _SIDE_COLOURS, strict=False))


def _map(view: View, colours: dict[str, str], width: int, height: int) -> Text:
    cells: dict[Square, Text] = {}
    # The standing are drawn over the fallen, and riders over their mounts.
    for token in sorted(view.creatures, key=lambda each: (not each.fallen, bool(each.riding))):
        if token.present:
            for square in space(parse_square(token.at), token.span):
                cells[square] = _token(token, colours[token.side])
    columns = _window([x for x, _ in cells], len(view.map[0]), max(5, width // CELL - 2))
    rows = _window([y for _, y in cells], len(view.map), height)

    for mark, squares in zip(cycle(_AREA_MARKS), view.areas.values()):
        for x, y in map(parse_square, squares):
            symbol = view.map[y][x]
            ground = symbol if view.legend[symbol] else mark
            cells.setdefault((x, y), Text(set_cell_size(f"{mark}{ground}{mark}", CELL), "magenta"))

    walls = {tuple(sorted(map(parse_square, pair))) for pair in view.edges}
    drawn = Text(no_wrap=True)
    drawn.append("    " + "".join(f"{column_name(x):^{CELL}}" for x in columns), "dim")
    for y in rows:
        drawn.append(f"\n{y + 1:3} ", "dim")
        for x in columns:
            symbol = view.map[y][x]
            cell = cells.get((x, y)) or _ground(symbol, view.legend[symbol])
            drawn.append_text(
                _walled(cell, ((x, y), (x + 1, y)) in walls, ((x, y), (x, y + 1)) in walls)
            )
    return drawn


def _walled(cell: Text, to_the_east: bool, to_the_south: bool) -> Text:
    """A thin wall is a bar at the right of a square, or a line under it."""
    cell = cell[: CELL - 1] + Text("|", "white") if to_the_east else cell.copy()
    if to_the_south:
        cell.stylize("underline")
    return cell


def _window(taken: Sequence[int], size: int, most: int) -> range:
    """Of a map that does not fit, the part around the creatures."""
    middle = (min(taken) + max(taken)) // 2 if taken else 0
    first = max(0, min(middle - most // 2, size - most))
    return range(first, min(size, first + most))


def _token(token: Token, colour: str) -> Text:
    mark = "x" if token.fallen else _ARROWS.get(token.facing or "", " ")
    style = "dim" if token.fallen else "italic" if token.hidden else "bold"
    return Text(set_cell_size(token.label, CELL - 1) + mark, f"{style} {colour}")


def _ground(symbol: str, features: Sequence[str]) -> Text:
    if not features:
        return Text(" . ", "bright_black")
    colour = next(colour for word, colour in _GROUND.items() if word in " ".join(features))
    return Text(set_cell_size(symbol * CELL if "wall" in features else f" {symbol}", CELL), colour)


def _key(view: View) -> Text:
    meanings = {s: ", ".join(f) for s, f in view.legend.items() if f and f != ("wall",)}
    pairs = [*meanings.items(), *zip(cycle(_AREA_MARKS), view.areas)]
    return Text("   ".join(f"{symbol} {meaning}" for symbol, meaning in pairs), "dim")


def _roster(tokens: Sequence[Token], colours: dict[str, str]) -> Table:
    roster = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "left", "right"):
        roster.add_column(justify=justify, no_wrap=True)
    roster.add_column(overflow="fold")
    roster.add_column(overflow="fold")
    for token in tokens:
        states = [
            *token.conditions,
            *(["hidden"] * token.hidden),
            *(["off the map"] * (not token.present)),
        ]
        remarks = Text(", ".join(states), "yellow")
        remarks.append((" " if states and token.order else "") + token.order, "default")
        wounds = {"hurt": "yellow", "badly hurt": "red"}.get(token.wounds, "")
        roster.add_row(
            Text(token.label, f"bold {colours[token.side]}"),
            Text(token.name, colours[token.side]),
            Text(token.at),
            Text(f"{token.hp}/{token.max_hp}", wounds),
            Text("" if token.fallen else "".join(token.sheet[:1]), "dim"),
            remarks,
            style="dim" if token.fallen or not token.present else "",
        )
    return roster


def _timeline(timeline: Timeline, colours: dict[str, str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(Text(timeline.title))
    for number, heading in enumerate(timeline.columns):
        table.add_column(Text(heading, "reverse" if number == timeline.now else ""))
    # Twelve goblins who do the same thing take one row.
    alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for name, cells in timeline.rows.items():
        alike.setdefault((name.rstrip("0123456789"), cells), []).append(name)
    for (stem, cells), names in alike.items():
        heading = ", ".join([names[0], *(name.removeprefix(stem) for name in names[1:])])
        table.add_row(Text(heading, colours.get(names[0], "")), *map(Text, cells))
    return table
