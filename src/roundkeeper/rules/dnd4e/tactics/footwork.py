"""Where to stand."""

from roundkeeper.grid.board import Mask
from roundkeeper.grid.squares import Square
from roundkeeper.grid.strides import StrideFlood
from roundkeeper.rules.dnd4e import actions, forced, movement
from roundkeeper.rules.dnd4e.conditions import can_flank
from roundkeeper.rules.dnd4e.flanking import across_from
from roundkeeper.rules.dnd4e.modifiers import speed_of
from roundkeeper.rules.dnd4e.routes import WALKING, Gait, Ways
from roundkeeper.rules.dnd4e.space import (
    around,
    distance,
    in_range_of,
    line_of_effect,
    those_within,
)
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table

_FLYING = Gait(flying=True, when_slowed=2)


def flanking_places(state: Battle, creature: Combatant, target: Combatant) -> Mask:
    """Where it would flank with an ally. A solo does not trouble to."""
    grid, places = state.grid, 0
    for ally in those_within(1, target, state.friends[creature.side]):
        if ally is not creature and can_flank(ally) and creature.rank != "solo":
            places |= across_from(grid, ally.at, ally.span, target.at, target.span)
    return places and grid.overlapping(places, creature.span)


def is_well_placed(state: Battle, creature: Combatant, target: Combatant, reach: int) -> bool:
    """Whether it can strike from where it is, on safe ground, and has no flank to look for."""
    if distance(creature, target) > reach or not line_of_effect(state, creature, target):
        return False
    here, flanks = state.grid.bits(creature.at), flanking_places(state, creature, target)
    return not (here & forced.hindering(state, creature)) and bool(here & flanks or not flanks)


class Footwork:
    """The places that one move action could take a creature to. Each set is found when needed."""

    def __init__(self, table: Table, creature: Combatant) -> None:
        state = table.state
        self.table, self.state, self.grid, self.creature = table, state, state.grid, creature
        self.gait = _FLYING if creature.fly >= max(1, creature.speed) else WALKING
        self.ways = ways = Ways(state, creature, self.gait)
        self.here = self.grid.bits(creature.at)
        self.speed = speed_of(state, creature, flying=self.gait.flying)
        self.threatened = ways.threatened()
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
        return in_range_of(self.grid, target.at, target.span, reach, self.creature.span)

    def go(self, places: Mask, near: Square | None = None) -> None:
        """Spend a move action on the cheapest of these, safely if it can be done."""
        if places & self.here:
            return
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
        grid = self.grid
        return grid.overlapping(around(grid, grid.covered_by(foes)), self.creature.span)

    def _walk(self, path: list[Square], gait: Gait) -> None:
        actions.spend(self.state, self.creature, "move")
        ways = self.ways if gait.flying == self.ways.flying else None
        movement.walk(self.table, self.creature, path, gait, ways)
