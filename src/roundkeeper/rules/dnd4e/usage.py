"""Spending and regaining powers."""

from roundkeeper.dice import D6
from roundkeeper.engine.rule import rule
from roundkeeper.rules.dnd4e import criteria, modifiers
from roundkeeper.rules.dnd4e.powers.model import Power
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table

USAGE = rule(
    "4e.usage",
    """At-will powers are unlimited. Encounter and daily powers are spent on use; reliable ones not
    if every attack misses. A spent Recharge N power returns on a d6 of N or more as the turn
    starts, or on its stated event.""",
)


def is_spent(creature: Combatant, power: Power) -> bool:
    return creature.used.get(power.name, 0) >= power.uses


def why_not(state: Battle, creature: Combatant, power: Power) -> str | None:
    if power.name in creature.used and is_spent(creature, power):
        back = {"encounter": "after a short rest", "daily": "after an extended rest"}
        return f"it is spent, and returns {back.get(power.usage, 'when it recharges')}"
    if power.once and modifiers.is_used_up(state, creature, power.name, power.once):
        return f"it can be used only once a {power.once}"
    if power.requirement:
        own = [check for check in power.requirement if check.who == "you"]
        if not criteria.Scene(state, creature).holds(own):
            return f"its requirement is not met ({power.text.split('. ')[0]})"
    return None


def spend(state: Battle, creature: Combatant, power: Power) -> None:
    if power.once:
        modifiers.note_use(state, creature, power.name, power.once)
    if power.usage != "at-will":
        creature.used[power.name] = creature.used.get(power.name, 0) + 1
        if creature.character:
            creature.spent.append(power.name)


def restore(creature: Combatant, power: Power) -> None:
    """Give back one use."""
    if creature.used.get(power.name, 0) > 1:
        creature.used[power.name] -= 1
    else:
        creature.used.pop(power.name, None)
    if power.name in creature.spent:
        creature.spent.remove(power.name)


def recharge(table: Table, creature: Combatant, power: Power, detail: str = "") -> None:
    if power.name in creature.used:
        restore(creature, power)
        text = f"{creature.name}'s {power.name} recharges"
        table.tell(USAGE, text, creature, kind="recharge", detail=detail, secret=True)


def roll_recharges(table: Table, creature: Combatant) -> None:
    for power in creature.powers:
        if power.recharge and power.name in creature.used:
            die = table.roll(D6, "effect", creature.name, f"recharging {power.name}").total
            if die >= power.recharge:
                recharge(table, creature, power, f"d6 {die}, needs {power.recharge}")
