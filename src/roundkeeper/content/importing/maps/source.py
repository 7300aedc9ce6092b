"""The map that an encounter file draws, or names in another file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import structs

from roundkeeper.content.importing.maps.written import WrittenMap, drawn_map, with_walls_and_picture
from roundkeeper.content.importing.pictures import keep_picture, picture_file
from roundkeeper.errors import InputError
from roundkeeper.grid.maps import Features, Map, parse_map, room_size
from roundkeeper.reading.document import Node, blaming, read_bytes
from roundkeeper.reading.schema import read


def map_of(
    node: Node, legend: Mapping[str, Features], beside: Callable[[str], Path]
) -> tuple[Map, list[str]]:
    """The map that `map:` draws or names, and what was not read. `beside` finds a file."""
    with blaming(node):
        if isinstance(node.value, dict):
            written = read(node, WrittenMap)
        else:
            text = read(node, str)
            is_drawn = "\n" in text or room_size(text) or set(text) <= {*".#~^+/ ", *legend}
            written = WrittenMap(rows=text) if is_drawn else WrittenMap(file=text)
        if isinstance(node.value, dict) and bool(written.file) == bool(written.rows):
            raise InputError("a map needs `file` or `rows`, but not both")
        if written.file:
            drawn, unread = _map_file(beside(written.file), written.crop, legend)
        elif written.crop:
            raise InputError("only a map file can be cropped", about="crop")
        else:
            drawn, unread = drawn_map(written.rows, legend, (node.get("rows") or node).line), []
        drawn = with_walls_and_picture(drawn, written)
    if written.picture and not picture_file(written.picture):
        unread.append("the map's picture is not on this computer: import the map again")
        drawn = structs.replace(drawn, picture=None)
    return drawn, unread


def _map_file(path: Path, crop: str, legend: Mapping[str, Features]) -> tuple[Map, list[str]]:
    from roundkeeper.content.importing.formats import LARGEST_MAP, file_text, read_map

    with blaming(file=str(path)):
        data = read_bytes(path, LARGEST_MAP)
        found = read_map(data, crop)
        if found is None or found.map is None:
            if crop:
                raise InputError("only an imported map can be cropped")
            return parse_map(file_text(data), legend), []
    drawn = structs.replace(
        found.map, legend=tuple((dict(found.map.legend) | dict(legend)).items())
    )
    try:
        keep_picture(found.image)
    except InputError as error:
        return structs.replace(drawn, picture=None), [*found.unread, f"the map's picture: {error}"]
    return drawn, found.unread
