"""The steps of the agenda."""

from collections.abc import Sequence

from roundkeeper.engine.orders.order import Waiting
from roundkeeper.engine.prompts import DEFAULT, Prompt
from roundkeeper.engine.referee import LAST_ROUND
from roundkeeper.engine.table import Step
from roundkeeper.engine.victory import check_victory
from roundkeeper.rules.dnd4e import actions, initiative, turns
from roundkeeper.rules.dnd4e.conditions import disabled_by
from roundkeeper.rules.dnd4e.state import Battle, Table
from roundkeeper.rules.dnd4e.tactics.turn import play_turn


def _finished(state: Battle) -> bool:
    return state.over or state.round > LAST_ROUND


def _go_on(table: Table, step: Step) -> None:
    """An unwatched fight stops after the step that finishes it, and a watched one at the next
    prompt. Those must be the same place."""
    if _finished(table.state):
        step.run(table)
    else:
        table.then(step)


class RollInitiative(Step, tag="4e.initiative"):
    def run(self, table: Table) -> None:
        initiative.begin(table)


class NextTurn(Step, tag="4e.next-turn"):
    def run(self, table: Table) -> None:
        turns.choose_next(table)
        table.then(TakeTurn())
        _go_on(table, StartTurn())


class StartTurn(Step, tag="4e.start-turn"):
    def run(self, table: Table) -> None:
        turns.start_turn(table)
        settle_outcome(table)


class TakeTurn(Waiting, tag="4e.turn"):
    def prompt(self, table: Table) -> Prompt | None:
        state = table.state
        creature = state.creatures.get(state.turn.actor)
        if creature is None:
            return Prompt(kind="orders", text="Nobody is left to take a turn", choices=(DEFAULT,))
        if creature.tactics and not table.auto and not _finished(state):
            by_hand = (c for c in state.creatures.values() if not c.tactics)
            # The `next` that began the fight belongs to the first turn, whoever plays it.
            begun_by_next = any(getattr(order, "text", "") == DEFAULT for order in table.inbox)
            if not begun_by_next and any(each.has_turns for each in by_hand):
                return None
        left = actions.actions_left(state, creature) if creature.able else disabled_by(creature)
        text = f"{creature.name}'s turn: {left}"
        if state.over:
            text = (
                "The fight is over: `SIDE: rest short`, `SIDE: surge` and `party FILE` may follow"
            )
        elif state.turn.questioned:
            text = f"{creature.name}'s turn goes on: {left}; `next` ends it"
        elif table.played_by_tactics(creature) and not state.turn.ordered:
            text += "; `next` lets tactics play it"
        return Prompt(kind="orders", text=text, actors=(creature.name,), choices=(DEFAULT,))

    def close(self, table: Table, word: str) -> None:
        state = table.state
        creature = state.creatures.get(state.turn.actor)
        plays = creature and table.played_by_tactics(creature) and not state.turn.ordered
        table.then(Tactics() if plays and not state.over else EndTurn())

    def closed_by(self, table: Table) -> Sequence[str]:
        return (table.state.turn.actor,)


class Tactics(Step, tag="4e.tactics"):
    def run(self, table: Table) -> None:
        state = table.state
        play_turn(table, state.creatures[state.turn.actor])
        state.turn.ordered = True
        settle_outcome(table)
        table.then(TakeTurn() if state.over else EndTurn())


class EndTurn(Step, tag="4e.end-turn"):
    def run(self, table: Table) -> None:
        turns.end_turn(table)
        settle_outcome(table)
        _go_on(table, NextTurn())


def settle_outcome(table: Table) -> None:
    """Look for a winner, if anybody has fallen or risen since the last look."""
    if table.state.outcome_open:
        table.state.outcome_open = False
        check_victory(table)
