"""A draft, to and from an ordinary encounter file."""

import json

import pytest

from roundkeeper import Fight
from roundkeeper.content.bundled import example_names
from roundkeeper.content.importing.pictures import keep_picture, key_of
from tests.web.scenes import hero, monster, skirmish


def draft(*groups, **keys):
    groups = [{"side": "party" if "class" in entry else "foes", "entry": entry} for entry in groups]
    return {"ruleset": "2e", "title": "The den", "rows": ["......"] * 4, "groups": groups, **keys}


def test_every_example_is_the_same_fight_after_being_edited_and_saved(host):
    table = host()
    for name in example_names():
        read = table.api("prep/read", json={"shelf": "examples", "name": name}).json()
        saved = table.api("prep/save", json=read).json()
        before, after = (Fight.open(source, seed=3).view() for source in (name, saved["path"]))
        assert (after.map, after.legend, after.covered) == (
            before.map,
            before.legend,
            before.covered,
        )
        assert set(after.creatures) == set(before.creatures)


def test_the_unseen_are_numbered_last_so_that_players_see_no_gap(host):
    table = host()
    groups = [
        hero("2e", "Ann", ["A1"]),
        monster("2e", "Orc", ["C1", "C2"], count=2, hidden=True),
        monster("2e", "Orc", ["F1", "F4"], count=2),
        monster("2e", "Orc", ["D1", "D2"], count=2),
    ]
    saved = table.api("prep/save", json=draft(*groups, covered=["000011"] * 3 + ["000001"])).json()
    seen = Fight.open(saved["path"]).view(seat=["Ann"])
    assert [token.name for token in seen.creatures] == ["Ann", "Orc 1", "Orc 2"]
    assert "covered: [E1-F3, F4-F4]" in saved["text"]


def test_saving_replaces_only_the_drafts_own_file(host):
    table = host()
    mine = draft(hero("2e", "Ann", ["A1"]), title="../The den")
    files = [
        table.api("prep/save", json=mine | {"file": f}).json()["file"] for f in ("", "", "the-den")
    ]
    assert files == ["the-den", "the-den-2", "the-den"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rows": ["#....."]}, "Ann would be in a wall"),
        ({"ruleset": "5e"}, "unknown ruleset"),
        ({"rows": 7}, "malformed"),
        ({"groups": []}, "add a creature"),
        ({"groups": [{"side": "party", "entry": {"name": "Ann", "ac": "thick"}}]}, "ac: 'thick'"),
        ({"extra": {"map": "room.txt"}}, "names a file"),
    ],
)
def test_a_draft_that_could_not_be_played_is_refused_with_the_cause(host, keys, cause):
    table = host()
    reply = table.api("prep/save", json=draft(hero("2e", "Ann", ["A1"])) | keys)
    assert (reply.status_code, table.api("home").json()["encounters"]) == (400, [])
    assert cause in reply.json()["detail"]


def test_an_imported_map_keeps_its_thin_walls_and_its_picture_is_kept_from_players(host):
    image = b"\x89PNG\r\n\x1a\n"
    keep_picture(image)
    drawn = {"rows": "....\n....\n....", "east-walls": ["A1"], "picture": key_of(image)}
    keys = skirmish("2e", map=drawn | {"picture-covers": [0, 0, 4, 3]})
    table = host()
    read = table.api("prep/upload", content=json.dumps(keys)).json()
    name = table.api("prep/save", json=read).json()["file"]
    table.api("open", json={"shelf": "encounters", "name": name})
    gm, tv = table.client(table.gm), table.client(table.join)
    assert tv.table["map"]["edges"] == [["A1", "B1"]]

    def fetched(token):
        return table.request(token, f"picture/{key_of(image)}").content == image

    assert fetched(table.join)
    gm.play("gm: cover D1")
    assert (fetched(table.gm), fetched(table.join)) == (True, False)
    assert tv.sync().table["map"]["picture"] is None


def test_sides_start_apart_and_each_creature_has_a_square_whoever_is_added_first(host):
    table, groups = host(), []
    for side, entry in (
        ("monsters", {"monster": "goblin", "count": 12}),
        ("monsters", {"monster": "wolf", "count": 2, "wave": "later"}),
        ("monsters", {"monster": "orc"}),
        ("party", {"name": "Ann", "class": "fighter"}),
    ):
        groups.insert(0 if side == "party" else len(groups), {"side": side, "entry": entry})
        asked = draft(rows=["." * 20] * 12) | {"groups": groups}
        placed = table.api("prep/place", json=asked).json()["groups"]
        for group, tokens in zip(groups, placed, strict=True):
            group["entry"]["at"] = [token["at"] for token in tokens]
    ann, *foes = (square for group in groups for square in group["entry"]["at"])
    assert (ann[0], len(set(foes))) == ("A", 15)
    assert min(foes) > "O"


def test_an_unknown_spell_is_mentioned_before_the_fight(host):
    mage = {"name": "Mira", "class": "mage", "spells": "gleam of tin"}
    (line,) = host().api("prep/place", json=draft(mage)).json()["briefing"]
    assert "gleam of tin" in line
