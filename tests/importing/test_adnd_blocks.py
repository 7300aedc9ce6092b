import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundkeeper.content.importing.formats import read_import
from tests.importing.helpers import damage, only

LINE = (
    'Bog Newts (3): AC 6; MV 9"; HD 2+1; hp 9, 8, 7; THAC0 19; #AT 2; D 1-4/2-7; SZ S; ML 11; '
    "XP 1,200"
)
NEWTS = {"name": "Bog Newt", "count": 3, "ac": 6, "hd": "2+1", "hp": [9, 8, 7], "thac0": 19} | {
    "move": 9,
    "size": "S",
    "xp": 1200,
    "morale": 11,
    "attacks": [{"name": "attack", "damage": "1d4"}, {"name": "attack", "damage": "1d6+1"}],
}
COLUMN = """FEN STALKER
FREQUENCY: Rare
NO. APPEARING: 1-3
ARMOR CLASS: \u20132
MOVE: 12\u201d/18\u201d//6\u201d
HIT DICE: 4 + 1
% IN LAIR: 10%
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 1-3/1-3/
2-8
SPECIAL ATTACKS: Nil
SPECIAL DEFENSES: +2 or better
weapon to hit
SIZE: L (9' tall)
"""


def block(**fields):
    fields = {"AC": "5", "HD": "2", "#AT": "1", "D": "1-6"} | fields
    return "Thing: " + "; ".join(f"{label} {value}" for label, value in fields.items() if value)


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        LINE.replace(";", ","),
        LINE.lower(),
        LINE.upper(),
        "\ufeff" + LINE.replace("; ", ";\r\n"),
        LINE.replace("-", "\u2013").replace('"', "\u201d").replace(" ", "\u00a0"),
        re.sub(r"\b(AC|MV|HD|hp|D) ", r"**\1:** ", LINE),
        f"12. THE POOL. Mist hangs here.\n\n{LINE}.\nThey flee from fire. A chest holds 40 gp.",
        f"Under the bank lurk three bog newts ({LINE.partition(': ')[2]}), which hate light.",
    ],
)
def test_a_one_line_block_reads_the_same_however_it_was_typed(text):
    assert only(text) == NEWTS


@given(st.sets(st.sampled_from([n for n, letter in enumerate(LINE) if letter == " "][2:])))
def test_a_line_may_wrap_at_any_space(breaks):
    assert only("".join("\n" if n in breaks else c for n, c in enumerate(LINE))) == NEWTS


@given(st.permutations(LINE.partition(": ")[2].split("; ")))
def test_fields_may_come_in_any_order(fields):
    assert only("3 Bog Newts: " + "; ".join(fields)) == NEWTS


@pytest.mark.parametrize("between", ["\n", "\n\n", ". ", ".\nThe door is barred.\n"])
def test_several_blocks_to_a_paste(between):
    texts = [
        "2 Mire Wolves: AC 7; HD 2; #AT 1; D 1-4",
        "Eel, giant: Int animal; AC 6; HD 5; #AT 1; D 3-18; SA shock",
        "Old Hob (AC 9; HD 1; #AT 1; D 1-2)",
    ]
    found = read_import(between.join(texts), "2e").creatures
    assert [(each["name"], each["ac"], damage(each)) for each in found] == [
        ("Mire Wolf", 7, ["1d4"]),
        ("Eel, giant", 6, ["3d6"]),
        ("Old Hob", 9, ["1d2"]),
    ]


@pytest.mark.parametrize(
    "text",
    [
        COLUMN,
        COLUMN.lower(),
        COLUMN.replace(": ", ":\t"),
        COLUMN.replace(": ", ":\n"),
        COLUMN.replace(": ", " "),
        COLUMN.replace("\n", "\n\n").replace("/\n\n", "/\n").replace("r\n\n", "r\n"),
        f"Chapter two\n\nIt hunts by night.\n\n{COLUMN}\nDamage from fire is doubled.",
    ],
)
def test_a_column_block_reads_the_same_however_it_was_pasted(text):
    found = only(text, "1e")
    figures = [found[key] for key in ("name", "ac", "hd", "move", "fly", "swim", "needs-plus")]
    assert figures == ["Fen Stalker", -2, "4+1", 12, 18, 6, 2]
    assert damage(found) == ["1d3", "1d3", "2d4"]


def test_column_blocks_need_no_blank_line_between_them():
    found = read_import(COLUMN + COLUMN.replace("FEN", "CRAG") + LINE, "2e").creatures
    assert [each["name"] for each in found] == ["Fen Stalker", "Crag Stalker", "Bog Newt"]


def test_tabbed_columns_are_several_creatures():
    text = (
        "Crab\n\tShore\tKing Crab\nArmour Class:\t5\t2\nHit Dice:\t1d4 hp\t6\n"
        "Attacks:\t1\t3\nDamage:\t1d2\t1d6/1d6/\n\t\t2d4\nSize:\tSmall\tLarge\n"
    )
    found = read_import(text, "2e").creatures
    assert [(each["name"], each["ac"], each["hd"], damage(each)) for each in found] == [
        ("Crab, Shore", 5, "1/2", ["1d2"]),
        ("King Crab", 2, "6", ["1d6", "1d6", "2d4"]),
    ]


