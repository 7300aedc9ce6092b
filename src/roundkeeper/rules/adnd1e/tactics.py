"""What a creature declares when nobody orders it. It goes only by what its side can see."""

from roundkeeper.engine.temperament import holds_back, is_cautious, preferred
from roundkeeper.grid.maps import DOOR
from roundkeeper.grid.squares import square_name
from roundkeeper.rules.adnd.scores import WARRIOR, WIZARD
from roundkeeper.rules.adnd.weapons import ROUTINE
from roundkeeper.rules.adnd1e import activities, magic_tactics, paths, reach
from roundkeeper.rules.adnd1e.arms import arms_named, missile_weapons, usual_melee
from roundkeeper.rules.adnd1e.damage import can_harm
from roundkeeper.rules.adnd1e.deeds import cannot_shift, is_on_its_feet
from roundkeeper.rules.adnd1e.ground import is_hampered, usual_mode
from roundkeeper.rules.adnd1e.missiles import can_shoot
from roundkeeper.rules.adnd1e.pace import speed_of
from roundkeeper.rules.adnd1e.state import SIMPLE, SURPRISE_ROUND, Activity, Battle, Combatant, Plan
from roundkeeper.rules.adnd1e.targets import by_distance
from roundkeeper.rules.adnd1e.walking import straight_at

IN_WORDS = (
    "Creatures charge when they can and close when they cannot, opening doors on the way, and set "
    "a spear against a likely charge. Shooters pick casters first and never shoot into melee. "
    "Nothing is spent on the routed while others fight. "
    "Clerics turn undead, and casters aim areas clear of their friends. Out of melee they give "
    "potions to the dying, bandage them, and drink or cure when badly hurt. They never backstab, "
    "feign or make an undeclared move."
)

ROUNDS_BETWEEN_CHARGES = 10
_CLOSE_ENOUGH_TO_CHARGE = 12
_SPELL_RANGE = 10


def propose(state: Battle, creature: Combatant) -> Plan:
    if creature.casting:
        return Plan("wait")
    foes = state.foes_of(creature)
    near = reach.in_melee_at(state, creature.at, creature.span, foes)
    if creature.conditions and not is_on_its_feet(creature):
        rising = activities.standing_up(creature, in_melee=bool(near))
        if state.round == SURPRISE_ROUND and rising.kind != SIMPLE:
            return Plan("wait")
        plan = _in_melee(state, creature, near) if near and rising.kind == SIMPLE else Plan()
        plan.activities.append(rising)
    elif creature.conditions and creature.routed:
        plan = _get_away(state, creature, near)
    else:
        plan = _fight(state, creature, foes, near) if foes else Plan("wait")
    activities.add_swap(creature, plan)
    if creature.speeds and plan.action in ("move", "charge", "flee"):
        plan.mode = usual_mode(state, creature)
    return plan


def _get_away(state: Battle, creature: Combatant, near: list[Combatant]) -> Plan:
    is_orderly = "withdrawing" in creature.conditions and "turned" not in creature.conditions
    if not (near and is_orderly):
        return Plan("flee")
    plan = Plan("withdraw", manner=["parry"])
    return plan if paths.way_back(state, creature, plan) else Plan("flee")


def _fight(
    state: Battle, creature: Combatant, foes: list[Combatant], near: list[Combatant]
) -> Plan:
    has_the_round = state.round != SURPRISE_ROUND
    # Nothing is spent on those who are running while others still fight.
    foes = [foe for foe in foes if not (foe.conditions and foe.routed)] or foes
    magic = []
    if creature.spells or creature.items or creature.breath:
        magic = magic_tactics.known_magic(state, creature)
        magic = [each for each in magic if has_the_round or each[0] == "cast"]
    if has_the_round and (creature.character or magic):
        plan = magic_tactics.turn_undead(state, creature)
        if plan := plan or (None if near else magic_tactics.tend(state, creature, magic)):
            return plan
    if magic:
        ranked = _ranked(state, creature, foes)
        if plan := magic_tactics.attack_by_magic(
            state, creature, magic, ranked, in_melee=bool(near)
        ):
            return plan
    if not near:
        return _out_of_melee(state, creature, by_distance(creature, foes))
    if creature.temperament and has_the_round and holds_back(state, creature):
        return Plan("withdraw", manner=["parry"])
    return _in_melee(state, creature, near)


def _ranked(state: Battle, creature: Combatant, foes: list[Combatant]) -> list[Combatant]:
    """Casters first, then those who look badly hurt, then the nearest."""
    if creature.temperament:
        return preferred(state, creature, foes)
    if len(foes) == 1:
        return foes
    return sorted(
        foes, key=lambda f: (not _is_a_caster(f), f.hp * 2 > f.max_hp, reach.distance(creature, f))
    )


def _is_a_caster(foe: Combatant) -> bool:
    """By its robes, or because it has been seen to cast."""
    return bool(foe.casting or foe.spells_spent or (foe.classes and foe.level_as(WIZARD)))


def _best_melee(creature: Combatant, foe: Combatant) -> str:
    usual = usual_melee(creature)
    if can_harm(creature, arms_named(creature, usual)[0], foe):
        return usual
    others = [weapon.label for weapon in creature.weapons if weapon.is_melee]
    able = (
        n
        for n in [*others, ROUTINE]
        for w in arms_named(creature, n)[:1]
        if can_harm(creature, w, foe)
    )
    return next(able, usual)


