"""Wordings that look like something that is read, and mean something else."""

import pytest

from roundkeeper.content.importing.formats import read_import
from tests.importing.helpers import damage, only

BEAST = "AC 5; HD 2; #AT 1; D 1-6"
THUG = """Thug Level 2 Brute
HP 40 Initiative +1
AC 14, Fortitude 15, Reflex 13, Will 12
Speed 5
"""


def unread(text, ruleset="2e"):
    found = read_import(text, ruleset)
    return " | ".join(found.unread + found.left_to_gm)


@pytest.mark.parametrize(
    ("special", "kills"),
    [
        ("poison (save or die)", True),
        ("deadly poison", True),
        ("poison (not fatal)", False),
        ("non-lethal poison", False),
        ("nonfatal poison", False),
        ("poison (save vs. death or sleep)", False),
        ("poison (fatal only to halflings)", False),
        ("poison (25% fatal)", False),
    ],
)
def test_poison_kills_only_if_the_block_says_that_it_does(special, kills):
    text = f"Spider: {BEAST}; SA {special}"
    assert (only(text)["attacks"][0]["effect"].get("condition") == "dead") == kills
    assert (special in unread(text)) != kills


@pytest.mark.parametrize(
    "field",
    [
        "SA paralysis for 2d4 rounds (elves are safe)",
        "SA paralysis for 2d4 rounds on a 20",
        "SA poison (save or die in 1-4 turns)",
        "SD +1 weapon to hit while in shadow",
        "SD takes only 1 point from magic weapons",
    ],
)
def test_a_special_that_says_more_than_is_applied_is_listed(field):
    assert field[3:] in unread(f"Shade: {BEAST}; {field}")


@pytest.mark.parametrize(
    ("defense", "plus"),
    [
        ("hit only by +2 or better weapons", 2),
        ("can only be hit with magic weapons", 1),
        ("takes only 1 point from magic weapons", None),
    ],
)
def test_a_magic_weapon_is_needed_only_if_that_is_said(defense, plus):
    assert only(f"Shade: {BEAST}; SD {defense}").get("needs-plus") == plus


@pytest.mark.parametrize(
    ("head", "roll"),
    [("Newts (2d6):", "2d6"), ("1d4+1 Newts:", "1d4+1"), ("Here lurk 2-8 newts:", "2-8")],
)
def test_a_number_to_be_rolled_is_listed_and_not_guessed(head, roll):
    newt = only(f"{head} {BEAST}")
    assert (newt["name"], newt.get("count")) == ("Newt", None)
    assert f"there are {roll}" in unread(f"{head} {BEAST}")


@pytest.mark.parametrize(
    ("words", "count"),
    [("Twenty", 20), ("Twenty-four", 24), ("A dozen", 12), ("Half a dozen", 6), ("A pair of", 2)],
)
def test_a_number_in_words(words, count):
    newt = only(f"{words} newts ({BEAST})")
    assert (newt["name"], newt["count"]) == ("Newt", count)


@pytest.mark.parametrize(
    ("printed", "hp"),
    [("4 (x2), 3, 2 (x2)", [4, 4, 3, 2, 2]), ("1,200", 1200), ("7,6", [7, 6]), ("1O", None)],
)
def test_hit_points(printed, hp):
    assert only(f"Rat: {BEAST}; hp {printed}").get("hp") == hp


@pytest.mark.parametrize(
    ("fields", "dice"),
    [("#AT 3; D 2 x 1-4, 1-8", ["1d4", "1d4", "1d8"]), ("#AT 1, DG 1d6", ["1d6"]), ("D l-3", [])],
)
def test_damage(fields, dice):
    text = f"Ape: AC 5; HD 2; {fields}"
    assert damage(only(text)) == dice
    assert bool(unread(text)) != bool(dice)


def test_the_hit_dice_in_a_table_of_thac0s_are_not_a_thac0():
    eel = only("Eel\nARMOR CLASS: 6\nHIT DICE: 3 or 5\nTHAC0: 3 HD: 17\n5 HD: 15\nDAMAGE: 1-6")
    assert "thac0" not in eel


def test_the_rate_on_the_ground_need_not_come_first():
    assert only(f"Beetle: {BEAST}; MV Fl 18 (C), 6")["move"] == 6


def test_another_games_fields_are_not_the_name():
    text = f"Skeleton: Init +0; Fort +1; {BEAST}"
    assert only(text)["name"] == "Skeleton"
    assert "Init +0" in unread(text)


def test_once_a_round_may_come_before_the_usage():
    (glare,) = only(THUG + "Glare (minor 1/round; at-will)\n+5 vs. Will; 3 damage.", "4e")["powers"]
    assert glare["usage"] == "at-will 1/round"


def test_an_exception_to_the_roll_does_not_take_the_hit_with_it():
    text = THUG + "Club * At-Will\nAttack: Melee 1; +7 vs. AC, or +9 vs. AC at dusk\nHit: 6 damage."
    (club,) = only(text, "4e")["powers"]
    assert (club["attack"], club["hit"]) == ("+7 vs AC", "6 damage.")
    assert "+9 vs. AC at dusk" in unread(text, "4e")


def test_what_is_added_to_the_level_is_not_the_whole_bonus():
    text = THUG + "Gore * At-Will\nAttack: Melee 1; Level + 5 vs. AC\nHit: 6 damage."
    assert "attack" not in only(text, "4e")["powers"][0]
    assert "Level + 5 vs. AC" in unread(text, "4e")


def test_no_attack_is_made_up_for_one_whose_powers_are_all_refused():
    thug = only(THUG + "Gore (standard; at-will)\n+5 vs. AC; 1d0 damage.", "4e")
    assert not thug.keys() & {"role", "powers"}
    assert "1d0" in thug["notes"]


def test_a_block_that_is_cut_off_after_two_fields_is_named():
    assert "Ogre has no hit dice" in unread(f"Rat: {BEAST}\n\nOgre: AC 5; MV 9")


def test_a_power_with_no_text_and_a_missing_speed_are_listed():
    listed = unread(THUG.replace("Speed 5\n", "") + "Jab (standard; at-will)\n", "4e")
    assert "Jab: It has no text" in listed
    assert "no speed is given" in listed
