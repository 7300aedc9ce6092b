"""What the ground does to those on it: slows them, raises them or shelters them."""

from functools import lru_cache

from roundkeeper.grid.board import Grid, Mask, per_map
from roundkeeper.grid.maps import DIFFICULT, HIGH_GROUND
from roundkeeper.rules.adnd2e.state import Battle, Combatant

SIXTHS_LOST = {
    **dict.fromkeys(("light brush", "ice", "knee-deep"), 2),
    **dict.fromkeys((DIFFICULT, "rough", "waist-deep"), 3),
    **dict.fromkeys(("thicket", "shoulder-deep"), 4),
}
"""How much of its move rate a creature loses by crossing each."""

FOOTINGS = ("knee-deep", "waist-deep", "shoulder-deep", "slippery", "foreign environment")
"""These serve as conditions too, for a GM who has not drawn them."""

SHARES = (25, 50, 75, 90)
SHELTERS = [f"{kind} {share}" for kind in ("cover", "concealment") for share in SHARES]
TERRAIN = [
    *dict.fromkeys([*SIXTHS_LOST, *FOOTINGS, *SHELTERS, "cover 100"]).keys() - {DIFFICULT},
]
TERRAIN.sort()


@per_map
def bad_ground(grid: Grid) -> list[tuple[int, Mask]]:
    """The squares that cost each number of sixths, worst first."""
    kinds = (
        (sixths, grid.having(*(name for name in SIXTHS_LOST if SIXTHS_LOST[name] == sixths)))
        for sixths in (4, 3, 2)
    )
    return [(sixths, squares) for sixths, squares in kinds if squares]


def on_higher_ground(state: Battle, one: Combatant, other: Combatant) -> bool:
    features = state.grid.features
    return HIGH_GROUND in features(one.at) and HIGH_GROUND not in features(other.at)


def shelter(state: Battle, creature: Combatant) -> tuple[int, int]:
    """The percentages of it that are behind cover, and concealed."""
    cover, concealment = _shelter(state.grid.features(creature.at))
    return max(cover, creature.cover), max(concealment, creature.concealment)


@lru_cache(maxsize=256)
def _shelter(features: tuple[str, ...]) -> list[int]:
    return [
        max((int(each.split()[1]) for each in features if each.startswith(kind)), default=0)
        for kind in ("cover ", "concealment ")
    ]
