"""Telling a move a stretch at a time: ticks run together until something else happens."""

from roundkeeper.engine.events import Moved
from roundkeeper.rules.adnd1e.state import Combatant, Table1e


def tell_trail(table: Table1e, mover: Combatant, *, goes_on: bool = False) -> None:
    trail, mover.this_round.trail = mover.this_round.trail, None
    if trail:
        moved = Moved(
            trail.to, tuple(trail.steps), trail.verb, trail.cost, goes_on, rule=trail.rule
        )
        moved.actor = mover.name
        table.emit(moved)
        moved.moment = trail.segment


def break_trails(table: Table1e) -> None:
    """Something is about to happen, so say how far every mover has got."""
    for creature in table.state.creatures.values():
        if creature.this_round.trail:
            tell_trail(table, creature, goes_on=creature.this_round.moving)