def _in_melee(state: Battle, creature: Combatant, near: list[Combatant]) -> Plan:
    ranked = _ranked(state, creature, near)
    foe = next((each for each in ranked if reach.can_strike(state, creature, each)), None)
    plan = Plan("attack", [(foe or ranked[0]).name], using=_best_melee(creature, foe or ranked[0]))
    if foe is None:
        if finish := _clear_the_way(state, creature):
            return finish
        squares = state.grid.squares(state.grid.box(creature.at, 1))
        openings = (s for s in squares if reach.can_strike(state, creature, ranked[0], s))
        plan.shift = next((s for s in openings if not cannot_shift(state, creature, s)), None)
    elif reach.side_struck(creature, foe) != reach.FRONT:
        plan.face = reach.direction(creature, foe)
    return plan


def _clear_the_way(state: Battle, creature: Combatant) -> Plan | None:
    """With nobody else to strike, it finishes a helpless foe who stands in its way."""
    for other in state.on_map():
        is_in_the_way = other.side != creature.side and other.helpless and not other.fallen
        if is_in_the_way and not other.hidden and reach.within(state, creature, other, 1):
            return Plan(
                "attack", [other.name], using=_best_melee(creature, other), manner=["finish"]
            )
    return None


def _out_of_melee(state: Battle, creature: Combatant, foes: list[Combatant]) -> Plan:
    """`foes` come nearest first."""
    foe, cautious = foes[0], is_cautious(creature)
    is_frail = bool(
        creature.classes and creature.level_as(WIZARD) and not creature.level_as(WARRIOR)
    )
    leads_with_missiles = bool(creature.weapons) and not creature.weapons[0].is_melee
    is_far = reach.distance(creature, foe) > _CLOSE_ENOUGH_TO_CHARGE
    if (leads_with_missiles or is_far or is_frail or cautious) and (
        shot := _shot(state, creature, foes)
    ):
        return shot
    if (is_frail and _has_a_champion(state, creature)) or (
        cautious and holds_back(state, creature)
    ):
        if creature.spells_left() and (nearer := _into_spell_range(state, creature, foe)):
            return nearer
        if reach.sees(state, creature, foe) or reach.distance(creature, foe) <= 6:
            return Plan("wait")
        cautious = True
    spear = next((weapon for weapon in creature.weapons if weapon.can_be_set), None)
    # It sets once, and not again for a while, or two spearmen would wait for each other all day.
    is_due = state.round - creature.set_in > 2 and (not foe.weapons or foe.weapons[0].is_melee)
    if spear and is_due and _may_charge(state, foe, creature):
        return Plan("set", using=spear.label)
    if not cautious and _may_charge(state, creature, foe):
        return Plan("charge", [foe.name], using=_best_melee(creature, foe))
    plan = _advance(state, creature, foes) or _shot(state, creature, foes)
    return plan or _clear_the_way(state, creature) or Plan("wait")


def _into_spell_range(state: Battle, caster: Combatant, foe: Combatant) -> Plan | None:
    too_far = reach.distance(caster, foe) - _SPELL_RANGE
    plan = _advance(state, caster, [foe]) if too_far > 0 else None
    if plan:
        del plan.path[too_far:]
    return plan


def _has_a_champion(state: Battle, mage: Combatant) -> bool:
    friends = (c for c in state.on_map() if c.side == mage.side and c.can_act and not c.routed)
    return any(not friend.level_as(WIZARD) for friend in friends)


def _shot(state: Battle, shooter: Combatant, foes: list[Combatant]) -> Plan | None:
    weapons = missile_weapons(state, shooter)
    for foe in _ranked(state, shooter, foes) if weapons else ():
        for weapon in weapons:
            is_of_use = can_harm(shooter, weapon, foe) and can_shoot(state, shooter, weapon, foe)
            if is_of_use and not reach.melee_foes(state, foe):
                return Plan("shoot", [foe.name], using=weapon.label, manner=["careful"])
    return None


def _may_charge(state: Battle, charger: Combatant, foe: Combatant) -> bool:
    if state.round - charger.charged_in < ROUNDS_BETWEEN_CHARGES or is_hampered(state, charger):
        return False
    plan = Plan("charge", mode=usual_mode(state, charger))
    squares = speed_of(charger, plan) // 5
    if reach.distance(charger, foe) > squares + 2 or not reach.sees(state, charger, foe):
        return False
    return bool(straight_at(state, charger, plan, foe, squares, 0).met)


def _advance(state: Battle, creature: Combatant, foes: list[Combatant]) -> Plan | None:
    """Close with the nearest that it can get to, by way of a door if it has the hands."""
    grid, doors = state.grid, state.grid.having(DOOR) if creature.humanoid else 0
    for foe in foes[:3]:
        plan = Plan("move", [foe.name], mode=usual_mode(state, creature))
        plan.path = paths.plan_path(state, creature, plan, [], any_door=bool(doors)) or []
        for number, square in enumerate(plan.path if doors else ()):
            if shut := grid.bits(square, 1 if "squeeze" in plan.manner else creature.span) & doors:
                door = next(grid.squares(shut))
                if reach.distance_to(creature, door) > 1:
                    del plan.path[number:]
                else:
                    words = f"open the door at {square_name(door)}"
                    plan.activities.append(Activity(words, deed="open", at=door))
                break
        # A path through others ends behind them: it waits its turn in the queue.
        crowd = grid.overlapping(reach.occupied(state, creature, known_only=True), creature.span)
        if queue := [number for number, at in enumerate(plan.path) if grid.bits(at) & crowd]:
            del plan.path[queue[0] :]
            return plan if plan.path else None
        if plan.path:
            return plan
    return None
