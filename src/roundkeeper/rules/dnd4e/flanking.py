"""Flanking, with the two house rules that widen it."""

from itertools import combinations

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.grid.board import Grid, Mask, per_map
from roundkeeper.grid.squares import Square
from roundkeeper.rules.dnd4e.conditions import can_flank
from roundkeeper.rules.dnd4e.space import distance, sees
from roundkeeper.rules.dnd4e.state import Battle, Combatant, house_rule

FLANKING = rule(
    "4e.flanking",
    """Two allies adjacent to an enemy have combat advantage against it if they hold squares along
    opposite sides of its space, or at diagonally opposite corners. A big flanker uses any of its
    squares. A flanker must see the enemy and be able to act, and no condition may bar it.
    All-around vision denies this.""",
)
GROUP_FLANKING = house_rule(
    "group-flanking", "All enemies of a flanked creature get the flanking bonus against it."
)
GROUP_SCOPE = ruling(
    "4e.house.group-flanking.scope",
    """The bonus is combat advantage, so it serves any kind of attack at any range, if the attacker
    sees the target.""",
)
OVERSIZE_FLANKING = house_rule(
    "oversize-flanking",
    "An enemy whose square you share is flanked while it is in any other creature's strike zone.",
)
STRIKE_ZONE = ruling(
    "4e.house.oversize-flanking.zone",
    """The strike zone is melee reach, reach weapons included. The enemy must be larger than you,
    the partner hostile to it, and both of you able to flank. Both then flank it.""",
)


@per_map
def opposite_sides(grid: Grid, at: Square, span: int) -> tuple[tuple[Mask, Mask], ...]:
    """The four pairs of places from which a space is flanked, each both ways round."""
    x, y = at
    columns = {-1: [x - 1], 0: list(range(x, x + span)), 1: [x + span]}
    rows = {-1: [y - 1], 0: list(range(y, y + span)), 1: [y + span]}

    def beside(across: int, down: int) -> Mask:
        return grid.mask((column, row) for column in columns[across] for row in rows[down])

    ways = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))
    return tuple((beside(across, down), beside(-across, -down)) for across, down in ways)


def flanking_rules(state: Battle, attacker: Combatant, target: Combatant) -> tuple[str, ...]:
    """The rules, if any, that together give this attacker the flanking bonus."""
    if attacker.side == target.side or "all-around vision" in target.senses:
        return ()
    near = [
        each
        for each in state.creatures.values()
        if each.side != target.side and each.able and distance(each, target) <= (each.reach or 1)
    ]
    if len(near) < 2:
        return ()
    near = [each for each in near if can_flank(each) and sees(state, each, target)]
    flankers = _on_opposite_sides(state, near, target)
    if attacker in flankers:
        return (FLANKING,)
    underfoot = _underfoot(state, near, target)
    if attacker in underfoot:
        return (OVERSIZE_FLANKING.rule,)
    if (flankers or underfoot) and state.uses(GROUP_FLANKING):
        return (GROUP_FLANKING.rule,) if flankers else (GROUP_FLANKING.rule, OVERSIZE_FLANKING.rule)
    return ()


def _on_opposite_sides(state: Battle, near: list[Combatant], target: Combatant) -> list[Combatant]:
    grid = state.grid
    sides = opposite_sides(grid, target.at, target.span)
    flankers: list[Combatant] = []
    for one, other in combinations(near, 2):
        here, there = grid.bits(one.at, one.span), grid.bits(other.at, other.span)
        if one.side == other.side and any(here & a and there & b for a, b in sides):
            flankers += [one, other]
    return flankers


def _underfoot(state: Battle, near: list[Combatant], target: Combatant) -> list[Combatant]:
    """Those who share a larger enemy's square, with their partners."""
    sharers = [each for each in near if each.size < target.size and not distance(each, target)]
    if not sharers or not state.uses(OVERSIZE_FLANKING):
        return []
    striking = [each for each in near if distance(each, target) <= each.reach]
    return striking if len(striking) > 1 else []