def test_osric_3_puts_the_damage_among_the_attacks():
    found = only(
        "MOSS APE\nSIZE Large\nMOVE 90ft; 60ft climbing\nARMOUR CLASS 6 [14]\nHIT DICE 5\n"
        "MELEE ATTACKS 2 fists (1d6 blunt) and 1 bite (1d8 \npiercing + poison)\nMORALE 70\n",
        None,
    )
    assert [found[key] for key in ("ac", "move", "climb", "morale")] == [6, "90 ft", "60 ft", 70]
    assert [(each["name"], each["damage"], "effect" in each) for each in found["attacks"]] == [
        ("fist", "1d6", False),
        ("fist", "1d6", False),
        ("bite", "1d8", True),
    ]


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


@pytest.mark.parametrize(
    ("number", "printed", "dice", "is_flagged"),
    [
        ("2", "1-6", ["1d6", "1d6"], False),
        ("3", "1-2, 1-2, 2-5", ["1d2", "1d2", "1d4+1"], False),
        ("3", "1-4 (x2)/1-8+2", ["1d4", "1d4", "1d8+2"], False),
        ("2", "1 each", ["1", "1"], False),
        ("2 claws, 1 bite", "1d8 bite, 1d3 claw", ["1d3", "1d3", "1d8"], False),
        ("1 weapon", "1d6 or by weapon", ["1d6"], False),
        ("nil", "nil", [], False),
        ("1 or 2", "1-8 or 1-3/1-3", ["1d8"], True),
        ("3/2", "1-8", ["1d8"], True),
        ("2", "1-4/1-4/1-6", ["1d4", "1d4", "1d6"], True),
        ("1", "by weapon", [], True),
        ("1", "2-9 d4", [], True),
    ],
)
def test_attacks(number, printed, dice, is_flagged):
    found = read_import(block(**{"#AT": number, "D": printed}), "2e")
    assert (damage(found.creatures[0]), bool(found.unread)) == (dice, is_flagged)


def test_a_weapon_without_dice_is_the_rulesets_own():
    assert only(block(D="Battle axe"))["weapons"] == ["battle axe"]
    assert "weapons" not in only(block(D="trident"))


def test_an_npc_has_a_class_and_d_among_its_scores_is_dexterity():
    found = only("Marn: AC 4; C3/F2; hp 3 (normally 19); #AT 1; D 2-7; S 16, I 9, D 13, C 15; AL N")
    figures = [found[key] for key in ("class", "level", "hp", "int", "dex", "con")]
    assert figures == ["cleric/fighter", "3/2", "3/19", 9, 13, 15]
    assert damage(found) == ["1d6+1"]
    assert read_import("Page: AC 10; Level 0; hp 2; D 1").as_json()["creatures"][0]["hd"] == "0"


def test_special_attacks_that_are_spelt_out_become_data():
    found = only(
        block(SA="poison (save at +2 or die), breath 2/day, 3d6 in 30x10' cone")
        + "; SD regenerates 2 hp/round, hit only by magic weapons"
    )
    effect = {"name": "poison", "condition": "dead", "save-modifier": 2}
    assert found["attacks"] == [{"name": "attack", "damage": "1d6", "effect": effect}]
    assert found["breath"] == {"damage": "3d6", "area": "cone 30 ft by 10 ft", "charges": 2}
    assert (found["regenerates"], found["needs-plus"]) == (2, 1)


def test_what_is_not_understood_is_a_note_and_is_listed():
    found = read_import(block(SA="drowns in 2-8 rounds", AC="as worn", MR="25%"), "2e")
    (creature,) = found.creatures
    assert "ac" not in creature
    assert damage(creature) == ["1d6"]
    for words in ("drowns in 2-8 rounds", "as worn", "25%"):
        assert words in creature["notes"]
        assert any(words in line for line in found.unread)


def test_hit_points_that_do_not_fit_the_count_are_not_dealt_out():
    found = read_import("4 Newts: AC 6; HD 1; hp 5, 4; #AT 1; D 1-2", "2e")
    assert "hp" not in found.creatures[0]
    assert "hp 5, 4" in found.unread[0]


def test_one_bad_block_does_not_lose_the_rest():
    found = read_import(f"Stump: AC 3; MV 6; #AT 1\n\n{block(HD='0')}\n\n{LINE}", "2e")
    assert [each["name"] for each in found.creatures] == ["Thing", "Bog Newt"]
    assert any("Stump" in line and "cut off" in line for line in found.unread)
    assert any(line.startswith("Thing: hd 0") for line in found.unread)


def test_short_labels_may_have_a_line_each():
    found = only("Brute\nAC: 5\nHD: 4+1\nHP: 21\n#AT: 1\nDmg: 1-10\nMV: 9")
    assert (found["name"], found["hp"], found["move"], damage(found)) == ("Brute", 21, 9, ["1d10"])


def test_a_name_is_found_in_a_sentence_or_before_a_class():
    text = "Here are two efts (AC 5; HD 1; D 1-8) and their keeper (AC 4; HD 2; D 2-9).\n"
    found = read_import(text + "Orrin, C5: AC 1; hp 24; D 2-7", "2e").creatures
    assert [each["name"] for each in found] == ["Eft", "Keeper", "Orrin"]
    assert (found[2]["class"], found[2]["level"]) == ("cleric", 5)


def test_damage_that_is_cut_off_is_not_guessed():
    found = read_import(block(D="3-"), "2e")
    assert damage(found.creatures[0]) == []
    assert "3-" in found.unread[0]
