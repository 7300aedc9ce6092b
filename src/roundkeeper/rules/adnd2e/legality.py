"""Whether a plan may be declared. Each refusal names its rule and something that would work."""

from roundkeeper.errors import Refused
from roundkeeper.grid.maps import SECRET_DOOR, SHUT_DOORS
from roundkeeper.grid.squares import Square, gap, square_name, toward
from roundkeeper.names import counted, listed
from roundkeeper.rules.adnd.casting import middle_of, turning_level
from roundkeeper.rules.adnd.effects import Spell
from roundkeeper.rules.adnd.formulas import dice_at
from roundkeeper.rules.adnd.scores import ROGUE, SIZES
from roundkeeper.rules.adnd.spells import caster_level
from roundkeeper.rules.adnd2e import (
    areas,
    deeds,
    engaging,
    missiles,
    movement,
    moves,
    phases,
    reach,
    to_hit,
    turning,
    unarmed,
)
from roundkeeper.rules.adnd2e.arms import HALF_RATE_OF_FIRE, UNARMED, arms_named, is_proficient
from roundkeeper.rules.adnd2e.gear import ITEM_TABLE, SPELL_TABLE, item_named, spell_named
from roundkeeper.rules.adnd2e.ground import shelter
from roundkeeper.rules.adnd2e.health import DYING
from roundkeeper.rules.adnd2e.initiative import SURPRISE
from roundkeeper.rules.adnd2e.morale import MORALE_CHECK
from roundkeeper.rules.adnd2e.movement import CHARGE, FULL, HALF, RUN, SPRINT, STEP
from roundkeeper.rules.adnd2e.state import ACTIONLESS, ROUTED, Combatant, Plan, Table2e
from roundkeeper.rules.adnd2e.targets import enemies_by_distance

_PACE_OF = {"move": FULL, "run": RUN, "sprint": SPRINT, "withdraw": HALF, "crawl": STEP}
_AFTER_A_HALF_MOVE = {"attack", "shoot", "guard", "charge", "do", *UNARMED}
_RULE_OF = {"surprised": SURPRISE, "overborne": unarmed.OVERBEAR, "helpless": DYING}
_FASTER = {FULL: "`run`", RUN: "`sprint`", CHARGE: "`close`"}


def check(table: Table2e, creature: Combatant, plan: Plan) -> str:
    """Settle the plan's pace and weapon. Returns a warning if it may come to nothing."""
    if plan.way:
        _check_way(table, creature, plan)
    warning = _check_action(table, creature, plan)
    if plan.afterward:
        check_afterward(table, creature, plan)
    if plan.pace and creature.rider:
        raise Refused(
            f"{creature.name} goes where {creature.rider} does: order the rider", movement.MOUNTED
        )
    if plan.pace and "prone" in creature.conditions and plan.action != "crawl":
        table.refuse(
            to_hit.STANDING_UP, f"{creature.name} is prone: `stand`, or `crawl` one square"
        )
    if not unarmed.grip_allows(table.state, creature, plan):
        can = "`escape`, or strike its holder with a fist or small weapon"
        table.refuse(unarmed.WRESTLE, f"{creature.name} is grappled, and can only {can}")
    return warning


def check_able(table: Table2e, creature: Combatant, plan: Plan) -> None:
    if creature.fallen:
        state = "dead" if "dead" in creature.conditions else "unconscious"
        raise Refused(
            f"{creature.name} is {state}. `gm: clear {creature.name} {state}` changes that", DYING
        )
    for condition in creature.conditions:
        if condition in ACTIONLESS and plan.action != "wait":
            rule = _RULE_OF.get(condition, "2e.round.steps")
            table.refuse(rule, f"{creature.name} is {condition}, and has no action")
        elif condition in ROUTED and plan.action not in (
            *_PACE_OF,
            "flee",
            "wait",
            "stand",
            "escape",
        ):
            table.refuse(MORALE_CHECK, f"{creature.name} is {condition}, and will only get away")


def _path_for(table: Table2e, creature: Combatant, way: list[Square]) -> list[Square]:
    path = movement.route_by(table.state, creature, way)
    if path is None:
        cause = f"{creature.name} has no way to {square_name(way[-1])}"
        raise Refused(f"{cause}. `gm: place` puts a creature anywhere", movement.BLOCKED)
    return path


