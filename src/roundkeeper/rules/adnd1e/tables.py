"""The tables of the books. Rows are given by their lowest level or score."""

from functools import cache
from typing import NamedTuple

from roundkeeper.engine.rule import rule
from roundkeeper.rules.adnd.saves import class_saves, saves_in_words, warrior_saves
from roundkeeper.rules.adnd.scores import GROUP_OF, PRIEST, ROGUE, WARRIOR, WIZARD, HitDice, row_for
from roundkeeper.rules.adnd.sheets import by_strength, rows_in_words

MULTICLASS = rule(
    "1e.class.multi", "A multiclassed character takes the best THAC0 and the best of each save."
)


class Strength(NamedTuple):
    hit: int
    damage: int


class Dexterity(NamedTuple):
    reaction: int
    ac: int


_THAC0 = {
    WARRIOR: {0: 21, 1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4},
    PRIEST: {1: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9},
    WIZARD: {1: 21, 6: 19, 11: 16, 16: 13, 21: 11},
    ROGUE: {1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10},
}
_MONSTER_THAC0 = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7}
_LAST_SAVE_ROW = {WARRIOR: 17, PRIEST: 19, WIZARD: 16, ROGUE: 17}

_STRENGTH = {
    300: Strength(-3, -1),
    400: Strength(-2, -1),
    600: Strength(-1, 0),
    800: Strength(0, 0),
    1600: Strength(0, 1),
    1700: Strength(1, 1),
    1800: Strength(1, 2),
    1801: Strength(1, 3),
    1851: Strength(2, 3),
    1876: Strength(2, 4),
    1891: Strength(2, 5),
    1899: Strength(3, 6),  # 18/00
}
_DEXTERITY = {
    3: Dexterity(-3, 4),
    4: Dexterity(-2, 3),
    5: Dexterity(-1, 2),
    6: Dexterity(0, 1),
    7: Dexterity(0, 0),
    15: Dexterity(0, -1),
    16: Dexterity(1, -2),
    17: Dexterity(2, -3),
    18: Dexterity(3, -4),
}

# The base and the figure for each hit point. A plus counts as the next die up.
_XP = {
    **{0: (5, 1), 1: (10, 1), 2: (20, 2), 3: (35, 3), 4: (60, 4), 5: (90, 5), 6: (150, 6)},
    **{7: (225, 8), 8: (375, 10), 9: (600, 12), 10: (900, 14), 11: (1300, 16), 13: (1800, 18)},
    **{15: (2400, 20), 17: (3000, 25), 19: (4000, 30), 21: (5000, 35)},
}


_CLASS_NAMES = {WARRIOR: "Fighter", PRIEST: "Cleric", WIZARD: "Magic-user", ROGUE: "Thief"}

THAC0_TABLE = rule(
    "1e.table.thac0",
    "By lowest level. "
    + "".join(f"{name} {rows_in_words(_THAC0[group])}. " for group, name in _CLASS_NAMES.items())
    + f"Monster, by HD: under 1-1: 21; 1-1: 20; 1: 19; 1+: 18; {rows_in_words(_MONSTER_THAC0)}."
    + " A plus above 3 adds a die.",
)
SAVE_TABLE = rule(
    "1e.table.saves",
    f"""{saves_in_words(_CLASS_NAMES, _LAST_SAVE_ROW)} Paladins and rangers count as fighters,
    druids as clerics, illusionists as magic-users and assassins as thieves.""",
)
STRENGTH_TABLE = rule(
    "1e.table.str", f"By lowest score: to hit / damage. {by_strength(_STRENGTH)}."
)
DEXTERITY_TABLE = rule(
    "1e.table.dex", f"By lowest score: reaction / AC. {rows_in_words(_DEXTERITY)}."
)
XP_TABLE = rule(
    "1e.table.xp",
    f"""By lowest HD: base / for each hit point. {rows_in_words(_XP)}. Row 0 is for under 1-1, and
    up to 9+ a plus counts as the next die. Rolled hit points count as their average. An entry's
    `xp` allows for special abilities.""",
)


@cache
def strength(score: int) -> Strength:
    return row_for(_STRENGTH, score)


@cache
def dexterity(score: int) -> Dexterity:
    return row_for(_DEXTERITY, score)


def thac0(classes: dict[str, int], hit_dice: HitDice) -> int:
    if classes:
        return min(row_for(_THAC0[GROUP_OF[name]], level) for name, level in classes.items())
    if hit_dice.under_one:
        return 20 if hit_dice == HitDice(1, -1) else 21
    dice = int(hit_dice.dice) + (hit_dice.plus > 3)
    if dice == 1:
        return 18 if hit_dice.plus else 19
    return row_for(_MONSTER_THAC0, dice)


def saves(classes: dict[str, int], hit_dice: HitDice) -> tuple[int, ...]:
    if not classes:
        return warrior_saves(hit_dice.saving_level)
    return class_saves({c: min(level, _LAST_SAVE_ROW[GROUP_OF[c]]) for c, level in classes.items()})


def experience(hit_dice: HitDice, hit_points: int) -> int:
    dice = 0 if hit_dice < HitDice(1, -1) else int(hit_dice.dice)
    base, each = row_for(_XP, dice + (hit_dice.plus > 0 and dice < 10))
    return base + each * hit_points
