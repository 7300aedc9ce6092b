"""What a creature fights with, and how often."""

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.rules.adnd.scores import WARRIOR, row_for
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
    halves = 2
    if creature.classes and not weapon.natural:
        halves = row_for({0: 2, 7: 3, 13: 4}, creature.level_as(WARRIOR))
    return _this_round(state, creature, halves + (weapon.name == creature.specialist))


def shots(state: Battle, creature: Combatant, weapon: Weapon, *, after_moving: bool) -> int:
    halves = max(2, weapon.rof)
    for _ in range(after_moving + (not is_proficient(creature, weapon))):
        halves = 2 * ((halves + 3) // 4)
    return _this_round(state, creature, halves)


def _this_round(state: Battle, creature: Combatant, halves: int) -> int:
    even_round = state.round % 2 == 0
    attacks = (halves + even_round) // 2
    return (attacks + even_round) // 2 if "slowed" in creature.conditions else attacks
