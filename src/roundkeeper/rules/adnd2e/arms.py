"""What a creature fights with, and how often."""

import math

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.rules.adnd.scores import WARRIOR
from roundkeeper.rules.adnd.weapons import ROUTINE, arms_called, names_of_arms
from roundkeeper.rules.adnd2e.gear import FIST, MAILED_FIST, Weapon
from roundkeeper.rules.adnd2e.state import Battle, Combatant, Plan

ATTACK_RATE = rule(
    "2e.attacks.rate",
    """Warriors attack once a round, 3/2 from level 7 and twice from 13; others once. Melee
    specialists: 3/2, 2 and 5/2, with +1 to hit and +2 damage. A fraction rounds down in odd rounds
    and up in even ones. Missiles use their rate of fire, one a phase.""",
)
HALF_RATE_OF_FIRE = ruling(
    "2e.action.missile",
    "Half a rate of fire rounds up. A rate of 1/2 fires, then needs a no-move round to reload.",
)

UNARMED = frozenset({"punch", "wrestle", "overbear"})

_EXTRA_REACH = {"L": 1, "H": 2, "G": 3}


def fist(creature: Combatant) -> Weapon:
    return MAILED_FIST if creature.mailed_fist else FIST


def arm_names(creature: Combatant) -> list[str]:
    return names_of_arms(creature, creature.weapons, creature.attacks)


def arms_named(creature: Combatant, name: str) -> list[Weapon]:
    return arms_called(creature.weapons, creature.attacks, name)


def wielded(creature: Combatant, plan: Plan) -> list[Weapon]:
    """What it attacks with under this plan."""
    return arms_named(creature, plan.using) or melee_arms(creature, plan) or [fist(creature)]


def melee_arms(creature: Combatant, plan: Plan | None = None) -> list[Weapon]:
    """What it has in hand: what it declared, or else its first melee weapon or its routine."""
    plan = plan or creature.plan
    if plan.action in UNARMED:
        return [fist(creature)]
    if plan.using and (arms := arms_named(creature, plan.using)) and arms[0].is_melee:
        return arms
    for weapon in creature.weapons:
        if weapon.is_melee:
            return [weapon]
    return arms_named(creature, ROUTINE)


def reach_of(creature: Combatant, weapon: Weapon) -> tuple[int, int]:
    """The nearest and the farthest that it can strike with this."""
    if creature.size not in _EXTRA_REACH or weapon.natural or weapon.name == FIST.name:
        return weapon.reach
    return weapon.reach[0], weapon.reach[1] + _EXTRA_REACH[creature.size]


def is_proficient(creature: Combatant, weapon: Weapon) -> bool:
    known = creature.proficiencies
    if known is None or weapon.natural or weapon.missile == "flask":
        return True
    return weapon.name in (*known, creature.specialist, FIST.name)


def warrior_level(creature: Combatant) -> int:
    """Monsters count as warriors of their hit dice, except for the rate of attacks."""
    return creature.level_as(WARRIOR) if creature.classes else creature.level


def melee_attacks(state: Battle, creature: Combatant, weapon: Weapon) -> int:
    level = creature.level_as(WARRIOR) if creature.classes and not weapon.natural else 0
    rate = 2 if level >= 13 else 3 / 2 if level >= 7 else 1
    return _this_round(
        state, creature, rate + 1 / 2 if weapon.name == creature.specialist else rate
    )


def shots(state: Battle, creature: Combatant, weapon: Weapon, *, after_moving: bool) -> int:
    rate = max(1, weapon.rof / 2)
    if after_moving:
        rate = math.ceil(rate / 2)
    if not is_proficient(creature, weapon):
        rate = math.ceil(rate / 2)
    return _this_round(state, creature, rate)


def _this_round(state: Battle, creature: Combatant, rate: float) -> int:
    rounded = math.floor if state.round % 2 else math.ceil
    return rounded(rounded(rate) / 2) if "slowed" in creature.conditions else rounded(rate)