def _check_way(table: Table2e, creature: Combatant, plan: Plan) -> None:
    state, end = table.state, plan.way[-1]
    path = _path_for(table, creature, plan.way)
    if not path:
        plan.way = []
        return
    if plan.action in _PACE_OF:
        plan.pace = _PACE_OF[plan.action]
    else:
        plan.pace = STEP if len(path) == 1 else HALF
        if plan.pace == HALF and plan.action not in _AFTER_A_HALF_MOVE:
            table.refuse(moves.NO_MOVE, f"{creature.name} can step only one square before that")
    plan.far = movement.affordable(state, creature, path, plan.pace, first_leg=True) < len(path)
    if "toward" in plan.manner:
        return
    _check_distance(table, creature, path, plan.pace)
    for foe in state.foes_seen_by(creature):
        if reach.squares_of(state, foe) & state.grid.bits(end, state.body_of(creature).span):
            table.refuse(
                movement.BLOCKED,
                f"{foe.name} is on {square_name(end)}: `close {foe.name}` goes up to it",
            )
    if plan.action == "withdraw" and (toward(creature.at, 1, end, 1) - creature.facing) % 8 in (
        7,
        0,
        1,
    ):
        table.refuse(
            moves.WITHDRAW,
            f"{square_name(end)} is in front of {creature.name}: a withdrawal goes backward",
        )


def _check_distance(table: Table2e, creature: Combatant, path: list[Square], pace: str) -> None:
    state = table.state
    if movement.affordable(state, creature, path, pace) == len(path):
        return
    spent, worst = movement.costs(state, creature, path)[-1]
    most = (
        1
        if pace == STEP
        else movement.allowance(state, movement.move_rate(state, creature), pace, worst)
    )
    ground = " over that ground" if worst else ""
    needs = f"{square_name(path[-1])} takes {counted(spent, 'square')}"
    limit = f"{needs}, and {creature.name}'s {pace} is {most}{ground}"
    rule = {HALF: moves.HALF_MOVE, STEP: moves.NO_MOVE}.get(pace, movement.FULL_MOVE)
    instead = f", or {_FASTER[pace]}" if pace in _FASTER else ""
    table.refuse(rule, f"{limit}: go less far{instead}")


def check_afterward(table: Table2e, creature: Combatant, plan: Plan) -> None:
    if plan.action == "cast":
        if phases.listed_phase(spell_named(table.state, plan.using)) > phases.SLOW:
            table.refuse(moves.CAST_THEN_MOVE, f"{plan.using} is very slow: no move can follow it")
    elif plan.action not in ("attack", "shoot", "punch", "do"):
        table.refuse(moves.NO_MOVE, "Only an attack or a spell can be followed by a move")
    if plan.pace not in ("", STEP):
        table.refuse(moves.ATTACK_THEN_MOVE, f"{creature.name} can move before or after, not both")
    if plan.afterward and (path := _path_for(table, creature, [*plan.way, plan.afterward])):
        _check_distance(table, creature, path, HALF)


def _check_action(table: Table2e, creature: Combatant, plan: Plan) -> str:
    state, name = table.state, creature.name
    match plan.action:
        case "attack" | "shoot" | "punch" | "wrestle" | "overbear":
            return _check_attack(table, creature, plan)
        case "charge":
            _check_charge(table, creature, plan)
        case "cast" | "use" | "breathe":
            return _check_magic(table, creature, plan, _at_hand(table, creature, plan))
        case "guard" if not any(weapon.is_melee for _, weapon in engaging.arms_for(creature, plan)):
            raise Refused(
                f"{name} needs a melee weapon to guard: `parry` needs none", "2e.action.guard"
            )
        case "cover":
            _check_cover(table, creature, plan)
        case "turn-undead":
            _check_turning(table, creature, plan)
        case "open":
            _check_door(table, creature, plan)
        case "bind" if "dying" not in state.creatures[plan.targets[0]].conditions:
            return f"{plan.targets[0]} is not bleeding now"
        case "bind" | "mount":
            return _reach_warning(table, creature, plan, _is_beside(table, creature, plan))
        case "stand" | "escape":
            if (
                needed := {"stand": "prone", "escape": "grappled"}[plan.action]
            ) not in creature.conditions:
                raise Refused(
                    f"{name} is not {needed}",
                    to_hit.STANDING_UP if needed == "prone" else unarmed.WRESTLE,
                )
    return ""


