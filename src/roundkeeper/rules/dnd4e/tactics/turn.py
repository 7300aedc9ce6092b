"""One creature's turn."""

from roundkeeper.engine import temperament
from roundkeeper.rules.dnd4e import (
    actions,
    aiming,
    charging,
    defense,
    maneuvers,
    movement,
    readying,
    usage,
)
from roundkeeper.rules.dnd4e.attacks import marker_of
from roundkeeper.rules.dnd4e.powers.model import TURN_ACTIONS, Power
from roundkeeper.rules.dnd4e.space import (
    allies,
    distance,
    distance_from,
    enemies,
    knows_of,
    line_of_effect,
)
from roundkeeper.rules.dnd4e.state import Combatant, Readied, Table, Use
from roundkeeper.rules.dnd4e.tactics import support
from roundkeeper.rules.dnd4e.tactics.footwork import Footwork
from roundkeeper.rules.dnd4e.tactics.worth import heals

_ANYWHERE = 20

IN_WORDS = (
    "A creature goes for whoever has marked it, or else the enemy with the fewest hit points that "
    "it can reach without provoking, and flanks when it can; archers shift clear first; a power "
    "that shifts or teleports serves for either. It lays "
    "areas on the most enemies and fewest friends, keeps daily powers for strong foes or crowds, "
    "heals the badly hurt, takes its second wind at a quarter of its hit points, and spends action "
    "points early. Big creatures overrun, healers exchange powers, and a hurt member of a pack "
    "defends out of turn. Nobody flees, delays, aids, grabs or strikes the dying."
)


def play_turn(table: Table, creature: Combatant) -> None:
    if not creature.able:
        return
    if "dominated" in creature.conditions:
        _turn_on_allies(table, creature)
    else:
        _Turn(table, creature).play()


def _turn_on_allies(table: Table, creature: Combatant) -> None:
    state = table.state
    for ally in sorted(allies(state, creature), key=lambda each: distance(creature, each)):
        for power in aiming.calls_on(creature, "basic"):
            use = aiming.at_best(state, creature, power, ally)
            if use and power.usage == "at-will" and actions.paid_with(state, creature, "standard"):
                support.take(table, use)
                return


