"""AD&D 1e as the engine sees it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from roundkeeper.engine.orders.grammar import Clause
from roundkeeper.engine.prompts import Roll
from roundkeeper.engine.rule import GM_RULING
from roundkeeper.engine.ruleset import Ruleset, Timeline
from roundkeeper.rules.adnd import books, gm
from roundkeeper.rules.adnd.creature import LASTING
from roundkeeper.rules.adnd.durations import parse_condition
from roundkeeper.rules.adnd.entry import AdndFile
from roundkeeper.rules.adnd1e import (
    activities,
    conditions,
    declaring,
    entry,
    gear,
    ground,
    health,
    magic,
    magic_tactics,
    melee,
    morale,
    moves,
    pace,
    reach,
    schedule,
    showing,
    tactics,
)
from roundkeeper.rules.adnd1e.arms import arm_names
from roundkeeper.rules.adnd1e.orders import VERBS
from roundkeeper.rules.adnd1e.round import Declare
from roundkeeper.rules.adnd1e.rulings import GM_QUESTIONS
from roundkeeper.rules.adnd1e.state import Battle, Combatant, Table1e
from roundkeeper.rules.adnd1e.surprise import Surprise, rule_surprised


class FirstEdition(Ruleset[Battle, Combatant]):
    id = "1e"
    title = "AD&D 1st edition, segment by segment"
    moment_name = "segment"

    state_type = Battle
    file_type = AdndFile
    entry_type = entry.Entry1e

    options = (
        pace.GRID_PACE,
        schedule.MISSILE_TIMING,
        moves.UNDECLARED_MOVE,
        magic.SPELL_TIMING,
        reach.MELEE_RANGE,
        health.DEATH_BLOW,
    )
    reactions = (melee.FREE_ROUTINE, moves.FOLLOW, conditions.FEIGN)
    questions = (moves.WHERE_TO, schedule.FIRE_IN)
    verbs = VERBS | declaring.AT_ONCE
    gm_verbs = declaring.GM_VERBS
    terrain = ground.TERRAIN
    condition_names = conditions.CONDITIONS
    usual_dice: ClassVar = {"initiative": 6, "surprise": 6, "attack": 20, "save": 20, "morale": 100}
    tactics = tactics.IN_WORDS

    def learn(self, state: Battle, file: AdndFile) -> None:
        gear.WEAPONS.learn(state, file.weapons)
        gear.SPELLS.learn(state, file.spells)
        gear.ITEMS.learn(state, file.items)

    def make(self, state: Battle, written: entry.Entry1e, name: str) -> Combatant:
        return entry.make(state, written, name)

    def settle(self, state: Battle, creature: Combatant, named: Sequence[str]) -> None:
        creature.conditions = dict(parse_condition(words, self.condition_names) for words in named)
        implied = [] if creature.hp_dice else health.plight(state, creature)
        # One who is listed as unconscious, but not as dying, has been bandaged.
        implied = implied[:1] if "unconscious" in creature.conditions else implied
        creature.conditions |= dict.fromkeys(implied, LASTING)

    def may_share(self, one: Combatant, other: Combatant) -> bool:
        return one.fallen or other.fallen

    def carried_over(self, creature: Combatant) -> dict[str, Any]:
        return entry.carried_over(creature)

    def definitions(self, state: Battle) -> dict[str, Any]:
        return books.definitions(state)

    def brief(self, table: Table1e) -> None:
        gm.brief_on_unknowns(table, gear.SPELLS, self.condition_names, "in 5 segments")

    def begin(self, table: Table1e) -> None:
        table.then(Surprise())

    def new_round(self, table: Table1e) -> None:
        table.then(Declare())

    def order(
        self, table: Table1e, creatures: Sequence[Combatant], clauses: Sequence[Clause]
    ) -> None:
        declaring.take_order(table, creatures, clauses)

    def can_fight(self, creature: Combatant) -> bool:
        return morale.can_fight(creature)

    def is_fallen(self, creature: Combatant) -> bool:
        return creature.fallen

    def is_helpless(self, creature: Combatant) -> bool:
        return creature.helpless

    def unplayed(self, state: Battle, creature: Combatant) -> list[str]:
        return magic_tactics.unplayed(state, creature)

    def hurt(self, table: Table1e, creature: Combatant, roll: Roll, words: str) -> None:
        health.hurt(table, creature, roll.total, GM_RULING, cause=words, roll=roll)

    def heal(self, table: Table1e, creature: Combatant, roll: Roll) -> None:
        if "dead" in creature.conditions:
            table.refuse(health.DOWN, f"{creature.name} is dead")
            self.lift(table, creature, "dead")
        health.heal(table, creature, roll, GM_RULING)

    def inflict(self, table: Table1e, creature: Combatant, words: str) -> None:
        if not rule_surprised(table, creature, words):
            condition, rounds = parse_condition(words, self.condition_names)
            conditions.gain(table, creature, condition, GM_RULING, rounds)

    def lift(self, table: Table1e, creature: Combatant, condition: str) -> None:
        if condition in ("dead", "unconscious") and creature.hp <= 0:
            creature.hp = 1
            creature.conditions.pop("dying", None)
        conditions.lose(table, creature, condition, GM_RULING)

    def hit_points_set(self, table: Table1e, creature: Combatant) -> None:
        health.match_hit_points(table, creature, GM_RULING)

    def edited(self, table: Table1e, creature: Combatant) -> None:
        if creature.present:
            ground.stretch_out(table.state, creature)
            moves.find_the_way_again(table.state, creature)
        else:
            conditions.drop_out(table, creature)
            table.state.strike_out(creature)

    def joined(self, table: Table1e, creatures: Sequence[Combatant]) -> str:
        if table.state.playing:
            return "The newcomers first act when orders are next declared"
        return f"The newcomers first act now ({showing.heading(table.state)}): give them orders"

    def conditions(self, creature: Combatant) -> list[str]:
        return list(creature.conditions)

    def sheet(self, state: Battle, creature: Combatant) -> list[str]:
        return showing.sheet(creature)

    def timeline(
        self, state: Battle, known: Sequence[Combatant], open_orders: Sequence[Combatant]
    ) -> Timeline:
        return showing.round_timeline(state, known, open_orders)

    def words(self, creature: Combatant, slot: str) -> list[str]:
        words = {
            "WEAPON": arm_names(creature),
            "SPELL": creature.spells_left(),
            "ITEM": [*creature.items],
            "CATEGORY": [*gm.CATEGORIES],
            "CLASS": [*activities.CLASSES],
            "RULING": [*GM_QUESTIONS],
        }
        if slot == "ANY":
            return [*words["WEAPON"], *words["SPELL"], *words["ITEM"]]
        return words.get(slot, [])


RULESET = FirstEdition()
