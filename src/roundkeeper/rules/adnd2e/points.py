"""Character points: rerolls in play, and purchases between fights."""

from roundkeeper.engine.rule import Reaction, rule, ruling
from roundkeeper.errors import Refused
from roundkeeper.names import counted
from roundkeeper.rules.adnd.effects import Spell
from roundkeeper.rules.adnd.spells import FIRST_CAST_AT
from roundkeeper.rules.adnd2e.state import Combatant, Table2e

WEAPON_PRICE = rule("2e.cp.weapon", "A weapon proficiency usually costs 2 or 3 character points.")
SKILL_PRICE = rule("2e.cp.nonweapon", "A nonweapon proficiency usually costs 2 to 5 points.")
IMPROVING = rule("2e.cp.improve", "1 point raises a nonweapon proficiency score by 1 for good.")
SPELL_PRICE = rule(
    "2e.cp.spell",
    """A priest or wizard buys an extra spell for 2 points and its level: one for each level, and
    none above what they can cast.""",
)
REROLLING = rule(
    "2e.cp.reroll",
    """In play, saved points retry a feat, or reroll a failed attack, save or proficiency check, or
    low damage.""",
)
DETAIL = ruling(
    "2e.cp.detail",
    """A reroll costs 1 point, once for each roll, and stands. One spell may be bought for each
    spell level. A proficiency costs 2 unless another price is named.""",
)

USUAL_PRICE = 2
REROLLS = {
    purpose: Reaction(f"reroll-{purpose}", f"Spend a character point to reroll {what}.")
    for purpose, what in (
        ("attack", "a miss"),
        ("damage", "damage that is below average"),
        ("save", "a failed save"),
        ("check", "a failed proficiency check or feat"),
    )
}


def rerolls(table: Table2e, creature: Combatant, purpose: str, shown: int | str) -> bool:
    """Offer a reroll, and take the point if it is wanted."""
    if not creature.points:
        return False
    left = counted(creature.points, "character point")
    outcome = "is low" if purpose == "damage" else "fails"
    offer = f"{creature.name}'s {purpose} roll ({shown}) {outcome}. Spend 1 of {left} to reroll?"
    if not table.wants(creature, REROLLS[purpose], offer, default=False, tactics=purpose == "save"):
        return False
    creature.points = max(0, creature.points - 1)
    creature.spent.append("character point")
    text = f"{creature.name} spends a character point to reroll the {shown}"
    table.tell(REROLLING, text, creature, kind="reroll")
    return True


def buy_weapon(table: Table2e, creature: Combatant, weapon: str, price: int) -> None:
    known = creature.proficiencies
    known = [each.name for each in creature.weapons] if known is None else known
    if weapon in known:
        raise Refused(f"{creature.name} is proficient with the {weapon} already", WEAPON_PRICE)
    _pay(table, creature, WEAPON_PRICE, price, f"proficiency with the {weapon}")
    creature.proficiencies = [*known, weapon]


def buy_skill(
    table: Table2e, creature: Combatant, skill: str, score: tuple[str, int], price: int
) -> None:
    if skill in creature.skills:
        raise Refused(f"{creature.name} has {skill} already: `improve` raises it", SKILL_PRICE)
    _pay(table, creature, SKILL_PRICE, price, f"proficiency in {skill}")
    creature.skills[skill] = score


def improve_skill(table: Table2e, creature: Combatant, skill: str) -> None:
    _pay(table, creature, IMPROVING, 1, f"+1 to {skill}")
    ability, plus = creature.skills[skill]
    creature.skills[skill] = ability, plus + 1


def buy_spell(table: Table2e, creature: Combatant, spell: Spell) -> None:
    needed = FIRST_CAST_AT[spell.caster][spell.level - 1]
    if creature.level_as(spell.caster) < needed:
        table.refuse(SPELL_PRICE, f"{spell.name} is for a {spell.caster} of level {needed} or more")
    if spell.level in creature.spells_bought:
        table.refuse(SPELL_PRICE, f"{creature.name} has bought a level {spell.level} spell already")
    _pay(table, creature, SPELL_PRICE, 2 + spell.level, spell.name)
    creature.spells.append(spell.name)
    creature.spells_bought.append(spell.level)


def _pay(table: Table2e, creature: Combatant, rule: str, price: int, what: str) -> None:
    if table.state.started and not table.state.over:
        table.refuse(rule, "Points buy things between fights. In one, they pay for rerolls")
    if creature.points < price:
        has = counted(creature.points, "character point")
        table.refuse(rule, f"{creature.name} has {has}, and {what} costs {price}")
    creature.points = max(0, creature.points - price)
    text = (
        f"{creature.name} buys {what} for {counted(price, 'point')}, and has {creature.points} left"
    )
    table.tell(rule, text, creature, kind="bought", secret=True)
