import json

import pytest

from roundkeeper import Fight, InputError
from tests.content.importing.helpers import HERO, names
from tests.content.importing.samples import COLUMN, LINE
from tests.support import play, scene


@pytest.mark.parametrize("ruleset", ["1e", "2e", "4e"])
def test_a_name_and_a_count_are_enough(ruleset):
    fight = scene(ruleset, {"party": [HERO[ruleset]], "foes": [{"monster": "goblin", "count": 12}]})
    assert names(fight)[1:] == [f"Goblin {number}" for number in range(1, 13)]
    play(fight, "gm: add 2 troll", "gm: add {monster: orc, name: Uz} to foes")
    assert names(fight)[13:] == ["Troll 1", "Troll 2", "Uz"]


def test_an_entrys_own_keys_win_over_its_block():
    fight = scene("2e", {"foes": [{"stats": LINE, "name": "Eft", "Hit Points": 4, "count": 2}]})
    assert [(each.name, each.hp) for each in fight.view().creatures] == [("Eft 1", 4), ("Eft 2", 4)]


def test_several_blocks_share_one_entrys_squares():
    entry = {"stats": f"{LINE}\n\n{COLUMN}", "at": ["A1", "A2", "A3", "E5"]}
    fight = scene("2e", {"foes": [entry]})
    assert [(each.hp, each.at) for each in fight.view().creatures[:3]] == [
        (9, "A1"),
        (8, "A2"),
        (7, "A3"),
    ]
    assert fight.creature("Fen Stalker").at == "E5"


def test_the_gm_alone_is_told_what_was_not_read():
    entry = {"stats": "Eft: AC 14; HD 1; #AT 1; D 1-2; SA hypnotic tail", "ascending": True}
    fight = scene("2e", {"party": [HERO["2e"]], "foes": [entry]})
    assert "AC 6" in fight.creature("Eft").sheet[0]
    assert "hypnotic tail" in json.dumps(fight.events())
    assert "hypnotic tail" not in json.dumps(fight.events(seat=["Hero"]))


@pytest.mark.parametrize(
    "entry",
    ["stats: AC 6; HD 1; #AT 1; D 1-4", "stats: Eft: AC 6; HD 1", "{stats: AC 6; HD 1; #AT 1}"],
)
def test_a_block_that_yaml_would_cut_short_is_refused(entry):
    with pytest.raises(InputError, match=r"line 4: .*quotes"):
        Fight.from_text(f"ruleset: 2e\nsides:\n  foes:\n    - {entry}\n")
