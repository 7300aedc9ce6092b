import pytest

from roundkeeper import InputError
from roundkeeper.content.encounter import parse_encounter
from roundkeeper.content.importing.formats import read_import
from tests.content.importing.helpers import SIDES, map_in
from tests.content.importing.samples import DONJON, DONJON_GRID, WATABOU


def test_a_watabou_dungeon():
    found = read_import(WATABOU, "2e")
    assert found.map.rows == (
        "###########",
        "##...######",
        "#.....#####",
        "#..~..+..s#",
        "#.....#####",
        "##...######",
        "###########",
    )
    assert found.unread == ["the note at H4: A bucket"]
    assert dict(map_in(parse_encounter(found.as_yaml() + SIDES)).legend)["s"] == ("secret door",)


def test_both_of_donjons_forms_give_the_same_map():
    blank_line = DONJON_GRID.replace("\n", "\n\n", 2)
    for text in (DONJON_GRID, DONJON, blank_line, f"```json\n{DONJON}\n```"):
        assert read_import(text).map.rows == ("#####", "#.+.#", "#s#x#", "#.#.#")
    with pytest.raises(InputError, match="cut off"):
        read_import(DONJON_GRID[:-6])


def test_a_row_of_rock_survives_the_trimming_of_its_tabs():
    assert read_import("\tF\tF\n\n\tF\n\t\tF").map.rows == ("#..", "###", "#.#", "##.")