class _Turn:
    def __init__(self, table: Table, creature: Combatant) -> None:
        self.table, self.state, self.creature = table, table.state, creature
        self.attacks: list[Power] = []
        self.utilities: list[Power] = []
        for power in creature.powers:
            if power.action in TURN_ACTIONS and not power.by_hand:
                is_attack = power.defense or aiming.first_called(creature, power)
                (self.attacks if is_attack else self.utilities).append(power)
        self.cures = [power for power in self.utilities if heals(power)]

    def has(self, action: str) -> bool:
        return actions.paid_with(self.state, self.creature, action) is not None

    def may_move_first(self) -> bool:
        """Whether it can move and still have its standard action."""
        state, creature = self.state, self.creature
        if "move" not in state.turn.actions or movement.why_stuck(creature):
            return False
        return not actions.one_action_rule(state, creature)

    def foes(self) -> list[Combatant]:
        """Whoever has marked it first; then those who are soonest dropped."""
        creature = self.creature
        foes = [foe for foe in enemies(self.state, creature) if foe.life == "up"]
        if creature.temperament:
            return temperament.preferred(self.state, creature, foes)
        foes.sort(key=lambda foe: 20 if foe.rank == "minion" else foe.hp)
        if "marked" in creature.conditions and (marker := marker_of(self.state, creature)):
            foes.sort(key=lambda foe: foe is not marker)
        return foes

    def play(self) -> None:
        table, state, creature = self.table, self.state, self.creature
        if self.cures:
            support.tend(table, creature, self.cures)
        if "sustained" in creature.held:
            support.sustain(table, creature)
        if creature.conditions:
            self._get_free()
        if not (foes := self.foes()):
            return
        hoarding = bool(self.cures) and support.keeps_its_action_point(state, creature, self.cures)
        if self.utilities and any(distance(creature, foe) <= 5 for foe in foes):
            support.prepare(table, creature, self.utilities, hoarding=hoarding)
        if creature.character and support.needs_second_wind(creature) and self.has("standard"):
            actions.spend(state, creature, "standard")
            defense.second_wind(table, creature)
        if self.has("standard") and not self._fight(foes):
            self._advance(foes)
        if creature.action_points and not hoarding:
            self._action_point()
        for action in sorted({power.action for power in self.attacks} - {"standard"}, reverse=True):
            while self.has(action) and self._attack_from_here(action):
                pass

    def _get_free(self) -> None:
        table, state, creature = self.table, self.state, self.creature
        single = actions.one_action_rule(state, creature)
        in_reach = any(distance(creature, foe) <= creature.reach for foe in self.foes())
        if "grabbed" in creature.conditions and self.has("move") and not (single and in_reach):
            actions.spend(state, creature, "move")
            maneuvers.escape(table, creature, maneuvers.best_escape(state, creature), [])
        if "prone" in creature.conditions and self.has("move") and not (single and in_reach):
            sharing = movement.is_sharing(state, creature)
            room = movement.room_to_stand(state, creature) if sharing else []
            if (room or not sharing) and ("move" in state.turn.actions or not in_reach):
                actions.spend(state, creature, "move")
                foes, span = self.foes(), creature.span
                room.sort(key=lambda at: min((distance_from(at, span, f) for f in foes), default=0))
                movement.stand(table, creature, room[0] if room else None)

    def _usable(self, action: str) -> list[Power]:
        """The best first."""
        state, creature = self.state, self.creature
        powers = [
            p for p in self.attacks if p.action == action and not usage.why_not(state, creature, p)
        ]
        powers.sort(key=lambda power: -power.worth)
        return powers

    def _reach(self, power: Power) -> tuple[int, bool]:
        """How far it strikes, and whether it provokes."""
        span = (aiming.first_called(self.creature, power) or power).range
        return span.reach + (span.size if span.kind != "area wall" else 0), span.kind[0] in "ra"

    def _fight(self, foes: list[Combatant]) -> bool:
        """Take up the best position for its usual attack, then make the best one from there."""
        powers = self._usable("standard")
        usual = next((power for power in powers if power.usage == "at-will"), None)
        if temperament.is_cautious(self.creature):
            usual = next((power for power in powers if self._reach(power)[1]), usual)
        if powers and self.may_move_first():
            reach, provokes = self._reach(usual or powers[0])
            if temperament.holds_back(self.state, self.creature):
                self._keep_distance(foes, reach if provokes else _ANYWHERE)
            elif provokes:
                self._keep_distance(foes, reach)
            else:
                self._engage(foes, reach)
        if not self.creature.able:
            return True
        return self.has("standard") and self._attack_from_here("standard", powers)

    def _engage(self, foes: list[Combatant], reach: int) -> None:
        creature = self.creature
        furthest = max(creature.speed, creature.fly) + reach + 2
        foes = [foe for foe in foes if distance(creature, foe) <= furthest]
        if not foes:
            return
        feet = Footwork(self.table, creature)
        safe = feet.safe()
        # A big creature in good shape wades through the front line for a softer mark.
        wades = feet.ways.overruns and not creature.bloodied and "marked" not in creature.conditions
        for foe in foes:
            places = feet.in_range_of(foe, reach)
            if places & safe:
                flank = feet.flanking(foe) & places if creature.rank != "solo" else 0
                if flank & safe or not (flank and support.slip(self.table, creature, flank)):
                    feet.go(flank & safe or places & safe, foe.at)
                return
            if wades and foe.rank != "minion" and places & feet.bold():
                feet.go(places & feet.bold(), foe.at)
                return
        if not feet.engaged and creature.rank != "minion":
            for foe in foes:
                if places := feet.in_range_of(foe, reach) & feet.bold():
                    feet.go(places, foe.at)
                    return

    def _keep_distance(self, foes: list[Combatant], reach: int) -> None:
        creature = self.creature
        pressed = any(distance(creature, foe) <= 1 for foe in foes)
        if not pressed and any(
            distance(creature, foe) <= reach and line_of_effect(self.state, creature, foe)
            for foe in foes
        ):
            return
        feet = Footwork(self.table, creature)
        clear = feet.safe() & ~feet.beside(foes)
        for foe in foes:
            if places := clear and feet.in_range_of(foe, reach) & clear:
                feet.go(places)
                return
        if pressed:
            in_range = feet.in_range_of(foes[0], reach)
            support.slip(self.table, creature, in_range & ~feet.beside(foes))

    def _attack_from_here(self, action: str, powers: list[Power] | None = None) -> bool:
        powers = self._usable(action) if powers is None else powers
        if use := powers and self._best_use(powers):
            support.take(self.table, use)
        return bool(use)

    def _best_use(self, powers: list[Power]) -> Use | None:
        creature = self.creature
        foes = [(foe, distance(creature, foe)) for foe in self.foes()]
        pressed = sum([away <= 1 and foe.able for foe, away in foes])
        best, best_value = None, 0.0
        for power in powers:
            reach, provokes = self._reach(power)
            reach = max(reach, power.range.long, power.thrown.long if power.thrown else 0)
            many = power.range.size or power.targets.who.count != 1
            if not many and power.worth * 1.01 <= best_value:
                continue
            near = [foe for foe, away in foes if away <= reach]
            use = self._aim(power, near) if near else None
            if use is None:
                continue
            value = self._value(use) / (1 + pressed * provokes)
            if value > best_value:
                best, best_value = use, value
        return best

    def _aim(self, power: Power, near: list[Combatant]) -> Use | None:
        state, creature = self.state, self.creature
        if power.range.size:
            lone = len(near) == 1 and near[0].rank not in ("elite", "solo")
            if lone and power.usage != "at-will" and creature.character:
                return None
            return aiming.at_best(state, creature, power, near[0] if len(near) == 1 else None)
        called = aiming.first_called(creature, power)
        for foe in near:
            if use := aiming.at_best(state, creature, called or power, foe):
                return Use(creature, power, [foe]) if called else use
        return None

    def _value(self, use: Use) -> float:
        """A hero keeps its limited powers for those worth them."""
        creature, power = self.creature, use.power
        value = 0.0
        known = [target for target in use.targets if knows_of(creature, target)]
        for target in known:
            worth = 8 if target.rank == "minion" else min(power.worth, target.hp + 4)
            if target.side != creature.side:
                value += worth * (target.life == "up")
            else:
                value -= 2 * worth if target.life == "up" else 5 * power.worth
        if power.usage == "at-will" or not creature.character:
            return value + power.worth / 100
        if power.usage == "daily":
            strong = any(t.rank in ("elite", "solo") and not t.bloodied for t in known)
            return value if strong or len(known) > 2 or creature.bloodied else value / 4
        return value - 2

    def _advance(self, foes: list[Combatant]) -> None:
        """Nobody could be attacked: charge, or close in and wait for them."""
        table, state, creature = self.table, self.state, self.creature
        if temperament.holds_back(state, creature) and self.has("standard"):
            actions.spend(state, creature, "standard")
            defense.total_defense(table, creature)
            return
        if movement.why_stuck(creature):
            return
        powers = self._usable("standard")
        reach, shoots = self._reach(powers[0]) if powers else (1, False)
        if not shoots and self._charge(foes):
            return
        moved = self.has("move") and Footwork(table, creature).approach(foes, reach)
        if not (moved and self.has("standard")) or movement.why_stuck(creature):
            return
        if self._attack_from_here("standard") or (not shoots and self._charge(foes)):
            return
        coming = [
            foe.name for foe in foes if foe.reach and distance(creature, foe) <= foe.speed + 1
        ]
        if coming and creature.rank != "minion" and not shoots:
            actions.spend(state, creature, "standard")
            readied = Readied("attack", "an enemy moves adjacent", coming, "moves adjacent", True)
            readying.ready(table, creature, readied)
        else:
            Footwork(table, creature).approach(foes, reach)

    def _charge(self, foes: list[Combatant]) -> bool:
        state, creature = self.state, self.creature
        if temperament.is_cautious(creature) or not self.has("standard"):
            return False
        plan = charging.first_wary_plan(state, creature, foes)
        if plan is None or usage.why_not(state, creature, plan.use.power):
            return False
        actions.spend(state, creature, "standard")
        charging.charge(self.table, plan)
        charging.end_actions(state, creature)
        return True

    def _action_point(self) -> None:
        """For a second attack on a worthy foe, or to buy back a far better power."""
        table, state, creature = self.table, self.state, self.creature
        if not creature.able or actions.why_no_action_point(state, creature):
            return
        use = self._best_use(self._usable("standard"))
        if use is None or all(each.rank == "minion" or each.hidden for each in use.targets):
            return
        for power in self.attacks:
            payment = power.name in creature.used and support.payment_for(state, creature, power)
            if payment and power.worth - payment.worth > use.power.worth:
                actions.exchange(table, creature, payment, power)
                return
        actions.spend_action_point(table, creature)
        support.take(table, use)
