"""Whom an action falls on when its moment comes."""

from collections.abc import Callable

from roundkeeper.engine.rule import Question
from roundkeeper.rules.adnd2e import reach
from roundkeeper.rules.adnd2e.morale import can_fight
from roundkeeper.rules.adnd2e.state import Battle, Combatant, Table2e

TARGET_FALLS = Question(
    "target-falls",
    ("stop", "nearest"),
    "If its target falls first, whether it stops or attacks the nearest enemy that it can.",
)


def enemies_by_distance(state: Battle, creature: Combatant) -> list[Combatant]:
    """Sleepers, the held and the routed are left alone while any other enemy fights on."""
    foes = state.foes_seen_by(creature)
    fighting = [foe for foe in foes if not foe.conditions or can_fight(foe)]
    return reach.nearest_first(state, creature, fighting or foes)


def still_wanted(table: Table2e, creature: Combatant) -> list[Combatant]:
    """The named targets that are still there. One that had fallen before it was named is kept."""
    plan = creature.plan
    named = (table.state.creatures[name] for name in plan.targets)
    return [
        target
        for target in named
        if target.present
        and not (target.fallen and ("dead" in target.conditions or "finish" not in plan.manner))
    ]


def next_target(
    table: Table2e, creature: Combatant, can_hit: Callable[[Combatant], bool]
) -> Combatant | None:
    """Several named targets take blows in turn; a group's members, one after another."""
    plan, state = creature.plan, table.state
    spares_the_helpless = plan.nearest and "finish" not in plan.manner
    wanted = [t for t in still_wanted(table, creature) if not (spares_the_helpless and t.helpless)]
    if "spread" in plan.manner and wanted:
        turn = creature.this_round.blows % len(wanted)
        wanted = wanted[turn:] + wanted[:turn]
    if target := next(filter(can_hit, wanted), None):
        return target
    if wanted and not plan.nearest:
        return wanted[0] if plan.waives(reach.REACH, "2e.hit.cover-values") else None
    others = (
        f for f in enemies_by_distance(state, creature) if "finish" in plan.manner or not f.helpless
    )
    nearest = next(filter(can_hit, others), None)
    if nearest is None:
        return None
    if not plan.nearest:
        offer = f"{creature.name}'s target is down. Stop, or attack the nearest, {nearest.name}?"
        if table.choose(creature, TARGET_FALLS, offer, "stop", tactics="nearest") == "stop":
            creature.this_round.stopped = True
            return None
    plan.targets = [nearest.name]
    return nearest
