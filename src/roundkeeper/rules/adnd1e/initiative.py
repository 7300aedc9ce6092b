"""The dice that order a round: HIGH, LOW and TIED, and the segment of each side's slot."""

from functools import lru_cache
from typing import NamedTuple

from roundkeeper.dice import D6
from roundkeeper.engine.events import Note
from roundkeeper.engine.rule import ruling
from roundkeeper.rules.adnd1e.state import HIGH, LAST_SEGMENT, LOW, TIED, Battle, Combatant, Table1e

SLOTS = ruling(
    "1e.init.slots",
    """The higher die is HIGH, with its slot in segment (high die - low die). The other is LOW, in
    segment (10 - low die). Equal dice: both are TIED, and every slot is in segment (10 - die).""",
)
SIDES = ruling(
    "1e.init.sides",
    """With three or more sides, each is every other's enemy and rolls its own d6. A lone top die is
    HIGH, in segment (top die - next die). Every other side is in segment (10 - own die): TIED if it
    shares that die, else LOW. Delaying uses (10 - lowest die). Missile timing, races against spells
    and extra blows treat the two sides concerned as if they were alone.""",
)

BANDS = ("HIGH", "TIED", "LOW", "END")


class Slot(NamedTuple):
    segment: int
    band: int
    die: int
    against: int
    """The best of the other dice."""

    def __str__(self) -> str:
        taken = f"{self.die} - {self.against}" if self.band == HIGH else f"10 - {self.die}"
        dice = f"{self.die} v {self.against}"
        return f"{dice} is {BANDS[self.band]}, with its slot in segment {taken} = {self.segment}"


def slot_among(die: int, others: list[int]) -> Slot:
    best = max(others, default=die)
    if die > best:
        return Slot(die - best, HIGH, die, best)
    is_tied = die in others or not others
    return Slot(LAST_SEGMENT - die, TIED if is_tied else LOW, die, die if is_tied else best)


def slot_of(state: Battle, side: str) -> Slot:
    """A side that came in after the dice were thrown goes with the lowest."""
    return _slot_of(side, tuple(state.initiative.items()))


@lru_cache(maxsize=1024)
def _slot_of(side: str, rolled: tuple[tuple[str, int], ...]) -> Slot:
    dice = dict(rolled)
    others = [die for other, die in rolled if other != side]
    return slot_among(dice.get(side) or min(dice.values(), default=1), others)


def slot_against(state: Battle, side: str, enemy: str) -> Slot:
    """As if these two sides were alone."""
    return slot_among(slot_of(state, side).die, [slot_of(state, enemy).die])


def low_segment(state: Battle) -> int:
    return LAST_SEGMENT - min(state.initiative.values(), default=1)


def roll_initiative(table: Table1e) -> None:
    state = table.state
    present = [creature for creature in state.creatures.values() if creature.present]
    up = {creature.side for creature in present if creature.can_act}
    if len(up) < 2:
        up = {creature.side for creature in present}
    dice = {}
    for side in [side for side in state.sides if side in up]:
        roller = side
        if state.queued:
            members = [creature.name for creature in present if creature.side == side]
            roller = table.roller("initiative", side, [side, *members])
        dice[side] = table.roll(D6, "initiative", roller).total
    state.initiative = dice
    if not table.attended:
        return
    seen = {creature.side for creature in present if not creature.hidden}
    for side in dice:
        slot = slot_of(state, side)
        text = f"Initiative: {side} {slot.die}, {BANDS[slot.band]} in segment {slot.segment}"
        # A side of which nothing has been seen is not given away by its die.
        lurker = None if side in seen else next(c for c in present if c.side == side)
        rule = SIDES if len(seen.intersection(dice) | {side}) > 2 else SLOTS
        table.tell(rule, text, lurker, kind="initiative", detail=str(slot))


def tell_timing(
    table: Table1e, creature: Combatant, text: str, rules: list[str], sorted_by: str
) -> None:
    """Keep the reason for an event's place, for `why`. The timeline shows the place itself."""
    note = Note("timing", text, sorted_by, also=tuple(rules[1:]), quiet=True, rule=rules[0])
    note.actor, note.audience = creature.name, creature.side
    table.emit(note)
