"""Playing one numbered fight, and boiling it down to a row of figures."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from roundkeeper.engine import referee
from roundkeeper.engine.events import Attacked, Damaged, Event, Note, Won
from roundkeeper.engine.orders.order import Waiting
from roundkeeper.engine.prompts import DEFAULT
from roundkeeper.engine.state import State
from roundkeeper.engine.table import Table
from roundkeeper.engine.view import view_for
from roundkeeper.errors import Refused
from roundkeeper.fight import Fight, checkpoint_of
from roundkeeper.saves.history import History
from roundkeeper.saves.store import Head
from roundkeeper.simulation.scenario import Scenario, seed_of


class Fate(Struct, gc=False):
    """What one fight did to one creature."""

    dropped: bool = False
    """It fell to 0 hp, even if it was healed later."""
    died: bool = False
    dealt: int = 0
    taken: int = 0
    spent: tuple[str, ...] = ()


class Losses(Struct, gc=False):
    """What one fight cost one side."""

    wiped: bool
    deaths: int
    dropped: int
    taken: int


class Result(Struct):
    number: int
    winner: str | None = None
    stalemate: bool = False
    rounds: int = 0
    attacks: int = 0
    sides: dict[str, Losses] = {}
    creatures: dict[str, Fate] = {}
    error: str = ""
    """Set, with nothing else, if the fight raised."""


class Cast:
    """Who takes part, as they stand before the first die."""

    def __init__(self, scenario: Scenario) -> None:
        self.rules = rules = scenario.rules
        self.state: State[Any] = scenario.table().state
        self.creatures = [c for c in self.state.on_map() if "dead" not in rules.conditions(c)]
        self.already_down = {c.name for c in self.creatures if rules.is_fallen(c)}
        self.already_spent = {c.name: Counter(c.spent) for c in self.creatures if c.spent}
        self.fighters: dict[str, list[str]] = {}
        """By side, those who must all be down for a wipe. A mount fights for nobody."""
        self.mourned: dict[str, list[str]] = {}
        """By side, those whose fall counts as its loss: its characters, if it has any."""
        for side in self.state.sides:
            members = [c for c in self.creatures if c.side == side]
            if members:
                self.fighters[side] = [c.name for c in members if c.character or rules.can_fight(c)]
                characters = [c for c in members if c.character]
                self.mourned[side] = [c.name for c in characters or members]
        led = (creature.side for creature in self.creatures if creature.character)
        self.party = next(led, next(iter(self.fighters)))

    def result(self, number: int, state: State[Any], events: Sequence[Event]) -> Result:
        rules, now = self.rules, state.creatures
        fates = {creature.name: Fate() for creature in self.creatures}
        result = Result(number, state.winner, not state.over, referee.LAST_ROUND, creatures=fates)
        for event in events:
            if type(event) is Attacked:
                result.attacks += 1
            elif type(event) is Damaged and (victim := fates.get(event.target)):
                victim.taken += event.amount
                victim.dropped |= event.hp is not None and event.hp <= 0
                if dealer := fates.get(event.actor):
                    dealer.dealt += event.amount
            elif type(event) is Won:
                result.rounds = event.round

        wiped = {
            side: bool(names) and all(now[n].present and rules.is_helpless(now[n]) for n in names)
            for side, names in self.fighters.items()
        }
        for name, fate in fates.items():
            creature = now[name]
            if rules.is_fallen(creature):
                fate.dropped = True
                # After a wipe there is nobody to tend the fallen.
                fate.died = wiped[creature.side] or "dead" in rules.conditions(creature)
            fate.dropped |= name in self.already_down
            if before := self.already_spent.get(name):
                fate.spent = tuple((Counter(creature.spent) - before).elements())
            else:
                fate.spent = tuple(creature.spent)
        for side, names in self.mourned.items():
            own = [fates[name] for name in names]
            deaths, dropped = sum(f.died for f in own), sum(f.dropped for f in own)
            result.sides[side] = Losses(wiped[side], deaths, dropped, sum(f.taken for f in own))
        return result


Row = list[Result]
"""One fight's number, played in each of the scenarios."""


def play_batch(scenarios: Sequence[Scenario], seed: int, numbers: range) -> list[Row]:
    casts = [(scenario, Cast(scenario)) for scenario in scenarios]
    return [[_play(scenario, cast, seed, n) for scenario, cast in casts] for n in numbers]


def at_the_table(scenario: Scenario, seed: int) -> Fight:
    """The same fight played to its end with a full record: its log, `why`, undo and a save."""
    table = scenario.seeded(seed)
    head = Head(scenario.ruleset, table.state.title)
    fight = Fight(History.start(head, referee.packed(table), asks=False, auto=True))
    while not fight.finished:
        if scenario.own_tactics:
            for order in _own_orders(scenario, checkpoint_of(fight)[1]):
                fight.order(order)
        if not fight.finished:
            fight.order(DEFAULT)
    return fight


def _play(scenario: Scenario, cast: Cast, seed: int, number: int) -> Result:
    try:
        table = scenario.seeded(seed_of(seed, number))
        if scenario.mid_step or scenario.own_tactics:
            table = _while_attended(scenario, table)
        referee.play_out(table)
        return cast.result(number, table.state, table.events)
    except Exception as error:
        return Result(number, error=f"{type(error).__name__}: {error}")


def _while_attended(scenario: Scenario, table: Table[Any]) -> Table[Any]:
    """Play as the table does for as long as there are answers to honour or orders to give."""
    judge = referee.Referee(scenario.rules, asks=False, auto=True)
    now = judge.advance(referee.packed(table), None)
    events = list(now.events)
    while scenario.own_tactics and not now.state.over and now.state.round <= referee.LAST_ROUND:
        for order in [*_own_orders(scenario, now.checkpoint), DEFAULT]:
            if now.state.over:
                break
            try:
                now = judge.advance(now.checkpoint, referee.Said(order))
            except Refused as refused:
                raise Refused(f"`{order}`: {refused.message}") from None
            events += now.events
    for event in events:
        # At the table a step that raises is skipped. Here that would bend the figures.
        if isinstance(event, Note) and event.kind == "failure":
            raise RuntimeError(event.text)
    table = referee.unpacked(scenario.rules, now.checkpoint)
    table.events = events
    return table


def _own_orders(scenario: Scenario, checkpoint: bytes) -> list[str]:
    """What the user's tactics say for those who would be asked for orders if played by hand."""
    table = referee.unpacked(scenario.rules, checkpoint)
    waiting = table.agenda[-1]
    if not isinstance(waiting, Waiting):
        return []
    table.auto = False
    for creature in table.state.creatures.values():
        creature.tactics = creature.name not in scenario.own_tactics
    prompt = waiting.prompt(table)
    if prompt is None:
        return []
    orders = {
        name: scenario.own_tactics[name](view_for([name], table.rules, table.state, prompt), name)
        for name in prompt.actors
        if name in scenario.own_tactics
    }
    return [f"{name}: {order}" for name, order in orders.items() if order]
