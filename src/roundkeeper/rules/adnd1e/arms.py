"""What a creature fights with, and how often."""

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.rules.adnd.scores import WARRIOR
from roundkeeper.rules.adnd.weapons import ROUTINE, arms_called, names_of_arms
from roundkeeper.rules.adnd1e.gear import FIST, Weapon
from roundkeeper.rules.adnd1e.state import Battle, Combatant

ROUTINES = rule(
    "1e.melee.routines",
    """A routine is one full set of attacks (claw/claw/bite). Fighters of level 7-12 get two in odd
    rounds, 13+ always. With two or more, one is in segment 0, one in 11, any others in the
    slot.""",
)
VOLLEY = ruling(
    "1e.missile.volley",
    """All of a weapon's shots are one event, and range is measured then. A rate of 1/2 never fires
    two rounds running. A creature in melee cannot shoot.""",
)


def arm_names(creature: Combatant) -> list[str]:
    return [*names_of_arms(creature, creature.weapons, creature.attacks), FIST.name]


def arms_named(creature: Combatant, name: str) -> list[Weapon]:
    arms = arms_called(creature.weapons, creature.attacks, name)
    return arms or ([FIST] if name == FIST.name else [])


def usual_melee(creature: Combatant) -> str:
    """Its first melee weapon; else its natural attacks, or its fist."""
    for weapon in creature.weapons:
        if weapon.is_melee:
            return weapon.label
    return ROUTINE if any(attack.is_melee for attack in creature.attacks) else FIST.name


def melee_arms(creature: Combatant, name: str) -> list[Weapon]:
    arms = arms_named(creature, name)
    return arms if arms and arms[0].is_melee else arms_named(creature, usual_melee(creature))


def missile_weapons(state: Battle, creature: Combatant) -> list[Weapon]:
    """Those that it could shoot or throw this round."""
    return [w for w in creature.weapons + creature.attacks if w.range and shots(state, creature, w)]


def length_of(creature: Combatant, arms: list[Weapon]) -> float:
    natural = 5 if creature.is_large else 2 if creature.size == "M" else 1
    return max(weapon.length or natural for weapon in arms)


def routines(state: Battle, creature: Combatant) -> int:
    level = creature.level_as(WARRIOR) if creature.classes else 0
    # The segments of surprise go with the first round, which is odd.
    count = 2 if level >= 13 or (level >= 7 and max(1, state.round) % 2) else 1
    return 2 * count if "hasted" in creature.conditions else count


def shots(state: Battle, creature: Combatant, weapon: Weapon) -> int:
    if weapon.missile == "flask":
        return int(weapon.name in creature.items)
    halves = weapon.rof * 2 if "hasted" in creature.conditions else weapon.rof
    if halves == 1:
        return int(state.round - creature.fired_in > 1)
    return (halves + state.round % 2) // 2
