"""What the page is given to choose from: forms, rolls to correct, labels and squares to uncover."""

import json
import re

import pytest

from roundkeeper.engine.orders.order import gm_verbs
from roundkeeper.rules import ruleset
from roundkeeper.web.hosted import HostedFight
from roundkeeper.web.library import path_for
from roundkeeper.web.menus import menus
from tests.support import play
from tests.web.scenes import RULESETS, hero, monster, skirmish


def started(keys):
    return HostedFight.from_text(json.dumps(keys), seed=1, ask=True)


@pytest.mark.parametrize("name", RULESETS)
def test_every_verb_has_a_form_with_every_slot_and_flag(name):
    rules = ruleset(name)
    for menu, verbs in (("acts", rules.verbs), ("edits", gm_verbs(rules))):
        for verb, form in zip(verbs, menus(rules)[menu], strict=True):
            assert {part.slot for part in form.parts} >= set(re.findall("[A-Z]+", verb.usage))
            assert [part.words for part in form.parts if not part.slot] == verb.flags


def test_two_ways_of_typing_one_slot_share_a_box():
    cast = next(form for form in menus(ruleset("2e"))["acts"] if form.name == "cast")
    assert [part.slot for part in cast.parts if part.slot] == ["SPELL", "TARGET"]


def test_the_roll_offered_for_correcting_is_that_of_the_line_or_the_last_typed():
    fight = started(skirmish("2e"))
    for face in (2, 3):
        play(fight, f"roll Ann attack {face}", "Ann: attack Orc", "Orc: attack Ann", "next")
    play(fight, "real Ann", "dice 1d20")
    miss = next(line for line in fight.log(None).lines if line.text.startswith("Ann misses"))

    def meant(line):
        rolls = fight.rolls(line)
        return dict(rolls.offered)[rolls.meant]

    assert meant(miss.number) == "Ann attack, round 1: 1d20 showed 2"
    assert meant(None) == "Ann attack, round 2: 1d20 showed 3"


@pytest.mark.parametrize("name", ["1e", "2e"])
def test_a_click_on_an_enemy_who_cannot_be_reached_goes_toward_it(name):
    rows = "." * 60 + "\n" + "#" * 59 + ".\n" + "." * 60
    fight = started(
        skirmish(name, [hero(name, "Ann", "A1")], [monster(name, "Orc", "A3")], map=rows)
    )
    lines = [f"Ann: {way}".replace("{}", "Orc") for way in fight.previews.on_an_enemy]
    assert fight.preview(["Ann"], lines, None).paths["Ann"][:2] == ("B1", "C1")


def test_groups_with_one_initial_get_a_letter_each():
    foes = [monster("2e", "Gnoll", [], count=2), monster("2e", "Goblin", [], count=2)]
    labels = [token.label for token in started(skirmish("2e", foes=foes)).view().creatures]
    assert labels == ["An", "G1", "G2", "O1", "O2"]


def test_what_is_seen_from_a_square_ends_at_walls_and_shut_doors():
    keys = skirmish("2e", foes=[monster("2e", "Orc", "F2")], map="#######\n#..+..#\n#######")
    fight = started(keys | {"covered": ["all"]})
    play(fight, "gm: uncover all seen from B2")
    assert fight.view(seat=["Ann"]).map == ("####   ", "#..+   ", "####   ")
    play(fight, "gm: door D2", "gm: uncover all seen from B2")
    assert fight.creature("Orc", seat=["Ann"]).at == "F2"


def test_a_title_never_names_one_of_windows_devices():
    assert path_for("encounters", "Nul").name == "nul-1.yaml"
