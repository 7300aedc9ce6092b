"""Auras and zones."""

from collections.abc import Iterator

from roundkeeper.engine.rule import rule
from roundkeeper.grid.board import Mask
from roundkeeper.grid.squares import Square
from roundkeeper.rules.dnd4e import clauses, criteria, effects, triggers
from roundkeeper.rules.dnd4e.powers.model import FieldRule, Lasting, Power
from roundkeeper.rules.dnd4e.space import area_of, squares_of
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Effect, Table, Use

AURA = rule(
    "4e.aura",
    """An aura fills the squares within its size and in line of effect of its owner, who is exempt.
    Where several overlap, only the worst penalty counts, but each deals its damage. It ends if its
    owner drops.""",
)
ZONE = rule(
    "4e.zone",
    """A zone fills fixed squares in line of effect of its origin, and overlaps as auras do. It ends
    with its duration, or its maker's death.""",
)


def rules_on(
    state: Battle, creature: Combatant, when: str
) -> Iterator[tuple[Combatant, Effect, FieldRule, Mask]]:
    """What could apply to a creature, wherever it stands. `when` is empty for `while inside`."""
    for owner, field, effect in state.fields:
        if field.radius and owner is creature:
            continue
        for each in field.rules:
            timely = when in each.when if when else not each.when
            if timely and criteria.Scene(state, owner, creature).fits(each.who, creature):
                yield owner, effect, each, area_of(state, owner, field)


def _strike(
    table: Table, owner: Combatant, effect: Effect, rule_: FieldRule, creature: Combatant
) -> None:
    if not creature.in_play:
        return
    table.tell(effect.rule or AURA, f"{creature.name} is in {effect.label}", creature, kind="field")
    use = Use(owner, Power(name=effect.label), [creature])
    triggers.nested(table, lambda: clauses.apply(table, use, rule_.block, creature))


def at_turn_edge(table: Table, creature: Combatant, edge: str) -> None:
    for owner, effect, each, area in list(rules_on(table.state, creature, edge)):
        if area & squares_of(table.state, creature):
            _strike(table, owner, effect, each, creature)


def crossed(
    state: Battle, creature: Combatant, came_from: Square
) -> list[tuple[Combatant, Effect, FieldRule]]:
    """The rules of those that it has just entered or left."""
    before, now = state.grid.bits(came_from, creature.span), squares_of(state, creature)
    return [
        (owner, effect, each)
        for when, inside, outside in (("enter", now, before), ("leave", before, now))
        for owner, effect, each, area in rules_on(state, creature, when)
        if area & inside and not area & outside
    ]


def moved(table: Table, creature: Combatant, came_from: Square) -> None:
    if table.state.fields:
        for owner, effect, each in crossed(table.state, creature, came_from):
            _strike(table, owner, effect, each, creature)


def settle(table: Table) -> None:
    """Give each creature the standing effects of what it is in, and no others."""
    state = table.state
    if not (state.fields or state.inside_any):
        return
    standing = any(not each.when for _, field, _ in state.fields for each in field.rules)
    if not (standing or state.inside_any):
        return
    state.inside_any = standing
    for creature in state.creatures.values():
        wanted = _standing_effects(state, creature) if creature.in_play else {}
        for held in [effect for effect in creature.effects if effect.ends == "inside"]:
            if not wanted.pop((held.source, held.label), None):
                effects.end(table, creature, held, quietly=True)
        if wanted:
            creature.effects += wanted.values()
            state.changed(creature, [*wanted.values()])


def _standing_effects(state: Battle, creature: Combatant) -> dict[tuple[str, str], Effect]:
    """One for each aura or zone that it is in, by owner and name."""
    found: dict[tuple[str, str], Effect] = {}
    for owner, source, each, area in rules_on(state, creature, ""):
        traits = [t for clause in each.block if isinstance(clause, Lasting) for t in clause.traits]
        traits = [trait for trait in traits if set(trait.words).isdisjoint(creature.immune)]
        if traits and area & squares_of(state, creature):
            empty = Effect((), source.label, owner.name, source.rule or AURA, "inside")
            found.setdefault((owner.name, source.label), empty).traits += tuple(traits)
    return found
