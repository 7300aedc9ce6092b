"""How a creature that tactics play picks its enemy, and how much it will risk.

It means the same in every game, and goes only by what can be seen: where creatures stand and
how hurt they look. A creature with no temperament is left to its ruleset's usual tactics.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from roundkeeper.engine.state import Creature, State
from roundkeeper.grid.squares import gap
from roundkeeper.names import lookup

C = TypeVar("C", bound=Creature)

USUAL, FOCUS_FIRE, NEAREST, CAUTIOUS = "usual", "focus fire", "nearest", "cautious"

TEMPERAMENTS = {
    FOCUS_FIRE: "of the enemies that it can hit, picks the worst hurt, then the most beset",
    NEAREST: "attacks the nearest enemy, however the others look",
    CAUTIOUS: (
        "shoots rather than closes, never charges, and when badly hurt keeps out of melee "
        "while an ally is fitter"
    ),
}


def temperament_named(text: str) -> str:
    """As a creature holds it: the usual one is empty."""
    name = lookup(text, [*TEMPERAMENTS, USUAL], "temperament")
    return "" if name == USUAL else name


def preferred(state: State[Any], creature: Creature, foes: Sequence[C]) -> list[C]:
    """The foes in the order in which it would attack them. Equals stay as they were given."""
    nearest_first = sorted(foes, key=lambda foe: _apart(creature, foe))
    if creature.temperament != FOCUS_FIRE:
        return nearest_first
    allies = _allies(state, creature)

    def appeal(foe: C) -> tuple[bool, bool, int]:
        beset_by = sum(_apart(ally, foe) <= 1 for ally in allies)
        return _badly_hurt(foe), foe.hp < foe.max_hp, beset_by

    return sorted(nearest_first, key=appeal, reverse=True)


def is_cautious(creature: Creature) -> bool:
    return creature.temperament == CAUTIOUS


def holds_back(state: State[Any], creature: Creature) -> bool:
    """Whether it leaves melee to others. Somebody always fights, or caution would be a draw."""
    return (
        creature.temperament == CAUTIOUS
        and _badly_hurt(creature)
        and any(not _badly_hurt(ally) and not ally.rider for ally in _allies(state, creature))
    )


def _allies(state: State[Any], creature: Creature) -> list[Creature]:
    side = creature.side
    return [c for c in state.on_map() if c.side == side and c.hp > 0 and c is not creature]


def _badly_hurt(creature: Creature) -> bool:
    return creature.hp * 2 <= creature.max_hp


def _apart(one: Creature, other: Creature) -> int:
    return max(gap(one.at, one.span, other.at, other.span))
