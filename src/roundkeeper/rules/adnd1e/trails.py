"""Telling a move a stretch at a time: ticks run together until something else happens."""

from roundkeeper.engine.events import Moved
from roundkeeper.grid.squares import square_name
from roundkeeper.rules.adnd1e.state import Combatant, Table1e
from roundkeeper.rules.adnd1e.to_hit import CHARGE


def tell_trail(table: Table1e, mover: Combatant, *, goes_on: bool = False) -> None:
    trail, mover.this_round.trail = mover.this_round.trail, None
    if trail:
        moved = Moved(
            trail.to, tuple(trail.steps), trail.verb, trail.cost, goes_on, rule=trail.rule
        )
        moved.actor = mover.name
        table.emit(moved)
        moved.moment = trail.segment


def tell_halt(table: Table1e, mover: Combatant) -> None:
    """A move ends with no step in this segment: it is told now, so that the log keeps its order."""
    if trail := mover.this_round.trail:
        trail.segment = table.state.moment
        tell_trail(table, mover)


def tell_charge_ended(table: Table1e, charger: Combatant) -> None:
    """Its foe has come to it. Its last steps may have been told only as part of a longer move."""
    if charger.this_round.moved and not charger.this_round.trail:
        text = f"{charger.name}'s charge is met at {square_name(charger.at)}"
        table.tell(CHARGE, text, charger, kind="stopped")
    tell_halt(table, charger)


def break_trails(table: Table1e) -> None:
    """Something is about to happen, so say how far every mover has got."""
    for creature in table.state.creatures.values():
        if creature.this_round.trail:
            tell_trail(table, creature, goes_on=creature.this_round.moving)
