"""What a spell, an item, a breath or a venom does to those that it falls on."""

from dataclasses import replace

from roundkeeper.dice import Dice
from roundkeeper.engine.prompts import Roll
from roundkeeper.engine.rule import Modifier, rule, total
from roundkeeper.names import counted
from roundkeeper.rules.adnd.creature import LASTING
from roundkeeper.rules.adnd.durations import parse_condition
from roundkeeper.rules.adnd.effects import Item, Spell
from roundkeeper.rules.adnd.formulas import dice_at, number_at
from roundkeeper.rules.adnd.specials import Breath, Venom
from roundkeeper.rules.adnd.spells import caster_level
from roundkeeper.rules.adnd2e import health
from roundkeeper.rules.adnd2e.checks import saving_throw
from roundkeeper.rules.adnd2e.conditions import CONDITIONS, gain
from roundkeeper.rules.adnd2e.gear import ITEM_TABLE, SPELL_TABLE
from roundkeeper.rules.adnd2e.ground import shelter
from roundkeeper.rules.adnd2e.morale import shake
from roundkeeper.rules.adnd2e.points import rerolls
from roundkeeper.rules.adnd2e.state import Combatant, Table2e
from roundkeeper.rules.adnd2e.to_hit import COVER_PENALTY, COVER_VALUES

VENOM = rule(
    "2e.special.venom",
    "Some hits carry poison, paralysis or another effect, which a saving throw negates or halves.",
)

_RULES: dict[type, str] = {Item: ITEM_TABLE, Venom: VENOM, Breath: "2e.special.breath"}


def roll_damage(table: Table2e, attacker: Combatant, dice: Dice, why: str) -> Roll:
    roll = table.roll(dice, "damage", attacker.name, why, may_call=True)
    is_low = attacker.points and roll.points is None and roll.total < dice.middle
    if is_low and rerolls(table, attacker, "damage", roll.total):
        return table.roll(dice, "damage", attacker.name, f"{why} again", may_call=True)
    return roll


def take_effect(table: Table2e, caster: Combatant, spell: Spell, targets: list[Combatant]) -> None:
    level = caster_level(caster, spell)
    rule = _RULES.get(type(spell), SPELL_TABLE)
    targets = _within_its_power(table, caster, spell, targets)
    if not targets:
        if not spell.is_all_text:
            table.tell(rule, f"{spell.name.capitalize()} affects nobody", caster)
        return
    was_up = [target for target in targets if not target.helpless]
    damage = None
    if spell.damage and not spell.missiles:
        damage = roll_damage(
            table, caster, dice_at(spell.damage, level), f"damage with {spell.name}"
        )
    for number, target in enumerate(targets):
        if spell.missiles:
            damage = _missiles(table, caster, spell, number, len(targets))
        saved = spell.save != "none" and _saves(table, spell, target, len(targets))
        if damage and not (saved and spell.save == "negates"):
            _harm(table, caster, spell, target, damage, rule, halved=saved)
        if spell.heal and "dead" not in target.conditions:
            roll = _roll(table, caster, spell.heal, spell, "healing")
            health.heal(table, target, roll, rule, f"from {spell.name}")
        if spell.condition and not saved and "dead" not in target.conditions:
            rounds = (
                max(1, _roll(table, caster, spell.rounds, spell, "the rounds").total)
                if spell.rounds
                else LASTING
            )
            gain(table, target, parse_condition(spell.condition, CONDITIONS)[0], rule, rounds)
    for target in was_up:
        if target.helpless and type(spell) in (Spell, Item):
            shake(table.state, target.side, "an ally lost to magic")


def _within_its_power(
    table: Table2e, caster: Combatant, spell: Spell, targets: list[Combatant]
) -> list[Combatant]:
    if spell.targets and len(targets) > 1:
        targets = targets[
            : max(1, _roll(table, caster, spell.targets, spell, "the number taken").total)
        ]
    if not (spell.hit_dice and targets):
        return targets
    left: float = _roll(table, caster, spell.hit_dice, spell, "the hit dice").total
    table.tell(SPELL_TABLE, f"{spell.name.capitalize()} takes {left} HD, weakest first", caster)
    taken = []
    for target in sorted(targets, key=lambda each: each.hit_dice):
        left -= target.hit_dice.dice
        if left >= 0:
            taken.append(target)
    return taken


def _roll(table: Table2e, caster: Combatant, formula: str, spell: Spell, what: str) -> Roll:
    dice = dice_at(formula, caster_level(caster, spell))
    return table.roll(dice, "effect", caster.name, f"{what} of {spell.name}")


def _missiles(
    table: Table2e, caster: Combatant, spell: Spell, number: int, targets: int
) -> Roll | None:
    """The damage of those dealt to one target. The first named get any left over."""
    level = caster_level(caster, spell)
    each, over = divmod(max(1, min(number_at(spell.missiles, level), 100)), targets)
    count, one = each + (number < over), dice_at(spell.damage, level)
    pools = tuple(replace(pool, count=pool.count * count) for pool in one.pools)
    dice = Dice(pools, one.bonus * count)
    return roll_damage(table, caster, dice, f"{counted(count, 'missile')}") if count else None


def _saves(table: Table2e, spell: Spell, target: Combatant, targets: int) -> bool:
    extra = [Modifier(SPELL_TABLE, spell.save_shift(targets), f"against {spell.name}")]
    if spell.damage:
        extra.append(
            Modifier(COVER_VALUES, -COVER_PENALTY[shelter(table.state, target)[0]], "cover")
        )
    return saving_throw(table, target, spell.against, spell.name, spell.nature, extra)


def _harm(
    table: Table2e,
    caster: Combatant,
    spell: Spell,
    target: Combatant,
    roll: Roll,
    rule: str,
    *,
    halved: bool,
) -> None:
    working = table.adjusted(caster.name, "damage", [])
    full = max(0, roll.total + total(working))
    if halved:
        working.append(Modifier(rule, full // 2 - full, "halved by the save"))
    amount = full // 2 if halved else full
    health.hurt(
        table,
        target,
        amount,
        rule,
        by=caster,
        cause=f"from {spell.name}",
        roll=roll,
        working=working,
    )
