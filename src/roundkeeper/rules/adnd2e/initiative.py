"""Surprise, the sides' initiative dice, and the critical event that a tie brings."""

from roundkeeper.dice import D10, D20
from roundkeeper.engine.events import Note
from roundkeeper.engine.rule import rule, ruling
from roundkeeper.engine.state import GM
from roundkeeper.engine.table import Step
from roundkeeper.rules.adnd.scores import row_for
from roundkeeper.rules.adnd2e.conditions import gain
from roundkeeper.rules.adnd2e.morale import shake
from roundkeeper.rules.adnd2e.phases import INITIATIVE
from roundkeeper.rules.adnd2e.state import Combatant, Table2e
from roundkeeper.rules.adnd2e.to_hit import reaction

SURPRISE = rule(
    "2e.surprise",
    """An unaware side rolls 1d10. Each member adds its DEX reaction, and is surprised on 3 or less.
    The rest get a free round, in which the surprised have no action, attack of opportunity or DEX
    bonus to AC.""",
)
TIE = rule("2e.init.tie", "On a tie, reroll until the dice differ, then roll a critical event.")
DETAIL = ruling(
    "2e.init.detail",
    """Only the final dice shift phases. Allies act in the order listed. A critical event is
    announced for the GM to apply, as most need judgement.""",
)
EVENT_TABLE = rule(
    "2e.table.events",
    """Critical events, d20: 1-2 armour trouble; 3-4 scenery breaks; 5 fight drifts; 6 two foes
    grapple; 7 item damaged; 8 item dropped; 9-11 knocked down; 12 lucky break; 13 lucky opening;
    14-15 mount trouble; 16 reinforcements; 17 retreat; 18 slip; 19-20 weapon trouble.""",
)

EVENTS = {
    **{1: "armour trouble", 3: "scenery breaks", 5: "fight drifts", 6: "two foes grapple"},
    **{7: "item damaged", 8: "item dropped", 9: "knocked down", 12: "lucky break"},
    **{13: "lucky opening", 14: "mount trouble", 16: "reinforcements", 17: "retreat"},
    **{18: "slip", 19: "weapon trouble"},
}
_SHIFTS = {1: ", a phase earlier", 10: ", a phase later"}


class Surprise(Step, tag="2e.surprise"):
    def run(self, table: Table2e) -> None:
        for side, members in _sides_present(table).items():
            if not table.state.sides[side].unaware:
                continue
            die = _roll(table, side, members, "surprise")
            _announce(table, SURPRISE, "surprise", f"Surprise: {side} {die}", members)
            for member in members:
                if die + reaction(member) <= 3 and not member.helpless:
                    gain(table, member, "surprised", SURPRISE, 1, "is surprised")
                    shake(table.state, side, "surprise")


def roll_initiative(table: Table2e) -> dict[str, int]:
    sides = _sides_present(table)
    dice = {side: _roll(table, side, members, "initiative") for side, members in sides.items()}
    was_tied = unseen = False
    while len(set(dice.values())) < len(dice):
        tied = [side for side, die in dice.items() if [*dice.values()].count(die) > 1]
        was_tied = True
        # A tie with a side that nobody has seen would give it away.
        unseen = any(all(member.hidden for member in sides[side]) for side in tied)
        text = f"Initiative is tied on {dice[tied[0]]}, and rolled again"
        table.tell(TIE, text, kind="tie", secret=unseen)
        dice |= {side: _roll(table, side, sides[side], "initiative") for side in tied}
    for side in sorted(dice, key=dice.__getitem__):
        text = f"Initiative: {side} {dice[side]}{_SHIFTS.get(dice[side], '')}"
        _announce(table, INITIATIVE, "initiative", text, sides[side])
    if was_tied:
        die = table.roll(
            D20, "effect", table.roller("effect", GM, [GM, *sides]), "the critical event"
        ).total
        text = f"Critical event, for the GM to apply: {row_for(EVENTS, die)} (d20 {die})"
        table.tell(EVENT_TABLE, text, kind="critical-event", secret=unseen)
    return dice


def _sides_present(table: Table2e) -> dict[str, list[Combatant]]:
    sides: dict[str, list[Combatant]] = {side: [] for side in table.state.sides}
    for creature in table.state.on_map():
        sides[creature.side].append(creature)
    return {side: members for side, members in sides.items() if members}


def _roll(table: Table2e, side: str, members: list[Combatant], purpose: str) -> int:
    """Any member may throw the side's die."""
    if table.state.queued:
        others = [name for each in members for name in (each.name, each.group)]
        side = table.roller(purpose, side, [side, *others])
    return table.roll(D10, purpose, side).total


def _announce(table: Table2e, rule: str, kind: str, text: str, members: list[Combatant]) -> None:
    unseen = members[0].hidden and all(member.hidden for member in members)
    table.emit(Note(kind, text, rule=rule, audience=members[0].side if unseen else None))
