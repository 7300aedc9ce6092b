"""Attacking with weapons, teeth and claws: in its phase, at the end of a charge, or on guard."""

from functools import partial

from roundkeeper.engine.rule import Question, rule, ruling
from roundkeeper.rules.adnd.scores import ROGUE
from roundkeeper.rules.adnd2e import phases, reach, timeline
from roundkeeper.rules.adnd2e.arms import arms_named, melee_arms, reach_of, wielded
from roundkeeper.rules.adnd2e.damage import strike
from roundkeeper.rules.adnd2e.opportunity import turn_toward
from roundkeeper.rules.adnd2e.state import Act, Combatant, Table2e
from roundkeeper.rules.adnd2e.targets import next_target
from roundkeeper.rules.adnd2e.to_hit import BACKSTAB, Blow

CHARGE = rule("2e.phase.charge", "A charger strikes on arrival, whatever the weapon's phase.")
GUARD = rule(
    "2e.action.guard",
    """A guard strikes as soon as an enemy enters a square that it threatens, unless out-reached.
    Against a charge the longer reach goes first, then the initiative winner. A guard is set: a
    weapon that can be set does x2 to a charger or runner. If unattacked, it may half-move and
    attack in phase 6.""",
)
GUARD_REST = ruling(
    "2e.action.guard-rest",
    """The guard's strike is its first attack. Any others start in the later of its attack phase and
    the next phase. The shift for being set applies only there, and needs a weapon that can be
    set.""",
)

UNAWARE = Question("unaware", ("yes", "no"), "For the GM: whether a backstab's victim is unaware.")

_FLAGS = ("called-shot", "flat", "off-hand")


def attack(table: Table2e, creature: Combatant, act: Act) -> bool:
    return attack_once(table, creature, both_hands=act.first)


def attack_once(table: Table2e, creature: Combatant, *manner: str, both_hands: bool = True) -> bool:
    """One attack, with every weapon or attack form in it. False if there was nobody to strike."""
    state, plan = table.state, creature.plan
    if plan.manner:
        manner += tuple(flag for flag in _FLAGS if flag in plan.manner)
    manner += ("paired",) if plan.off_hand else ()
    blows = [(weapon, manner) for weapon in wielded(creature, plan)]
    if plan.off_hand and both_hands:
        blows += [(weapon, (*manner, "off-hand")) for weapon in arms_named(creature, plan.off_hand)]

    struck = False
    for weapon, how in blows:
        weapon_reach = reach_of(creature, weapon)
        target = next_target(
            table, creature, partial(reach.can_reach, state, creature, weapon_reach)
        )
        if target is None:
            if creature.this_round.stopped:
                break
            continue
        struck = True
        turn_toward(table, creature, target, weapon_reach)
        if not creature.carries_on:
            break
        if "backstab" in plan.manner and _backstabs(table, creature, target):
            how += ("backstab",)
        creature.this_round.blows += 1
        strike(table, Blow(creature, target, weapon, how))
    return struck


def _backstabs(table: Table2e, thief: Combatant, victim: Combatant) -> bool:
    """Only the first blow can surprise. A GM who gave the order has ruled on it already."""
    thief.plan.manner.remove("backstab")
    if thief.plan.allowed:
        return True
    if reach.arc(table.state, victim, thief) != reach.REAR or not thief.level_as(ROGUE):
        table.tell(
            BACKSTAB, f"{thief.name} is not behind {victim.name}: no backstab", thief, victim
        )
        return False
    question = f"{thief.name} tries a backstab. Is {victim.name} unaware?"
    return not thief.order_is_players or table.choose(None, UNAWARE, question, "yes") == "yes"


def land_charge(table: Table2e, charger: Combatant) -> None:
    charger.this_round.acted = True
    if not timeline.attacks_in(table.state, charger, charger.plan):
        table.tell(CHARGE, f"{charger.name} is too slowed to strike this round", charger)
    elif attack_once(table, charger, "charging"):
        timeline.put_the_rest(table.state, charger)


def strikes_first(table: Table2e, guard: Combatant, comer: Combatant, *, arriving: bool) -> bool:
    """Whether a guard strikes before one who enters its squares. `arriving` is a charge's end."""
    own, others = (reach.melee_reach(each) or (0, 0) for each in (guard, comer))
    if own[1] != others[1] or not arriving:
        return own[1] >= others[1]
    dice = table.state.initiative
    return dice.get(guard.side, 11) < dice.get(comer.side, 11)


def guard_strikes(table: Table2e, guard: Combatant, comer: Combatant) -> None:
    if not guard.this_round.guarding or not guard.can_act or comer.fallen:
        return
    _leave_guard(guard, comer)
    can_be_set = melee_arms(guard)[0].can_be_set
    is_set = can_be_set and comer.plan.action in ("charge", "run", "sprint", "flee")
    if not timeline.attacks_in(table.state, guard, guard.plan):
        return
    table.reveal(guard)
    table.tell(GUARD, f"{guard.name}, on guard, meets {comer.name}", guard, comer, kind="guard")
    if table.attended:
        table.state.played.append((guard.name, table.state.moment or 1, "guard"))
    table.interrupt(lambda: attack_once(table, guard, *(["set"] if is_set else [])), GUARD)
    timeline.put_the_rest(table.state, guard, *([phases.SET] if can_be_set else []))


def guard_is_out_reached(table: Table2e, guard: Combatant, comer: Combatant) -> None:
    """It loses only the early strike: its attacks come in their usual phase."""
    _leave_guard(guard, comer)
    table.tell(GUARD, f"{comer.name} out-reaches {guard.name}'s guard", comer, guard, kind="guard")
    timeline.put_the_rest(table.state, guard, made=0)


def _leave_guard(guard: Combatant, comer: Combatant) -> None:
    guard.this_round.guarding, guard.this_round.acted = False, True
    guard.plan.targets = [comer.name]
