"""Saving throws, skill rolls and feats of strength."""

from collections.abc import Collection, Sequence

from roundkeeper.dice import D20
from roundkeeper.engine.events import Checked, Saved
from roundkeeper.engine.rule import Modifier, rule, ruling, total
from roundkeeper.rules.adnd.creature import SAVES
from roundkeeper.rules.adnd.scores import row_for
from roundkeeper.rules.adnd2e import tables
from roundkeeper.rules.adnd2e.entry import MONSTER_STRENGTH, SHORT_LEGGED
from roundkeeper.rules.adnd2e.gear import SPELL_TABLE
from roundkeeper.rules.adnd2e.points import rerolls
from roundkeeper.rules.adnd2e.state import Combatant, Table2e

SAVING_THROW = rule(
    "2e.save.roll",
    """Saved if d20 + magic armour (where it applies) + protective magic + racial bonus reaches the
    save number.""",
)
SAVE_MODIFIERS = rule(
    "2e.save.modifiers",
    """Magic armour helps against physical harm, never gas, poison or mind effects. DEX helps
    against what can be dodged. Mind spells: WIS 3 -3, 4 -2, 5-7 -1, 15 to 18 +1 to +4. Dwarves,
    gnomes and halflings add CON/3.5, at most 5, against wands and spells, and (not gnomes)
    poison.""",
)
NATURAL_SAVES = ruling("2e.save.natural", "A natural 1 or 20 is nothing special on a save.")
SKILL_ROLL = rule("2e.skill.roll", "A skill roll succeeds if d20 is at most the number needed.")
SKILL_NUMBER = rule(
    "2e.skill.number", "That number is the ability plus the proficiency's modifier. A 20 fails."
)

_WISDOM = {3: -3, 4: -2, 5: -1, 8: 0, 15: 1, 16: 2, 17: 3, 18: 4}


def saving_throw(
    table: Table2e,
    creature: Combatant,
    category: str,
    what: str,
    nature: Collection[str] = (),
    extra: Sequence[Modifier] = (),
) -> bool:
    """`category` is one of `SAVES`, or poison, which shares a column with death."""
    die = table.roll(D20, "save", creature.name, f"a save against {what}").total
    modifiers = [*_save_modifiers(creature, category, nature), *extra]
    modifiers = table.adjusted(creature.name, "save", [m for m in modifiers if m.value])
    needed = creature.saves[SAVES.index("death" if category == "poison" else category)]
    if die + total(modifiers) < needed and rerolls(table, creature, "save", die):
        die = table.roll(D20, "save", creature.name, f"the save against {what} again").total
    saved = die + total(modifiers) >= needed
    table.emit(
        Saved(what, saved, die, tuple(modifiers), needed, rule=SAVING_THROW, actor=creature.name)
    )
    return saved


def _save_modifiers(creature: Combatant, category: str, nature: Collection[str]) -> list[Modifier]:
    poison = category == "poison" or "poison" in nature
    modifiers = [Modifier(SAVING_THROW, creature.protection, "protective magic")]
    if "physical" in nature and not poison and {"gas", "mind"}.isdisjoint(nature):
        plus = creature.armor_plus + max(0, creature.shield - 1)
        modifiers.append(Modifier(SAVE_MODIFIERS, plus, "magic armour"))
    if "dodgeable" in nature:
        dodge = -tables.dexterity(creature.dexterity).ac
        unable = creature.helpless or "slowed" in creature.conditions
        modifiers.append(Modifier(SAVE_MODIFIERS, min(dodge, 0) if unable else dodge, "DEX"))
    if "mind" in nature or "fear" in nature:
        modifiers.append(Modifier(SAVE_MODIFIERS, row_for(_WISDOM, creature.wisdom), "WIS"))
    if "fear" in nature and "blessed" in creature.conditions:
        modifiers.append(Modifier(SPELL_TABLE, 1, "blessed"))
    is_hardy = creature.race != "gnome" if poison else category in ("wand", "spell")
    if creature.race in SHORT_LEGGED and is_hardy:
        bonus = min(5, 2 * creature.constitution // 7)
        modifiers.append(Modifier(SAVE_MODIFIERS, bonus, creature.race))
    return modifiers


def ability_score(creature: Combatant, ability: str) -> int:
    return {
        "str": strength_score(creature),
        "dex": creature.dexterity,
        "con": creature.constitution,
        "int": creature.intelligence,
        "wis": creature.wisdom,
        "cha": creature.charisma,
        "": 0,
    }[ability]


def strength_score(creature: Combatant) -> int:
    """A monster's follows from its hit dice and size, unless its entry gives one."""
    return creature.strength // 100 or int(creature.hit_dice.dice) + MONSTER_STRENGTH[creature.size]


def roll_under(
    table: Table2e, creature: Combatant, rule: str, what: str, parts: list[Modifier]
) -> int | None:
    """The die, if it succeeds. `parts` add up to the number needed."""
    die = table.roll(D20, "check", creature.name, what).total
    parts = table.adjusted(creature.name, "check", [part for part in parts if part.value])
    needed = min(total(parts), 19)
    if die > needed and rerolls(table, creature, "check", die):
        die = table.roll(D20, "check", creature.name, f"{what} again").total
    needs = f"{needed} or less"
    table.emit(
        Checked(what, die <= needed, die, die, tuple(parts), needs, rule=rule, actor=creature.name)
    )
    return die if die <= needed else None
