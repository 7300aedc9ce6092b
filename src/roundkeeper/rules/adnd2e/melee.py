"""Attacking with weapons, teeth and claws: in its phase, at the end of a charge, or on guard."""

from functools import partial

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.rules.adnd2e import phases, reach, timeline
from roundkeeper.rules.adnd2e.arms import arm_names, arms_named, melee_arms, reach_of, wielded
from roundkeeper.rules.adnd2e.damage import strike
from roundkeeper.rules.adnd2e.opportunity import catches_unaware, turn_toward
from roundkeeper.rules.adnd2e.state import RUSHING, Act, Combatant, Table2e
from roundkeeper.rules.adnd2e.targets import next_in_reach, still_wanted
from roundkeeper.rules.adnd2e.to_hit import BACKSTAB, Blow

ON_ARRIVAL = rule("2e.phase.charge", "A charger strikes on arrival, whatever the weapon's phase.")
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


_FLAGS = ("called-shot", "flat", "off-hand")


def attack(table: Table2e, creature: Combatant, act: Act) -> bool:
    if "any-weapon" in creature.plan.manner:
        _take_what_reaches(table, creature)
    return attack_once(table, creature, both_hands=act.first)


def _take_what_reaches(table: Table2e, creature: Combatant) -> None:
    """If no weapon was named, the target may since have come inside the reach of the first."""
    targets = still_wanted(table, creature)
    for name in (creature.plan.using, *arm_names(creature)):
        for weapon in arms_named(creature, name)[:1]:
            reaches = partial(reach.can_reach, table.state, creature, reach_of(creature, weapon))
            if weapon.is_melee and any(map(reaches, targets)):
                creature.plan.using = name
                return


def attack_once(table: Table2e, creature: Combatant, *manner: str, both_hands: bool = True) -> bool:
    """One attack, with every weapon or attack form in it. False if there was nobody to strike."""
    plan = creature.plan
    for flag in _FLAGS:
        if flag in plan.manner:
            manner += (flag,)
    if plan.off_hand:
        manner += ("paired",)
    blows = [(weapon, manner) for weapon in wielded(creature, plan)]
    if plan.off_hand and both_hands:
        blows += [(weapon, (*manner, "off-hand")) for weapon in arms_named(creature, plan.off_hand)]

    struck = False
    for weapon, how in blows:
        weapon_reach = reach_of(creature, weapon)
        target = next_in_reach(table, creature, weapon_reach)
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
    """Only the first blow can surprise."""
    is_behind = reach.arc(table.state, victim, thief) == reach.REAR
    works = is_behind and catches_unaware(table, thief, victim)
    thief.plan.manner = [each for each in thief.plan.manner if each != "backstab"]
    if not is_behind:
        text = f"{thief.name} is not behind {victim.name}: no backstab"
        table.tell(BACKSTAB, text, thief, victim)
    return works


def land_charge(table: Table2e, charger: Combatant) -> None:
    charger.this_round.acted = True
    if not timeline.attacks_in(table.state, charger, charger.plan):
        table.tell(ON_ARRIVAL, f"{charger.name} is too slowed to strike this round", charger)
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
    is_set = can_be_set and comer.plan.action in RUSHING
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
