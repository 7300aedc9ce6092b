"""The saving throw table, which both editions print alike."""

from collections.abc import Mapping

from roundkeeper.rules.adnd.scores import GROUP_OF, PRIEST, ROGUE, WARRIOR, WIZARD, row_for
from roundkeeper.rules.adnd.sheets import rows_in_words

# By first level: death or poison, wand, petrify, breath, spell.
_SAVES = {
    WARRIOR: {
        0: (16, 18, 17, 20, 19),
        1: (14, 16, 15, 17, 17),
        3: (13, 15, 14, 16, 16),
        5: (11, 13, 12, 13, 14),
        7: (10, 12, 11, 12, 13),
        9: (8, 10, 9, 9, 11),
        11: (7, 9, 8, 8, 10),
        13: (5, 7, 6, 5, 8),
        15: (4, 6, 5, 4, 7),
        17: (3, 5, 4, 4, 6),
    },
    PRIEST: {
        1: (10, 14, 13, 16, 15),
        4: (9, 13, 12, 15, 14),
        7: (7, 11, 10, 13, 12),
        10: (6, 10, 9, 12, 11),
        13: (5, 9, 8, 11, 10),
        16: (4, 8, 7, 10, 9),
        19: (2, 6, 5, 8, 7),
    },
    ROGUE: {
        1: (13, 14, 12, 16, 15),
        5: (12, 12, 11, 15, 13),
        9: (11, 10, 10, 14, 11),
        13: (10, 8, 9, 13, 9),
        17: (9, 6, 8, 12, 7),
        21: (8, 4, 7, 11, 5),
    },
    WIZARD: {
        1: (14, 11, 13, 15, 12),
        6: (13, 9, 11, 13, 10),
        11: (11, 7, 9, 11, 8),
        16: (10, 5, 7, 9, 6),
        21: (8, 3, 5, 7, 4),
    },
}


def class_saves(classes: dict[str, int]) -> tuple[int, ...]:
    """The best of each save among its classes."""
    rows = [row_for(_SAVES[GROUP_OF[name]], level) for name, level in classes.items()]
    return tuple(min(column) for column in zip(*rows, strict=True))


def saves_in_words(names: Mapping[str, str], last_levels: Mapping[str, int]) -> str:
    """The table, for `rules`. `names` has the edition's name for each group of classes."""
    heading = "paralysis, poison, death / rod, staff, wand / petrify, polymorph / breath / spell"
    tables = []
    for group, name in names.items():
        last = last_levels.get(group) or max(_SAVES[group])
        rows = {level: row for level, row in _SAVES[group].items() if level <= last}
        tables.append(f"{name} {rows_in_words(rows)}.")
    return f"By lowest level: {heading}. {' '.join(tables)}"


def warrior_saves(level: int) -> tuple[int, ...]:
    return row_for(_SAVES[WARRIOR], level)
