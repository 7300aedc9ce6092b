"""Who is surprised, and for how many segments."""

import re
from collections import Counter

from roundkeeper.dice import D6
from roundkeeper.engine.rule import GM_RULING, rule
from roundkeeper.engine.table import Step
from roundkeeper.names import counted, listed
from roundkeeper.rules.adnd.creature import LASTING
from roundkeeper.rules.adnd1e import tables
from roundkeeper.rules.adnd1e.conditions import gain
from roundkeeper.rules.adnd1e.state import SURPRISE_ROUND, Combatant, Table1e

SURPRISE = rule(
    "1e.surprise.roll",
    """Before round 1 each unwary side rolls d6. On 1-2 (an entry may alter the range) it is idle
    for that many segments. Each surprised creature subtracts its reaction adjustment, to no less
    than 0; a bonus needs light gear, taken to be a speed of 120 ft or more.""",
)

LIGHT_GEAR = 120


class Surprise(Step, tag="1e.surprise"):
    def run(self, table: Table1e) -> None:
        state = table.state
        unwary = [side for side, habits in state.sides.items() if habits.unaware]
        if not unwary:
            return
        state.round = SURPRISE_ROUND
        for side in unwary:
            _roll_surprise(table, side)
        state.surprise_segment = 1
        if not any(creature.idle for creature in state.creatures.values()):
            table.end_round()


def _roll_surprise(table: Table1e, side: str) -> None:
    members = [creature for creature in table.state.on_map() if creature.side == side]
    foes = [creature for creature in table.state.on_map() if creature.side != side]
    if not members:
        return
    # The most alert of a side warns the rest, and the clumsiest gives the rest away.
    chance = min(c.surprised_on for c in members) + min((c.surprises for c in foes), default=2) - 2
    roller = table.roller("surprise", side, [side, *(creature.name for creature in members)])
    die = table.roll(D6, "surprise", roller).total
    text = f"Surprise: {side} {die}, {'surprised' if die <= chance else 'not surprised'}"
    lurker = members[0] if all(creature.hidden for creature in members) else None
    table.tell(SURPRISE, text, lurker, kind="surprise", detail=f"surprised on {chance} or less")
    for creature in members if die <= chance else ():
        reaction = tables.dexterity(creature.dexterity).reaction
        idle = die - (reaction if creature.speed >= LIGHT_GEAR else min(0, reaction))
        if idle > 0 and creature.can_act:
            creature.idle, creature.conditions["surprised"] = idle, LASTING
    for idle in sorted({creature.idle for creature in members} - {0}):
        alike = [creature for creature in members if creature.idle == idle]
        _tell_all(table, alike, f"idle for {counted(idle, 'segment')}")


def rule_surprised(table: Table1e, creature: Combatant, words: str) -> bool:
    """`surprised 2 segments`, from the GM. Once the rounds have begun, it costs the round."""
    found = re.fullmatch(r"(?i)surprised(?:,? (?:for )?([1-9]) segments?)?", words.strip())
    if found and table.state.round == SURPRISE_ROUND:
        creature.idle = int(found[1] or 1)
        news = f"is idle for {counted(creature.idle, 'segment')}"
        gain(table, creature, "surprised", GM_RULING, news=news)
    elif found:
        gain(table, creature, "surprised", GM_RULING, 1)
    return bool(found)


def end_surprise_segment(table: Table1e) -> None:
    state, alert = table.state, []
    state.surprise_segment += 1
    for creature in state.creatures.values():
        if creature.idle:
            creature.idle = creature.idle - 1 if "surprised" in creature.conditions else 0
            if not creature.idle and "surprised" in creature.conditions:
                del creature.conditions["surprised"]
                alert.append(creature)
    _tell_all(table, alert, "no longer surprised")


def _tell_all(table: Table1e, creatures: list[Combatant], news: str) -> None:
    """One line for all who can be seen."""
    seen = [creature for creature in creatures if not creature.hidden]
    for them in filter(None, [seen, *([each] for each in creatures if each.hidden)]):
        text = f"{_in_short(table, them)} {'are' if them[1:] else 'is'} {news}"
        table.tell(SURPRISE, text, None if them[1:] else them[0], kind="condition")


def _in_short(table: Table1e, them: list[Combatant]) -> str:
    """A group that is all there is named once."""
    sizes = Counter(each.group for each in table.state.on_map() if not each.hidden)
    here = Counter(each.group for each in them)
    whole = {group for group, size in here.items() if size == sizes[group] > 1}
    names = (f"{c.group} x{here[c.group]}" if c.group in whole else c.name for c in them)
    return listed(dict.fromkeys(names))
