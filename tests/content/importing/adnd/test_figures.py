import pytest

from roundkeeper.content.importing.formats import read_import
from tests.content.importing.helpers import BEAST, block, only, unread


@pytest.mark.parametrize(
    ("printed", "ac", "is_flagged"),
    [
        ("-2", -2, False),
        ("5 (scale)", 5, False),
        ("5 [15]", 5, False),
        ("15 [5]", 5, False),
        ("15 (ascending)", 5, False),
        ("6 (10)", 6, True),
        ("4 or 5", 4, True),
        ("15", 15, True),
    ],
)
def test_armour_class(printed, ac, is_flagged):
    found = read_import(block(AC=printed), "2e")
    assert (found.creatures[0]["ac"], bool(found.unread)) == (ac, is_flagged)


def test_an_ascending_ac_is_converted_only_when_someone_says_so():
    assert "ascending" in read_import(block(AC="14")).unread[0]
    assert only(block(AC="14"), ascending=True)["ac"] == 6
    assert only(block(AC="", AAC="14"))["ac"] == 6
    assert only(block(AC="6 [14]"), ascending=True)["ac"] == 6


@pytest.mark.parametrize(
    ("printed", "hd", "hp", "is_flagged"),
    [
        ("1-1", "1-1", None, False),
        ("\u00bd", "1/2", None, False),
        ("3**", "3", None, False),
        ("1-4 hp", "1/2", "1d4", False),
        ("2 (9hp)", "2", 9, False),
        ("9 + 2-5 hp", "9", "9d8+1d4+1", False),
        ("3 to 8", "3", None, True),
        ("3-8", "3", None, True),
        ("45 hp", "10", 45, True),
    ],
)
def test_hit_dice(printed, hd, hp, is_flagged):
    found = read_import(block(HD=printed), "2e")
    creature = found.creatures[0]
    assert (creature["hd"], creature.get("hp"), bool(found.unread)) == (hd, hp, is_flagged)


def test_hit_points_that_do_not_fit_the_count_are_not_dealt_out():
    found = read_import("4 Newts: AC 6; HD 1; hp 5, 4; #AT 1; D 1-2", "2e")
    assert "hp" not in found.creatures[0]
    assert "hp 5, 4" in found.unread[0]


@pytest.mark.parametrize(
    ("printed", "hp"),
    [("4 (x2), 3, 2 (x2)", [4, 4, 3, 2, 2]), ("1,200", 1200), ("7,6", [7, 6]), ("1O", None)],
)
def test_hit_points(printed, hp):
    assert only(f"Rat: {BEAST}; hp {printed}").get("hp") == hp


def test_the_hit_dice_in_a_table_of_thac0s_are_not_a_thac0():
    eel = only("Eel\nARMOR CLASS: 6\nHIT DICE: 3 or 5\nTHAC0: 3 HD: 17\n5 HD: 15\nDAMAGE: 1-6")
    assert "thac0" not in eel


def test_the_rate_on_the_ground_need_not_come_first():
    assert only(f"Beetle: {BEAST}; MV Fl 18 (C), 6")["move"] == 6


@pytest.mark.parametrize(("printed", "move"), [("(40')", "40 ft"), ("90' (30')", "90 ft")])
def test_a_rate_in_brackets_is_used_only_if_there_is_no_other(printed, move):
    assert only(block(MV=printed))["move"] == move


def test_the_plus_of_armour_is_not_a_second_ac():
    assert not unread(block(AC="1 (plate mail +1, shield)"))
    assert "+2 against arrows" in unread(block(AC="1 (+2 against arrows)"))
