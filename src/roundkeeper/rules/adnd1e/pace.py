"""How far a declared move has got after each segment."""

from functools import lru_cache

from roundkeeper.engine.rule import Option, rule, ruling
from roundkeeper.rules.adnd.distances import FEET_A_SQUARE
from roundkeeper.rules.adnd1e.state import LAST_SEGMENT, Battle, Combatant, Plan

SPEED = rule(
    "1e.move.speed",
    """A creature doing nothing else covers up to its speed in a round, a tenth per segment. Over
    10 ft is always a major action, or part of a charge.""",
    "house rule",
)
PACE = rule(
    "1e.grid.pace",
    """The total of 5-ft squares after segment s, never more than its speed allows. Speed 10: s/5.
    20 or 30: s/2. 60: s. 90: 2s. 120: 3s. Others: speed x s/50, to the nearest square.""",
    "house rule",
)
BALANCE = ruling(
    "1e.grid.balance", "After segment 10 a mover has always covered exactly its speed."
)
CRAWL = rule(
    "1e.move.crawl",
    "Crawling is complex: 10 ft a round at most, never fleeing or charging.",
    "house rule",
)

GRID_PACE = Option(
    "grid-pace",
    ("sheet", "alternate", "even"),
    PACE,
    "`alternate`: a speed of 120 moves 2 squares and then 3, in turn. `even`: every speed is "
    "spread evenly over the ten segments.",
)

CRAWLING_SPEED = 10
_TENTHS_A_SEGMENT = {10: 2, 20: 5, 30: 5, 60: 10, 90: 20, 120: 30}


def speed_of(creature: Combatant, plan: Plan) -> int:
    """In feet a round."""
    if plan.action == "crawl" and "distance" not in plan.excused:
        return min(CRAWLING_SPEED, creature.speed)
    speed = creature.speeds.get(plan.mode, creature.speed)
    if "hasted" in creature.conditions:
        speed *= 2
    return 2 * speed if plan.action == "charge" else speed


def pace(state: Battle, speed: int, segments: int) -> int:
    return paces_at(state, speed)[min(LAST_SEGMENT, segments)] if segments > 0 else 0


def paces_at(state: Battle, speed: int) -> list[int]:
    """The squares covered after 0 to 10 segments."""
    return _paces(speed, state.option(GRID_PACE))


@lru_cache(maxsize=256)
def _paces(speed: int, style: str) -> list[int]:
    cap = speed // FEET_A_SQUARE

    def squares(segment: int) -> int:
        if style == "alternate" and speed == 120:
            return 5 * segment // 2
        if style != "even" and speed in _TENTHS_A_SEGMENT:
            return _TENTHS_A_SEGMENT[speed] * segment // 10
        return (speed * segment + 25) // 50

    return [*(min(cap, squares(segment)) for segment in range(LAST_SEGMENT)), cap]
