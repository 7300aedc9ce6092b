"""Orders as players say them."""

import pytest

from tests.rules.adnd2e.kit import a_round, duel, field, hero, monster, phases, wizard
from tests.support import modifiers, of, play, refusal, the


@pytest.mark.parametrize(
    ("order", "phase"),
    [
        ("attack Orc, hold until slow", 4),
        ("attack Orc, hold very slow phase", 5),
        ("attack Orc, delay to the end of the round", 6),
        ("wait, attack Orc", 4),
        ("call shot Orc", 4),
    ],
)
def test_phases_go_by_name_too(order, phase):
    assert phases(a_round(duel(), f"Ann: {order}")) == [phase]


@pytest.mark.parametrize(
    ("condition", "phase"), [("wading", 4), ("tangled", 5), ("climbing", 5), ("higher ground", 2)]
)
def test_circumstances_that_are_not_drawn_can_be_given_as_conditions(condition, phase):
    assert phases(a_round(duel(), f"gm: condition Ann {condition}", "Ann: attack Orc")) == [phase]


def test_one_who_stands_on_a_table_is_on_higher_ground():
    events = a_round(duel(hero(conditions=["higher ground"])), "Ann: attack Orc")
    assert modifiers(the(events, "attack")) == {"2e.hit.higher-ground": 1}


def test_a_share_of_cover_is_not_taken_for_a_number_of_rounds():
    assert "`cover 50`" in str(refusal(duel(), "gm: condition Orc cover 50"))


@pytest.mark.parametrize(
    "order",
    ["attack Orc flat of blade", "attack Orc with the flat of the blade", "charge Orc flat"],
)
def test_the_flat_of_the_blade_goes_with_any_blow(order):
    fight = duel(orc=monster(at="J5" if "charge" in order else "F5"))
    assert modifiers(the(a_round(fight, f"Ann: {order}"), "attack"))["2e.hit.flat"] == -4


def test_a_bow_has_no_flat():
    fight = duel(hero(weapons=["long bow"]), monster(at="L5"))
    assert refusal(fight, "Ann: flat Orc").rule == "2e.hit.flat"


@pytest.mark.parametrize("words", ["two-handed", "with both weapons"])
def test_fighting_two_handed_takes_the_first_two_weapons(words):
    fight = duel(hero(weapons=["long bow", "long sword", "dagger"]))
    events = a_round(fight, f"Ann: attack Orc {words}")
    assert [attack["weapon"] for attack in of(events, "attack")] == ["long sword", "dagger"]
    assert refusal(duel(), f"Ann: attack Orc {words}").rule == "2e.hit.two-weapons"


@pytest.mark.parametrize("order", ["set spear against a charge", "set to receive charge"])
def test_setting_a_spear(order):
    fight = duel(hero(weapons=["spear"]), monster(at="P5"))
    assert of(a_round(fight, f"Ann: {order}", "Orc: charge Ann"), "guard")


@pytest.mark.parametrize("order", ["open stuck door", "open the door at E6"])
def test_opening_a_door(order):
    fight = duel(map=field(E6="s"), legend={"s": "stuck door"})
    assert of(a_round(fight, "roll Ann check 1", f"Ann: {order}"), "door")


@pytest.mark.parametrize("order", ["bind wounds", "bind Bo's wounds"])
def test_binding_wounds(order):
    fight = duel(party=[hero("Bo", at="E6", hp="-2/9")])
    assert not of(a_round(fight, f"Ann: {order}"), "damage")


@pytest.mark.parametrize(("words", "needed"), [("death magic", 14), ("breath weapon", 17)])
def test_saves_go_by_their_full_names(words, needed):
    assert the(play(duel(), f"Ann: saving throw vs {words}"), "save")["needed"] == needed


def test_the_step_taken_with_a_spell_leaves_the_whole_half_move():
    fight = duel(wizard("magic missile"), monster(at="P5"))
    refusal(fight, "Ann: step E6, cast a magic missile at Orc, move E13")
    events = a_round(fight, "Ann: step E6, cast a magic missile at Orc, move E12")
    assert [move["to"] for move in of(events, "move")] == ["E6", "E12"]


@pytest.mark.parametrize("size", ["M", "H"])
def test_a_line_of_breath_starts_at_the_monster_and_has_its_full_length(size):
    breath = {"area": "line 4 by 1", "damage": 9}
    dragon = monster(at="I5", size=size, breath=breath)
    fight = duel(orc=dragon, party=[hero("Near", at="H5"), hero("Far", at="D5")])
    events = a_round(fight, "Orc: breathe at Ann")
    assert {wound["target"] for wound in of(events, "damage")} == {"Near", "Ann"}
