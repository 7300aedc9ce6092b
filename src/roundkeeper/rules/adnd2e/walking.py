"""Taking the steps of a path, past the guards and free attacks on the way."""

from collections.abc import Sequence

from roundkeeper.engine.events import Moved
from roundkeeper.grid.board import Mask
from roundkeeper.grid.maps import DOOR, OPEN_DOOR
from roundkeeper.grid.squares import STEPS, Square, square_name
from roundkeeper.rules.adnd2e import melee, movement, reach
from roundkeeper.rules.adnd2e.opportunity import may_turn_to_meet, meet, provoke
from roundkeeper.rules.adnd2e.state import Combatant, Table2e


class Walk:
    """One creature's move in one phase. The log gets a line for each unbroken stretch."""

    def __init__(self, table: Table2e, mover: Combatant, verb: str, rule: str) -> None:
        self.table, self.state, self.mover = table, table.state, mover
        self.verb, self.rule = verb, rule
        self.span = self.state.body_of(mover).span
        self.stretch: list[Square] = []
        self.paid = mover.this_round.moved
        self.late_guards: list[Combatant] = []
        """Those whom a charger beats to the blow."""

    def along(
        self,
        path: Sequence[Square],
        *,
        backward: bool = False,
        careful: bool = False,
        to_strike: bool = False,
    ) -> bool:
        """Whether it got to the end. `careful` provokes nothing; `to_strike` ends a charge."""
        state, mover = self.state, self.mover
        start, trail = mover.at, [mover.at]
        foes = reach.enemies_near(state, mover, path)
        threatened_before = [foe for foe in foes if reach.threatens(state, mover, foe)]
        unseen = [foe for foe in foes if foe.hidden]
        zones = self._zones(foes)
        watched = self._watched(zones, foes)
        costs = movement.costs(state, mover, path)
        for square, (spent, worst) in zip(path, costs, strict=True):
            last = mover.at
            way = STEPS.index((square[0] - last[0], square[1] - last[1]))
            here, there = state.grid.bits(last, self.span), state.grid.bits(square, self.span)
            eventful = (here | there) & watched
            if eventful and self._bumps(unseen, there):
                break
            if eventful and not careful:
                self._leave(zones, here, there, None if backward else way)
                if mover.at != last or not movement.can_move(state, mover):
                    break
            self._step(square, None if backward else way, spent, worst)
            trail.append(square)
            if eventful and any(foe.this_round.guarding for foe in foes):
                self._enter(foes, zones, here, there, arriving=to_strike and len(trail) > len(path))
                zones = self._zones(foes)
                if mover.at != square or not movement.can_move(state, mover):
                    break
        self._back_off(trail)
        self._log()
        if mover.at != start and mover.carries_on:
            self._arrive(foes, threatened_before)
        return bool(path) and mover.at == path[-1]

    def _zones(self, foes: Sequence[Combatant]) -> dict[str, Mask]:
        """The squares that each threatens."""
        zones, crowd = {}, None
        for foe in foes:
            if foe_reach := reach.melee_reach(foe):
                if foe_reach[1] > 1 and crowd is None:
                    crowd = reach.occupied(self.state, but=[self.mover])
                zones[foe.name] = reach.within_reach(self.state, foe, foe_reach, foe.facing, crowd)
        return zones

    def _watched(self, zones: dict[str, Mask], foes: Sequence[Combatant]) -> Mask:
        """The squares in which something may happen to the mover."""
        watched = 0
        for foe in foes:
            watched |= zones.get(foe.name, 0)
            if foe.hidden or foe.this_round.guarding:
                span = self.state.body_of(foe).span
                watched |= self.state.grid.box(foe.at, (reach.melee_reach(foe) or (0, 0))[1], span)
        return watched

    def _leave(self, zones: dict[str, Mask], here: Mask, there: Mask, way: int | None) -> None:
        state, mover = self.state, self.mover
        leaving, behind = [], []
        for foe in (state.creatures[name] for name, zone in zones.items() if zone & here):
            if not zones[foe.name] & there:
                leaving.append(foe)
            elif reach.arc(state, mover, foe, way) == reach.REAR != reach.arc(state, mover, foe):
                behind.append(foe)
        if leaving or behind:
            self._log()
            mover.facing = mover.facing if way is None else way
            provoke(self.table, mover, leaving, "moves away")
            provoke(self.table, mover, behind, "turns its back")

    def _bumps(self, foes: Sequence[Combatant], there: Mask) -> bool:
        """A hidden enemy is not walked round, since the mover does not know of it."""
        if any(reach.squares_of(self.state, foe) & there for foe in foes):
            self._log()
            self.table.tell(movement.BLOCKED, f"Something stops {self.mover.name}", self.mover)
            return True
        return False

    def _step(self, square: Square, way: int | None, spent: int, worst: int) -> None:
        state, mover, so_far = self.state, self.mover, self.mover.this_round
        if doors := state.grid.bits(square, self.span) & state.grid.solid:
            for door in list(state.grid.squares(doors & state.grid.having(DOOR))):
                self._log()
                state.paint(door, (OPEN_DOOR,))
                self.table.tell(
                    "2e.action.door", f"{mover.name} opens the door at {square_name(door)}", mover
                )
        so_far.diagonals += square[0] != mover.at[0] and square[1] != mover.at[1]
        so_far.moved, so_far.worst_ground = spent, worst
        state.relocate(mover, square)
        if way is not None:
            mover.facing = state.body_of(mover).facing = way
        self.stretch.append(square)

    def _enter(
        self,
        foes: Sequence[Combatant],
        zones: dict[str, Mask],
        here: Mask,
        there: Mask,
        *,
        arriving: bool,
    ) -> None:
        table, state, mover = self.table, self.state, self.mover
        for guard in (foe for foe in foes if foe.this_round.guarding and foe.name in zones):
            guard_reach = reach.melee_reach(guard)
            if not state.has_come(guard.plan):
                continue
            if zones[guard.name] & here or mover.hidden or mover.fallen or guard_reach is None:
                continue
            if not zones[guard.name] & there:
                in_reach = reach.can_reach(state, guard, guard_reach, mover)
                if not (in_reach and may_turn_to_meet(table, guard, mover)):
                    continue
                self._log()
                meet(table, guard, mover)
                if not reach.threatens(state, guard, mover):
                    continue
            self._log()
            if melee.strikes_first(table, guard, mover, arriving=arriving):
                melee.guard_strikes(table, guard, mover)
            elif arriving:
                self.late_guards.append(guard)
            else:
                melee.guard_is_out_reached(table, guard, mover)

    def _back_off(self, trail: list[Square]) -> None:
        """It may pass through an ally, but if stopped there it gives way."""
        state, mover = self.state, self.mover
        if mover.fallen or mover.at != trail[-1] or len(trail) == 1:
            return
        taken = reach.occupied(state, but=[mover], hidden_too=True)
        while len(trail) > 1 and state.grid.bits(trail[-1], self.span) & taken:
            trail.pop()
            state.relocate(mover, trail[-1])
            self.stretch.append(trail[-1])

    def _arrive(self, foes: Sequence[Combatant], threatened_before: Sequence[Combatant]) -> None:
        own_reach = reach.melee_reach(self.mover) or reach.ADJACENT
        for foe in foes:
            is_new = not any(foe is other for other in threatened_before)
            if (
                is_new
                and not foe.fallen
                and reach.can_reach(self.state, self.mover, own_reach, foe)
            ):
                self.mover.this_round.closed_with.append(foe.name)
                meet(self.table, foe, self.mover)

    def _log(self) -> None:
        if self.stretch:
            moved = self.mover.this_round.moved
            stretch, cost = tuple(self.stretch), moved - self.paid
            self.table.emit(
                Moved(stretch[-1], stretch, self.verb, cost, rule=self.rule, actor=self.mover.name)
            )
            self.stretch, self.paid = [], moved
