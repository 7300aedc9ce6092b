import pytest

from roundkeeper import InputError
from roundkeeper.content.importing.formats import read_import
from tests.content.importing.helpers import only
from tests.content.importing.samples import CHARACTER, MONSTER


def test_an_adventure_tools_monster():
    hound = only(MONSTER, None)
    figures = [hound[key] for key in ("name", "level", "role", "hp", "speed", "resist")]
    assert figures == ["Slag Hound", 2, "brute", 40, 7, {"fire": 5}]
    assert hound["defenses"] == {"ac": 14, "fortitude": 15, "reflex": 13, "will": 12}
    assert hound["powers"] == [
        {
            "name": "Bite",
            "usage": "recharge 4",
            "attack": "+7 vs AC",
            "hit": "1d10 + 4 fire damage.",
        },
        {"name": "Slink", "action": "move", "effect": "The hound shifts 2 squares."},
    ]


def test_a_character_builder_file_gives_its_totals():
    found = read_import(CHARACTER)
    (ilsa,) = found.creatures
    figures = [ilsa[key] for key in ("name", "class", "level", "hp", "surges", "speed", "str")]
    assert figures == ["Ilsa", "warden", 2, 35, 11, 5, 18]
    assert ilsa["defenses"] == {"ac": 18, "fortitude": 15, "reflex": 12, "will": 13}
    strike = ilsa["powers"][0]
    assert strike["attack"] == "+7 vs AC"
    assert strike["hit"] == "4d6+4 cold damage, and you knock the target prone."
    assert found.left_to_gm == ["Ilsa: Thorn Call: The file has no range or text for this power"]


def test_xml_entities_are_never_expanded():
    bomb = '<!DOCTYPE Monster [<!ENTITY a "Slag">]><Monster><Name>&a;</Name></Monster>'
    with pytest.raises(InputError, match="entities"):
        read_import(bomb)


@pytest.mark.parametrize("text", [MONSTER, CHARACTER])
def test_cut_off_xml_is_named(text):
    with pytest.raises(InputError, match="cut off"):
        read_import(text[:300])
