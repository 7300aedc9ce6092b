"""The GM covers parts of the map, and uncovers them as the party goes."""

from collections.abc import Callable
from typing import Any

from roundkeeper.engine import fog
from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.table import Table

COVER_VERBS: Verbs[Callable[[Table[Any], Clause], None]] = Verbs()


@COVER_VERBS.add("cover SQUARES", "Keep squares from the players: `cover J1-R8`, `cover all`.")
@COVER_VERBS.add("uncover SQUARES", "Show the players squares, and whoever stands in them.")
def _cover(table: Table[Any], clause: Clause) -> None:
    state, verb = table.state, clause.verb.name
    named, before = fog.squares_named(state.grid, clause.need()), fog.covered(state)
    fog.set_covered(state, before | named if verb == "cover" else before & ~named)
    table.mind_the_fog()
    table.tell(fog.COVERED, f"The GM {verb}s {clause.rest}", kind="gm", secret=True)
