"""`monster:` and `stats:` in an encounter, and the `import` command."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundkeeper import Fight
from roundkeeper.content.importing.formats import LARGEST_TEXT, read_import
from roundkeeper.errors import InputError
from tests.importing.helpers import HERO, uvtt
from tests.importing.test_4e import EARLY, LATE
from tests.importing.test_adnd_blocks import COLUMN, LINE
from tests.support import play, scene


def names(fight):
    return [token.name for token in fight.view().creatures]


def command(*arguments, typed=""):
    program = "from roundkeeper.cli.main import main; main()"
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(line, input=typed, capture_output=True, encoding="utf-8", check=False)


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


@pytest.mark.parametrize("text", [LINE, COLUMN * 2, f"{EARLY}\n{LATE}"])
def test_what_import_prints_is_an_encounter(text):
    found = read_import(text)
    assert len(names(Fight.from_text(found.as_yaml()))) == sum(
        each.get("count", 1) for each in found.creatures
    )


@given(
    st.sampled_from([LINE, COLUMN, EARLY]),
    st.integers(0, 400),
    st.text(max_size=6),
    st.integers(0, 9),
)
def test_damaged_text_is_refused_or_gives_an_encounter_that_loads(text, place, junk, lost):
    try:
        found = read_import(text[:place] + junk + text[place + lost :])
    except InputError:
        return
    assert names(Fight.from_text("map: 60x60\n" + found.as_yaml()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (b"Dear diary, the level was hard.", "nothing here can be imported"),
        (b"%PDF-1.7", "PDF"),
        (b"Orc: AC 6; MV 9; #AT", "nothing here|cut off"),
        (b'{"name": "a 5e monster"}', "JSON is not"),
        (uvtt().encode()[:90], "cut off"),
        (b'{"a":' * 100_000, "damaged"),
        (b"<html><p>AC 5</p></html>", "XML is not"),
        (LINE.encode("utf-16"), "UTF-8"),
        (b"a" * (LARGEST_TEXT + 1), "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_as_such(data, cause):
    with pytest.raises(InputError, match=cause):
        read_import(data)


def test_the_command_prints_json_and_keeps_what_it_read():
    done = command("import", "-", "--json", "--keep", typed=LINE + "; SA croak")
    found = json.loads(done.stdout)
    (newt,) = found["creatures"]
    assert (newt["name"], newt["ac"], newt["hd"]) == ("Bog Newt", 6, "2+1")
    assert [attack["damage"] for attack in newt["attacks"]] == ["1d4", "1d6+1"]
    assert found["unread"] == ["Bog Newt: special attacks: croak"]
    assert command("bestiary", "newt").stdout.startswith("Bog Newt (yours)")


def test_the_command_names_a_bad_file_with_status_2(tmp_path):
    (path := tmp_path / "none.txt").touch()
    done = command("import", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"roundkeeper: {path}: it is empty\n"
