"""Attacks of opportunity, and the turning about that can invite them."""

from collections.abc import Iterable
from functools import partial

from roundkeeper.engine.rule import Question, Reaction, rule, ruling
from roundkeeper.rules.adnd2e import reach
from roundkeeper.rules.adnd2e.arms import melee_arms, warrior_level
from roundkeeper.rules.adnd2e.damage import strike
from roundkeeper.rules.adnd2e.state import ROUTED, Battle, Combatant, Table2e
from roundkeeper.rules.adnd2e.to_hit import Blow

TRIGGER = rule(
    "2e.aoo.trigger",
    """One who threatens a creature gets a free melee attack at once (a monster, its whole routine)
    if that creature leaves its threatened squares without withdrawing, turns its rear to it, shoots
    (except at it, in the round it closed), or attacks unarmed while it is armed. Casting does not
    provoke.""",
)
LIMIT = rule(
    "2e.aoo.limit",
    """One attack of opportunity on each enemy in a round; in all, 3 + level/5 for warriors and
    monsters, and 1 + level/5 for others.""",
)
TOO_BUSY = ruling(
    "2e.aoo.busy",
    """One who is casting, parrying, running or routed, or is unarmed and not brawling, makes no
    attack of opportunity. A hidden creature provokes none.""",
)

OPPORTUNITY = Reaction(
    "opportunity-attack",
    "Take an attack of opportunity.",
    "always",
    ("attack of opportunity", "aoo"),
)
UNAWARE = Question("unaware", ("yes", "no"), "For the GM: whether a backstab's victim is unaware.")
TURN_TO_FACE = Reaction("turn-to-face", "Turn toward an enemy who approaches.", "always")

_BUSY = frozenset({"parry", "run", "sprint", "flee"})


def provoke(table: Table2e, creature: Combatant, foes: Iterable[Combatant], by: str) -> None:
    """`by` says what the creature does, such as `moves away`."""
    for foe in foes:
        if creature.fallen or creature.hidden or not creature.present:
            return
        if not has_opportunity(foe, creature):
            continue
        offer = f"{creature.name} {by}. Does {foe.name} take an attack of opportunity?"
        wanted = table.wants(foe, OPPORTUNITY, offer, default=True, tactics=True)
        if wanted and foe.can_act:
            foe.this_round.opportunities.append(creature.name)
            table.interrupt(partial(_free_attack, table, foe, creature, by), TRIGGER)


def has_opportunity(foe: Combatant, creature: Combatant) -> bool:
    if foe.plan.action in _BUSY or foe.this_round.casting or not ROUTED.isdisjoint(foe.conditions):
        return False
    made, as_warrior = foe.this_round.opportunities, warrior_level(foe)
    most = max(3 + as_warrior // 5 if as_warrior else 0, 1 + foe.level // 5)
    return creature.name not in made and len(made) < most


def _free_attack(table: Table2e, foe: Combatant, creature: Combatant, by: str) -> None:
    table.reveal(foe)
    table.tell(
        TRIGGER, f"{creature.name} {by}, and provokes {foe.name}", creature, foe, kind="provoke"
    )
    for weapon in melee_arms(foe):
        if not creature.fallen:
            strike(table, Blow(foe, creature, weapon, ("opportunity",)))


def turn_toward(
    table: Table2e, creature: Combatant, target: Combatant, weapon_reach: reach.Reach | None
) -> None:
    """Turn no more than is needed to strike or shoot it, and if possible not away from a foe."""
    state = table.state
    if _serves(state, creature, target, weapon_reach, creature.facing):
        return
    straight = reach.direction(state, creature, target)
    ways = [way % 8 for way in (straight, straight - 1, straight + 1)]
    ways = [way for way in ways if _serves(state, creature, target, weapon_reach, way)]
    foes = [foe for foe in reach.threateners(state, creature) if not foe.hidden]

    def backs_shown(facing: int) -> int:
        return sum(reach.arc(state, creature, foe, facing) == reach.REAR for foe in foes)

    turn(table, creature, min(ways, key=backs_shown, default=straight))


def _serves(
    state: Battle, one: Combatant, target: Combatant, weapon_reach: reach.Reach | None, facing: int
) -> bool:
    if weapon_reach is None:
        return reach.arc(state, one, target, facing) == reach.FRONT
    squares = reach.within_reach(state, one, weapon_reach, facing)
    return bool(squares & reach.squares_of(state, target))


def turn(table: Table2e, creature: Combatant, facing: int) -> None:
    state = table.state
    newly_behind = [
        foe
        for foe in reach.threateners(state, creature)
        if reach.arc(state, creature, foe, facing) == reach.REAR != reach.arc(state, creature, foe)
    ]
    creature.facing = state.body_of(creature).facing = facing
    provoke(table, creature, newly_behind, "turns its back")


def may_turn_to_meet(table: Table2e, creature: Combatant, comer: Combatant) -> bool:
    if creature.this_round.turned or not creature.can_act or creature.rider or comer.hidden:
        return False
    if "grappled" in creature.conditions:
        return False
    is_free = all(foe is comer for foe in reach.threateners(table.state, creature))
    return is_free and not catches_unaware(table, comer, creature)


def catches_unaware(table: Table2e, thief: Combatant, victim: Combatant) -> bool:
    """For a declared backstab. A GM who gave the order has ruled on it already."""
    manner = thief.plan.manner
    if "backstab" in manner and "unaware" not in manner and victim.name in thief.plan.targets:
        question = f"{thief.name} tries a backstab. Is {victim.name} unaware?"
        if thief.order_is_players and table.choose(None, UNAWARE, question, "yes") == "no":
            manner.remove("backstab")
        manner.append("unaware")
    return "backstab" in manner


def meet(table: Table2e, creature: Combatant, comer: Combatant) -> None:
    """An unthreatened creature may turn, once a round, toward one who has come up."""
    state = table.state
    if reach.arc(state, creature, comer) == reach.FRONT or creature.plan.action == "flee":
        return
    offer = f"{comer.name} comes up. Does {creature.name} turn to face it?"
    if may_turn_to_meet(table, creature, comer) and table.wants(
        creature, TURN_TO_FACE, offer, default=True, tactics=True
    ):
        creature.this_round.turned = True
        creature.facing = state.body_of(creature).facing = reach.direction(state, creature, comer)
        table.tell(
            reach.FACING,
            f"{creature.name} turns to face {comer.name}",
            creature,
            comer,
            kind="face",
        )
