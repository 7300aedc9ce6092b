"""Declarations: who has given one, who may see it, and `same`."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.orders.order import for_each
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.engine.prompts import DEFAULT, Prompt
from roundkeeper.engine.table import Table
from roundkeeper.errors import InputError, Refused
from roundkeeper.names import listed
from roundkeeper.rules.adnd.creature import AdndCreature, C

SAME = "same"
MOST_NAMED = 8


def orders_prompt(heading: str, missing: Sequence[AdndCreature], *closers: str) -> Prompt:
    sizes = Counter(creature.group for creature in missing)
    groups = {
        c.group: c.name if sizes[c.group] == 1 else f"{c.group} x{sizes[c.group]}" for c in missing
    }
    shown = [*groups.values()][:MOST_NAMED] + (["others"] if len(groups) > MOST_NAMED else [])
    waiting = f"no order yet for {listed(shown)}" if missing else "all orders are in"
    return Prompt(
        kind="orders",
        text=f"{heading}: {waiting}. `next` plays it",
        actors=tuple(creature.name for creature in missing),
        choices=(DEFAULT, *closers),
    )


def carry_out(
    table: Table[Any],
    creatures: Sequence[C],
    clauses: Sequence[Clause],
    at_once: Verbs[Any],
    declare: Callable[[Subjects, Sequence[Clause], C], None],
) -> None:
    """One line's declaration, then those of its clauses that are no action."""
    if declared := [clause for clause in clauses if not at_once.spelt(clause.verb.name)]:
        for_each(table, creatures, partial(declare, Subjects(table), declared))
    for clause in clauses:
        if at_once.spelt(clause.verb.name):
            for_each(table, creatures, partial(clause.verb.run, table, clause))


def add_same(verbs: Verbs[Any]) -> None:
    @verbs.add(f"{SAME} [as WORDS]", "Give the same order as last round.", "again")
    def _same(draft: object, clause: Clause) -> None:
        raise InputError("`same` cannot repeat itself")


def spelt_out(
    table: Table[Any], verbs: Verbs[Any], creature: AdndCreature, clauses: Sequence[Clause]
) -> list[Clause]:
    """The clauses, with `same` replaced by those of the creature's last order."""
    if all(clause.verb.name != SAME for clause in clauses):
        return list(clauses)
    if not creature.last_order:
        raise Refused(f"{creature.name} has had no earlier order to repeat")
    added = [clause for clause in clauses if clause.verb.name != SAME]
    return reread(table, verbs, creature.last_order) + added


def reread(table: Table[Any], verbs: Verbs[Any], order: Sequence[tuple[str, str]]) -> list[Clause]:
    splitter = Subjects(table).splitter
    return [splitter.clause(*verbs.begin(f"{verb} {words}")) for verb, words in order]


def record(
    table: Table[Any], rule: str, creature: AdndCreature, clauses: Sequence[Clause], words: str
) -> None:
    """Keep a declaration. A player's leaves no line in the log, which the GM would read."""
    creature.this_order = [(clause.verb.name, clause.text) for clause in clauses]
    creature.order, creature.order_is_players = words, table.seat is not None
    if table.seat is None:
        table.tell(rule, f"{creature.name}: {words}", creature, kind="declared", secret=True)


def forget_order(creature: AdndCreature) -> None:
    if creature.this_order:
        creature.last_order, creature.this_order = creature.this_order, []
    creature.order, creature.order_is_players = "", False
