"""Distance, sight, facing, and who is in melee with whom."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache

from roundkeeper.engine.rule import Option, rule, ruling
from roundkeeper.grid.board import Grid, Mask, per_map
from roundkeeper.grid.sight import in_sight
from roundkeeper.grid.squares import STEPS, Square, gap, toward
from roundkeeper.rules.adnd1e.state import Battle, Combatant

MEASURE = ruling(
    "1e.grid.measure",
    """Any step, diagonal too, is 5 ft. S and M fill one square, L 2x2; count between nearest
    squares. An area is laid out in straight lines from the centre of the square aimed at, and holds
    the squares whose centres lie in it or on its edge. Walls block shots and spells; creatures
    neither block nor give cover.""",
)
IN_MELEE = rule(
    "1e.melee.range",
    """Undropped enemies within 10 ft, with no wall between, are in melee. A 10-ft blow needs an
    empty square adjacent to both.""",
)
FACING = ruling(
    "1e.melee.facing",
    """For blows only. By the angle between the defender's facing and the attacker's centre: under
    67.5 degrees is front; under 112.5 flank (no shield); under 157.5 rear flank (no shield or DEX
    bonus); else rear (the same, and +2 to hit).""",
)

MELEE_RANGE = Option(
    "melee-range",
    ("10", "5"),
    IN_MELEE,
    "How many feet apart two creatures can be and still be in melee.",
)

TEN_FEET = 2
FRONT, FLANK, REAR_FLANK, REAR = range(4)


def distance(one: Combatant, other: Combatant) -> int:
    """In squares."""
    if one.span == other.span == 1:
        (x, y), (column, row) = one.at, other.at
        across, down = abs(column - x), abs(row - y)
        return across if across > down else down
    return max(gap(one.at, one.span, other.at, other.span))


def distance_to(creature: Combatant, square: Square) -> int:
    return max(gap(creature.at, creature.span, square, 1))


def sees(state: Battle, one: Combatant, other: Combatant) -> bool:
    return in_sight(state.grid, one.at, one.span, other.at, other.span)


def within(state: Battle, one: Combatant, other: Combatant, squares: int) -> bool:
    if not other.present or distance(one, other) > squares:
        return False
    return in_sight(state.grid, one.at, one.span, other.at, other.span)


def direction(one: Combatant, other: Combatant) -> int:
    return toward(one.at, one.span, other.at, other.span)


def melee_range(state: Battle) -> int:
    return 1 if state.option(MELEE_RANGE) == "5" else TEN_FEET


def in_melee_at(state: Battle, at: Square, span: int, foes: list[Combatant]) -> list[Combatant]:
    """Which of these foes a creature standing here would be in melee with."""
    (x, y), most, found = at, melee_range(state) if state.options else TEN_FEET, []
    left, right, top, bottom = x - most, x + span + most, y - most, y + span + most
    for foe in foes:
        column, row = foe.at
        if (
            column < right
            and left < column + foe.span
            and row < bottom
            and top < row + foe.span
            and in_sight(state.grid, at, span, foe.at, foe.span)
        ):
            found.append(foe)
    return found


def melee_foes(state: Battle, creature: Combatant) -> list[Combatant]:
    return in_melee_at(state, creature.at, creature.span, state.foes_of(creature))


def in_melee(state: Battle, creature: Combatant) -> bool:
    return not creature.seems_dropped and bool(melee_foes(state, creature))


def occupied(
    state: Battle, mover: Combatant, *, known_only: bool = False, among: Collection[Square] = ()
) -> Mask:
    """The squares of all others but the fallen, who can be stepped over.

    If only a few squares matter, naming them saves time.
    """
    others: Iterable[Combatant] = state.creatures.values()
    if among:
        others = [other for other in others if other.at in among or other.span > 1]
    taken, grid = 0, state.grid
    for other in others:
        if (other.conditions and other.fallen) or not other.present or other is mover:
            continue
        if not (known_only and other.hidden and other.side != mover.side):
            x, y = other.at
            taken |= 1 << x + y * grid.width if other.span == 1 else grid.bits(other.at, other.span)
    return taken


def crowd_for(state: Battle, mover: Combatant, span: int, among: Collection[Square] = ()) -> Mask:
    """Where it could not stand, at this span, for others that it knows of."""
    taken = occupied(state, mover, known_only=True, among=among if span == 1 else ())
    return state.grid.overlapping(taken, span)


def can_strike(
    state: Battle, attacker: Combatant, target: Combatant, at: Square | None = None
) -> bool:
    """Whether a blow can reach, from where the attacker stands or from `at`."""
    apart, between, squares = _approach(
        state.grid, at or attacker.at, attacker.span, target.at, target.span
    )
    if apart != TEN_FEET or (state.options and melee_range(state) < TEN_FEET):
        return apart < TEN_FEET
    return bool(between & ~occupied(state, attacker, known_only=True, among=squares))


@per_map
def _approach(
    grid: Grid, one: Square, span: int, other: Square, other_span: int
) -> tuple[int, Mask, tuple[Square, ...]]:
    """How far apart two spaces are for a blow, and the squares adjacent to both."""
    apart = max(gap(one, span, other, other_span))
    if apart > TEN_FEET or not in_sight(grid, one, span, other, other_span):
        return TEN_FEET + 1, 0, ()
    between = grid.spread(grid.bits(one, span), grid.sight_exits)
    between &= grid.spread(grid.bits(other, other_span), grid.sight_exits)
    return apart, between, tuple(grid.squares(between))


def angle_to(viewer: Combatant, other: Combatant, facing: int) -> float:
    """Degrees between a facing and the other's centre."""
    wider = other.span - viewer.span
    across, down = other.at[0] - viewer.at[0], other.at[1] - viewer.at[1]
    return _angle(2 * across + wider, 2 * down + wider, facing)


def side_struck(defender: Combatant, attacker: Combatant) -> int:
    angle = angle_to(defender, attacker, defender.facing)
    return (angle >= 67.5) + (angle >= 112.5) + (angle >= 157.5)


@lru_cache(maxsize=4096)
def _angle(across: int, down: int, facing: int) -> float:
    x, y = STEPS[facing]
    return round(abs(math.degrees(math.atan2(x * down - y * across, x * across + y * down))), 6)
