"""Opportunity attacks."""

from collections.abc import Sequence

from roundkeeper.engine.rule import Reaction, rule
from roundkeeper.grid.squares import Square
from roundkeeper.rules.dnd4e import aiming, triggers, usage, using
from roundkeeper.rules.dnd4e.routes import OVERRUN, able_foes_near, threat_range
from roundkeeper.rules.dnd4e.space import distance, distance_from, sees
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table, Use

OPPORTUNITY = rule(
    "4e.opportunity",
    """An interrupt, once in each other creature's turn: a melee basic attack on a seen, adjacent
    enemy that steps out of its square or uses a ranged or area power. Shifts, teleports and forced
    movement do not provoke. Only threatening reach extends it.""",
)
REACTION = Reaction("opportunity-attack", "Attack an enemy that provokes.", "always")


class Threats:
    """The enemies who might strike a mover, found once for its whole move."""

    def __init__(self, state: Battle, mover: Combatant, steps: int = 0, *, provokes: bool) -> None:
        self.state, self.mover, self.provokes = state, mover, provokes
        self.foes = able_foes_near(state, mover, steps)
        self.tramples = state.uses(OVERRUN)

    def provoked_by(self, step: Square | None) -> list[Combatant]:
        mover, found = self.mover, []
        for foe in self.foes:
            away = distance(mover, foe)
            if away > 1 and away > threat_range(foe):
                continue
            overrun = self.tramples and foe.size < mover.bulk and away == 1
            overrun = overrun and step is not None and not distance_from(step, mover.span, foe)
            if (self.provokes or overrun) and _could(self.state, foe, mover):
                found.append(foe)
        return sorted(found, key=self.state.place_in_order) if len(found) > 1 else found


def _could(state: Battle, foe: Combatant, mover: Combatant) -> Use | None:
    if foe.policies.get(REACTION.name) == "never" or mover.hidden:
        return None
    if triggers.why_no_reaction(state, foe, opportunity=True) or not sees(state, foe, mover):
        return None
    power = aiming.basic_attack(foe)
    if (
        not power
        or usage.why_not(state, foe, power)
        or aiming.problem_with(state, foe, power, mover)
    ):
        return None
    return Use(foe, power, [mover], kinds=("opportunity",))


def take(table: Table, takers: Sequence[Combatant], mover: Combatant) -> None:
    for foe in takers:
        use = _could(table.state, foe, mover)
        if use is None or mover.life != "up":
            continue
        text, logged = f"{foe.name}: make an opportunity attack on {mover.name}?", len(table.events)
        wanted = table.wants(foe, REACTION, text, default=True, tactics=True)
        if wanted and (len(table.events) == logged or _could(table.state, foe, mover)):
            triggers.pay_opportunity(table.state, foe)
            triggers.nested(table, lambda use=use: using.use_power(table, use))  # type: ignore[misc]


def provoke(table: Table, creature: Combatant) -> None:
    """For a ranged or area power."""
    take(table, Threats(table.state, creature, provokes=True).provoked_by(None), creature)
