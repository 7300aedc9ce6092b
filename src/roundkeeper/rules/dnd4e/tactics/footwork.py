"""Where to stand."""

from roundkeeper.grid.board import Mask
from roundkeeper.grid.squares import Square
from roundkeeper.grid.strides import StrideFlood, within
from roundkeeper.rules.dnd4e import actions, movement
from roundkeeper.rules.dnd4e.conditions import can_flank
from roundkeeper.rules.dnd4e.flanking import opposite_sides
from roundkeeper.rules.dnd4e.modifiers import speed_of
from roundkeeper.rules.dnd4e.routes import WALKING, Gait, Ways
from roundkeeper.rules.dnd4e.space import allies, burst, distance
from roundkeeper.rules.dnd4e.state import Combatant, Table

_FLYING = Gait(flying=True, when_slowed=2)


class Footwork:
    """The places that one move action could take a creature to. Each set is found when needed."""

    def __init__(self, table: Table, creature: Combatant) -> None:
        state = table.state
        self.table, self.state, self.grid, self.creature = table, state, state.grid, creature
        self.gait = _FLYING if creature.fly >= max(1, creature.speed) else WALKING
        self.ways = ways = Ways(state, creature, self.gait)
        self.here = self.grid.bits(creature.at)
        self.speed = speed_of(state, creature, flying=self.gait.flying)
        self.threatened = ways.threatened(self.speed)
        self.engaged = bool(self.here & self.threatened)
        self._unfit = ways.crowded | ways.hazards | ways.pits
        self._safe: StrideFlood | None = None
        self._bold: StrideFlood | None = None

    def safe(self) -> Mask:
        """Where it can get to without provoking: a shift, if it is engaged."""
        if self._safe is None:
            ways = self.ways
            avoiding = ways.hazards | ways.overruns
            if self.engaged:
                self._safe = ways.flood(1, avoiding=avoiding)
            else:
                self._safe = ways.flood(self.speed, avoiding=avoiding, stopping=self.threatened)
        return self._safe.within() & ~self._unfit

    def bold(self) -> Mask:
        """Where it can get to by taking blows, and by overrunning."""
        if self._bold is None:
            self._bold = self.ways.flood(self.speed, avoiding=self.ways.hazards)
        return self._bold.within() & ~self._unfit

    def in_range_of(self, target: Combatant, reach: int) -> Mask:
        grid, span = self.grid, self.creature.span
        return grid.overlapping(burst(grid, target.at, target.span, reach), span)

    def flanking(self, target: Combatant) -> Mask:
        grid, creature, places = self.grid, self.creature, 0
        for ally in allies(self.state, creature):
            if distance(ally, target) == 1 and can_flank(ally):
                body = grid.bits(ally.at, ally.span)
                for near, far in opposite_sides(grid, target.at, target.span):
                    places |= far if body & near else 0
        return grid.overlapping(places, creature.span)

    def go(self, places: Mask, near: Square | None = None) -> None:
        """Spend a move action on the cheapest of these, safely if it can be done."""
        is_safe = places & self.safe()
        flood = self._safe if is_safe else self._bold
        path = flood.route(is_safe or places, near) if flood else None
        if path:
            shifts = is_safe and self.engaged
            self._walk(path, movement.SHIFTING if shifts else self.gait)

    def approach(self, targets: list[Combatant], reach: int) -> bool:
        """Walk toward whichever is the shortest way off. False if that gets it no nearer."""
        ways, goal = self.ways, 0
        for target in targets:
            goal |= self.in_range_of(target, reach)
        free = goal & ~(self._unfit | ways.overruns)
        path = ways.flood(avoiding=ways.hazards, goal=free).route(free)
        only_pits = ways.hazards & ways.pits
        if path is None and ways.hazards != only_pits:
            # It is better to cross a fire than to stand behind it and be shot.
            path = ways.flood(avoiding=only_pits, goal=free).route(free)
        if path is None:
            # Others are in the way: queue up behind them.
            through = StrideFlood(
                self.grid, self.creature.at, ways.exits, barred=only_pits, goal=goal
            )
            path = through.route(goal) or []
            stop = next((n for n, at in enumerate(path) if self.grid.bits(at) & ways.barred), None)
            path = path[:stop]
        path = ways.as_far_as(path, self.speed)
        while path and self.grid.bits(path[-1]) & (self._unfit | ways.overruns):
            path.pop()
        if path:
            self._walk(path, self.gait)
        return bool(path)

    def beside(self, foes: list[Combatant]) -> Mask:
        places = 0
        for foe in foes:
            places |= within(self.grid, foe.at, foe.span, 1, self.creature.span)
        return places

    def _walk(self, path: list[Square], gait: Gait) -> None:
        actions.spend(self.state, self.creature, "move")
        movement.walk(
            self.table,
            self.creature,
            path,
            gait,
            self.ways if gait.flying == self.gait.flying else None,
        )
