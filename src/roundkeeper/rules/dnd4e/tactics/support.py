"""Healing, second wind, and powers that help."""

from roundkeeper.grid.board import Mask
from roundkeeper.rules.dnd4e import actions, aiming, defense, forced, granted, turns, usage, using
from roundkeeper.rules.dnd4e.powers.model import TURN_ACTIONS, Heal, Power, Travel
from roundkeeper.rules.dnd4e.space import allies, distance, enemies
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table, Use
from roundkeeper.rules.dnd4e.tactics.worth import heals, helps_its_user, only_moves


def _cheap_enough(state: Battle, creature: Combatant, power: Power) -> bool:
    if power.action in TURN_ACTIONS:
        return actions.paid_with(state, creature, power.action) is not None
    return power.action == "free" and not power.trigger and not power.by_hand


def take(table: Table, use: Use) -> None:
    if use.power.action in TURN_ACTIONS:
        actions.spend(table.state, use.user, use.power.action)
    using.use_power(table, use)


def _healing(state: Battle, healer: Combatant, power: Power, patient: Combatant) -> Use | None:
    heal = next(clause for clause in power.effect if isinstance(clause, Heal))
    if heal.surge == "spend" and not patient.surges and patient.life != "dying":
        return None
    if power.range.kind == "personal":
        return Use(healer, power, [healer]) if patient is healer else None
    use = aiming.at_best(state, healer, power, patient)
    if use is None or patient not in use.targets:
        return None
    if power.targets.who.kind == "creature":
        use.targets = [patient]
    use.named = [patient]
    return use


def tend(table: Table, creature: Combatant, cures: list[Power]) -> None:
    """Heal whoever is worst off, and buy a spent cure back if somebody is near death."""
    state = table.state
    hurt = [c for c in (creature, *allies(state, creature)) if c.hp * 5 <= c.max_hp * 2]
    hurt.sort(key=lambda each: each.hp / each.max_hp)
    for patient in (each for each in hurt if each.rank != "minion"):
        for power in cures:
            furthest = max(power.range.reach, power.range.long) + 2 * power.range.size
            if distance(creature, patient) > furthest or not _cheap_enough(state, creature, power):
                continue
            use = _healing(state, creature, power, patient)
            urgent = use and usage.is_spent(creature, power) and patient.hp * 4 <= patient.max_hp
            if payment := urgent and payment_for(state, creature, power):
                actions.exchange(table, creature, payment, power)
            if use and not usage.why_not(state, creature, power):
                take(table, use)
                return


def payment_for(state: Battle, creature: Combatant, wanted: Power) -> Power | None:
    """The least that it could give up to regain a power, if it may exchange at all."""
    if not state.uses(actions.POWER_EXCHANGE) or actions.why_no_action_point(state, creature):
        return None
    payments = (p for p in creature.powers if not actions.why_no_exchange(creature, p, wanted))
    return min(payments, key=lambda power: power.worth, default=None)


def keeps_its_action_point(state: Battle, creature: Combatant, cures: list[Power]) -> bool:
    """A healer keeps it, and the power that would pay, to buy a cure back with."""
    return state.uses(actions.POWER_EXCHANGE) and any(
        cure.level
        and (other.usage, other.kind) == (cure.usage, cure.kind)
        and other.level > cure.level
        and not usage.is_spent(creature, other)
        for cure in cures
        for other in creature.powers
    )


def needs_second_wind(creature: Combatant) -> bool:
    return creature.hp * 4 <= creature.max_hp and not defense.why_no_second_wind(creature)


def prepare(table: Table, creature: Combatant, utilities: list[Power], *, hoarding: bool) -> None:
    """With a foe at hand, spend spare minor actions on stances and the like."""
    state = table.state
    for power in utilities:
        if hoarding or not helps_its_user(power) or heals(power):
            continue
        running = any(effect.label == power.name for effect in creature.effects)
        spare = power.action == "minor" and "minor" in state.turn.actions
        spare = spare and creature.able and not actions.one_action_rule(state, creature)
        if spare and not running and not usage.why_not(state, creature, power):
            take(table, Use(creature, power, [creature]))


def _slips(power: Power) -> Travel | None:
    """The move of a power that does no more than take its user somewhere, provoking nothing."""
    move = only_moves(power) if power.action in ("move", "minor") and not power.by_hand else None
    return move if move and (move.kind in ("shift", "teleport") or not move.provokes) else None


def slip(table: Table, creature: Combatant, wanted: Mask) -> bool:
    """Use such a power to get to one of these places, if any will do it."""
    state = table.state
    for power in creature.powers:
        move = _slips(power)
        if not move or usage.why_not(state, creature, power):
            continue
        places = granted.places_for(state, creature, move) & wanted
        places &= ~forced.hindering(state, creature)
        if places and _cheap_enough(state, creature, power):
            to = granted.nearest(state, creature, places)
            take(table, Use(creature, power, [creature], to=to))
            return True
    return False


def unplayed(creature: Combatant) -> list[str]:
    lines = []
    for power in creature.powers:
        lines += [f"{power.name}: {clause}" for clause in power.unread]
        attacks = power.defense or aiming.first_called(creature, power)
        chosen = attacks or heals(power) or (helps_its_user(power) and power.action == "minor")
        chosen = chosen or bool(_slips(power))
        used = chosen if power.action in TURN_ACTIONS else power.trigger or power.action == "trait"
        if not used or power.by_hand:
            lines.append(f"{power.name}: tactics never use it")
    return lines


def _is_idle_zone(state: Battle, owner: Combatant, name: str) -> bool:
    """Whether the power is a zone that nobody is in."""
    zones = [
        f for o, f, effect in state.fields if o is owner and effect.label == name and f.squares
    ]
    standing = [c for c in (*enemies(state, owner), *allies(state, owner), owner) if c.life == "up"]
    taken = state.grid.covered_by(standing)
    return bool(zones) and not any(state.grid.mask(zone.squares) & taken for zone in zones)


def sustain(table: Table, creature: Combatant) -> None:
    for name, effect in turns.sustained_by(creature).items():
        if _is_idle_zone(table.state, creature, name):
            continue
        if effect.sustain != "standard" and actions.paid_with(
            table.state, creature, effect.sustain
        ):
            actions.spend(table.state, creature, effect.sustain)
            turns.sustain(table, creature, name)
