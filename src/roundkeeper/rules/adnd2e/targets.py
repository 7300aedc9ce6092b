"""Whom an action falls on when its moment comes."""

from collections.abc import Callable

from roundkeeper.engine.rule import Question
from roundkeeper.rules.adnd2e import reach
from roundkeeper.rules.adnd2e.state import Combatant, Table2e

TARGET_FALLS = Question(
    "target-falls",
    ("stop", "nearest"),
    "If its target falls first, whether it stops or attacks the nearest enemy that it can.",
)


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
    wanted = [
        each for each in still_wanted(table, creature) if not (plan.nearest and each.helpless)
    ]
    open_to_it = [target for target in wanted if can_hit(target)] or (
        wanted if plan.allowed else []
    )
    if open_to_it:
        return open_to_it[
            creature.this_round.blows % len(open_to_it) if "spread" in plan.manner else 0
        ]
    if wanted and not plan.nearest:
        return None
    # A sleeper is not woken while any other enemy is up.
    foes = state.foes_seen_by(creature)
    others = [foe for foe in [each for each in foes if not each.helpless] or foes if can_hit(foe)]
    if not others:
        return None
    nearest = min(others, key=lambda foe: reach.distance(state, creature, foe))
    if not plan.nearest:
        offer = f"{creature.name}'s target is down. Stop, or attack the nearest, {nearest.name}?"
        if table.choose(creature, TARGET_FALLS, offer, "stop", tactics="nearest") == "stop":
            creature.this_round.stopped = True
            return None
    plan.targets = [nearest.name]
    return nearest
