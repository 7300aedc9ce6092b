"""What the unseen could give away besides their names: numbers, paths, choices and turns."""

import json

import pytest

from roundkeeper import Fight
from tests.support import of, play, refusal
from tests.web.scenes import RULESETS, hero, monster, skirmish


def started(keys, **more):
    return Fight.from_text(json.dumps(keys), seed=1, **more)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("unseen", [{"hidden": True}, {"wave": "later"}, {}])
def test_the_unseen_are_numbered_last_and_keep_their_squares_and_hit_points(rules, unseen):
    foes = [
        monster(rules, "Orc", ["H1", "H2"], count=2, hp=[11, 12], **unseen),
        monster(rules, "Orc", ["E1", "E2"], count=2, hp=[21, 22]),
    ]
    fight = started(skirmish(rules, foes=foes, covered=[] if unseen else ["H1-H2"]))
    assert [t.name for t in fight.view(seat=["Ann"]).creatures] == ["Ann", "Orc 1", "Orc 2"]
    orcs = [fight.creature(f"Orc {number}") for number in range(1, 5)]
    assert [(orc.at, orc.hp) for orc in orcs] == [("E1", 21), ("E2", 22), ("H1", 11), ("H2", 12)]


def test_a_group_that_is_partly_covered_is_renumbered_and_riders_keep_their_mounts():
    rider = monster("2e", "Orc", [], count=2, hp=[11, 12], mount="Wolf")
    foes = [monster("2e", "Wolf", ["H1", "E1"], count=2, hp=[31, 32], size="L"), rider]
    fight = started(skirmish("2e", foes=foes, covered=["H1"]))
    seen = fight.view(seat=["Ann"]).creatures[1:]
    assert [(t.name, t.at, t.riding) for t in seen] == [
        ("Wolf 1", "E1", ""),
        ("Orc 1", "E1", "Wolf 1"),
    ]
    assert [fight.creature(name).hp for name in ("Wolf 1", "Orc 1")] == [32, 12]


def test_a_number_that_the_file_spells_out_is_kept():
    foes = [monster("2e", "Orc 1", "H1", hidden=True), monster("2e", "Orc 2", "E1")]
    assert started(skirmish("2e", foes=foes)).creature("Orc 1").at == "H1"


@pytest.mark.parametrize("rules", RULESETS)
def test_a_path_is_shown_only_from_where_it_leaves_the_covered_squares(rules):
    keys = skirmish(
        rules, [hero(rules, "Ann", "A1")], [monster(rules, "Orc", "L1")], map="." * 12
    ) | {"covered": ["I1-L1"]}
    fight = started(keys)
    play(fight, "begin", *["next"] * (rules == "4e"), "Orc: move G1", "next")

    def path(seat):
        return [square for move in of(fight.events(seat=seat), "move") for square in move["path"]]

    assert path(None) == ["K1", "J1", "I1", "H1", "G1"]
    assert path(["Ann"]) == ["H1", "G1"]
    assert sum(move["cost"] for move in of(fight.events(seat=["Ann"]), "move")) <= 2


def test_a_choice_of_squares_leaves_out_the_covered():
    shove = {"name": "Shove", "range": "melee 1", "effect": "You push the target 3 squares"}
    ann = hero("4e", "Ann", "A1", powers=[shove | {"target": "one creature"}])
    keys = skirmish("4e", [ann], [monster("4e", "Orc", "B1")], map="......", covered=["D1-F1"])
    fight = started(keys, ask=True)
    play(fight, "begin", "Ann: use Shove on Orc")
    assert {"C1", "D1", "E1"} <= set(fight.prompt.choices)
    assert set(fight.view(seat=["Ann"]).prompt.choices) & {"C1", "D1", "E1"} == {"C1"}
    assert "E1" not in refusal(fight, "D1", seat=["Ann"]).message


@pytest.mark.parametrize("line", ["Ann: move H1", " Ann: move H1", "\ufeffAnn:\tmove H1"])
def test_an_order_into_covered_squares_is_answered_alike_whatever_they_hold(host, line):
    def answer(ground):
        keys = skirmish("2e", map=f".......{ground}\n........", covered=["G1-H2"])
        return host(keys).player("Ann").order(line)["refusal"]

    assert answer(".") == answer("#")


def test_a_hidden_creatures_turn_looks_like_that_of_the_next(host):
    def timeline(lurkers):
        table = host(skirmish("4e", foes=[*lurkers, monster("4e", "Orc", "F2", initiative=-30)]))
        table.client(table.gm).play("begin", "next")
        assert table.fight.prompt.actors == ("Lurker" if lurkers else "Orc",)
        return table.client(table.join).table["timeline"]

    seen = timeline([monster("4e", "Lurker", "F5", hidden=True)])
    assert seen == timeline([])
    assert seen["rows"]["Orc"][-1] == "now"