def _is_beside(table: Table2e, creature: Combatant, plan: Plan) -> bool:
    state, at = table.state, plan.way[-1] if plan.way else creature.at
    others = (state.body_of(state.creatures[name]) for name in plan.targets)
    return any(
        max(gap(at, state.body_of(creature).span, other.at, other.span)) <= 1 for other in others
    )


def _reach_warning(table: Table2e, creature: Combatant, plan: Plan, in_reach: bool) -> str:
    if in_reach or plan.allowed or (plan.pace and not plan.way):
        return ""
    return f"{listed(plan.targets[:3], 'or')} is out of reach: this waits until that changes"


def _check_attack(table: Table2e, creature: Combatant, plan: Plan) -> str:
    state = table.state
    if plan.nearest and not plan.way:
        engaging.engage(state, creature, plan, enemies_by_distance(state, creature))
        in_reach = True
    elif plan.action in UNARMED:
        in_reach = _is_beside(table, creature, plan)
    else:
        in_reach = engaging.choose_weapon(state, creature, plan)
    if plan.action == "shoot":
        _check_shot(table, creature, plan)
    if plan.off_hand:
        _check_two_weapons(table, creature, plan)
    if "backstab" in plan.manner:
        if not creature.level_as(ROGUE) or "bard" in creature.classes:
            table.refuse(
                to_hit.BACKSTAB, f"{creature.name} is no thief: `attack` gets +2 from the rear"
            )
        if not all(state.creatures[name].humanoid for name in plan.targets):
            table.refuse(to_hit.BACKSTAB, "Only a humanoid can be backstabbed")
    return _reach_warning(table, creature, plan, in_reach)


def _check_shot(table: Table2e, creature: Combatant, plan: Plan) -> None:
    arms = arms_named(creature, plan.using)
    if not arms or not arms[0].range:
        raise Refused(
            f"{creature.name} cannot shoot or throw {plan.using or 'anything'}: `attack` strikes",
            "2e.table.weapons",
        )
    if plan.using in creature.unloaded and not plan.allowed:
        if plan.pace not in ("", STEP):
            table.refuse(
                HALF_RATE_OF_FIRE, f"{creature.name}'s {plan.using} needs a no-move round to reload"
            )
        plan.action = "reload"
    elif plan.targets and all(
        shelter(table.state, table.state.creatures[n])[0] == 100 for n in plan.targets
    ):
        table.refuse(
            to_hit.COVER_VALUES, f"{plan.targets[0]} is in full cover: choose another target"
        )


def _check_two_weapons(table: Table2e, creature: Combatant, plan: Plan) -> None:
    main, second = (arms_named(creature, name)[0] for name in (plan.using, plan.off_hand))
    if not (main.is_melee and second.is_melee):
        raise Refused("Both of two weapons must be melee weapons", to_hit.TWO_WEAPONS)
    if 2 in (main.hands, second.hands):
        table.refuse(to_hit.TWO_WEAPONS, "A weapon that takes both hands cannot be one of two")
    if second.name != "dagger" and SIZES.index(second.size) >= SIZES.index(main.size):
        table.refuse(
            to_hit.TWO_WEAPONS,
            f"The second weapon must be a dagger, or smaller than the {main.name}",
        )


def _check_charge(table: Table2e, creature: Combatant, plan: Plan) -> None:
    state = table.state
    arms = [arm for arm in engaging.arms_for(creature, plan) if arm[1].is_melee]
    if plan.using and not arms:
        raise Refused(f"A charge needs a melee weapon, not {plan.using}", movement.FULL_MOVE)
    lances = [arm for arm in arms if arm[1].charge and creature.riding]
    plan.using, plan.pace = next((name for name, _ in lances + arms), ""), CHARGE
    targets = [state.creatures[name] for name in plan.targets]
    path = moves.approach(state, creature, plan, targets, None)
    if path is None:
        raise Refused(f"{creature.name} has no way to {plan.targets[0]}", movement.BLOCKED)
    if not path:
        table.refuse(
            movement.FULL_MOVE, f"{plan.targets[0]} is in {creature.name}'s reach already: `attack`"
        )
        return
    plan.far = bool(plan.way) or movement.affordable(
        state, creature, path, CHARGE, first_leg=True
    ) < len(path)
    _check_distance(table, creature, path, CHARGE)


def _at_hand(table: Table2e, creature: Combatant, plan: Plan) -> Spell:
    state, name = table.state, creature.name
    if plan.action == "breathe" and creature.breath:
        if not creature.breath_left():
            table.refuse("2e.special.breath", f"{name} has no breath left today")
        return creature.breath
    if plan.action == "use":
        if plan.using not in creature.items:
            table.refuse(ITEM_TABLE, f"{name} has no {plan.using}. Items: {listed(creature.items)}")
        return item_named(state, plan.using)
    if plan.using not in creature.spells_left():
        left = listed(dict.fromkeys(creature.spells_left()))
        table.refuse(SPELL_TABLE, f"{name} has no {plan.using} ready. Spells left: {left}")
    return spell_named(state, plan.using)


def _check_magic(table: Table2e, caster: Combatant, plan: Plan, spell: Spell) -> str:
    state = table.state
    if not (plan.at or plan.targets or spell.area or spell.is_all_text):
        if spell.damage or (spell.condition and spell.affects == "enemies"):
            raise Refused(f"Say whom {spell.name} is aimed at, as in `{spell.name} at Orc 1`")
        plan.targets = [caster.name]
    if plan.at and (problem := areas.cannot_aim_at(state, caster, spell, plan.at)) and not plan.way:
        table.refuse(
            reach.RANGES if "reaches" in problem else areas.AREAS, problem[0].upper() + problem[1:]
        )
    if len(plan.targets) > 1 and "spread" in plan.manner and not spell.is_all_text:
        formula = spell.missiles or spell.targets or ("" if spell.area else "1")
        if formula and len(plan.targets) > (
            most := dice_at(formula, caster_level(caster, spell)).highest
        ):
            table.refuse(
                SPELL_TABLE, f"{caster.name}'s {spell.name} takes at most {counted(most, 'target')}"
            )
    targets = [state.creatures[name] for name in plan.targets]
    if spell.area and targets:
        return (
            areas.cannot_aim_at(state, caster, spell, middle_of(targets))
            if not plan.allowed
            else ""
        )
    in_range = (
        not targets
        or bool(plan.way)
        or any(areas.reaches(state, caster, spell, t) for t in targets)
    )
    return _reach_warning(table, caster, plan, in_range)


def _check_cover(table: Table2e, creature: Combatant, plan: Plan) -> None:
    bows = [
        arm for arm in engaging.arms_for(creature, plan) if arm[1].missile in ("bow", "crossbow")
    ]
    if not bows or plan.at is None:
        raise Refused(
            f"{creature.name} needs a bow or crossbow to cover a square", missiles.COVERING
        )
    plan.using, bow = bows[0]
    if not is_proficient(creature, bow):
        table.refuse(missiles.COVERING, f"{creature.name} is not proficient with the {bow.name}")
    if plan.using in creature.unloaded:
        table.refuse(HALF_RATE_OF_FIRE, f"{creature.name} must `reload` first")
    if reach.distance_to(table.state, creature, plan.at) > bow.range[0]:
        table.refuse(
            missiles.COVERING, f"{square_name(plan.at)} is past short range, {bow.range[0]} squares"
        )


def _check_turning(table: Table2e, creature: Combatant, plan: Plan) -> None:
    if turning_level(creature) <= 0:
        table.refuse(turning.TURN_UNDEAD, "Only a priest, or a paladin from level 3, turns undead")
    if creature.has_turned_undead:
        table.refuse(turning.TURN_UNDEAD, f"{creature.name} has turned undead once in this fight")


def _check_door(table: Table2e, creature: Combatant, plan: Plan) -> None:
    door = plan.at or creature.at
    features = set(table.state.grid.features(door))
    # To a player, a secret door is a wall until the GM says otherwise.
    if not features & set(SHUT_DOORS) or (SECRET_DOOR in features and table.seat is not None):
        raise Refused(f"There is no shut door at {square_name(door)}", deeds.DOORS)
    at = plan.way[-1] if plan.way else creature.at
    if max(gap(at, table.state.body_of(creature).span, door, 1)) > 1:
        table.refuse(
            deeds.DOORS, f"{creature.name} is not next to {square_name(door)}: move there first"
        )
