"""Charging."""

from dataclasses import dataclass

from roundkeeper.engine.rule import Modifier, rule
from roundkeeper.grid.squares import Square
from roundkeeper.grid.strides import ring_steps, within
from roundkeeper.rules.dnd4e import aiming, maneuvers, movement, using
from roundkeeper.rules.dnd4e.modifiers import speed_of
from roundkeeper.rules.dnd4e.powers.model import Power
from roundkeeper.rules.dnd4e.routes import Gait, Ways
from roundkeeper.rules.dnd4e.space import clear_between, distance
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Table, Use

CHARGE = rule(
    "4e.charge",
    """A standard action: move up to your speed, each step nearer the target, ending 2 or more
    squares from the start; then make a melee basic attack or a bull rush at +1. Only free actions
    may follow.""",
)
BONUS = Modifier(CHARGE, +1, "charge")
_ON_FOOT = Gait("charges", CHARGE, when_slowed=2)
_ON_THE_WING = Gait("charges", CHARGE, flying=True, when_slowed=2)


@dataclass
class Charge:
    use: Use
    path: list[Square]
    gait: Gait = _ON_FOOT


def plan(
    state: Battle,
    charger: Combatant,
    target: Combatant,
    power: Power | None = None,
    to: Square | None = None,
    *,
    warily: bool = False,
    on_foot: Ways | None = None,
) -> Charge | None:
    """The way to charge, if there is one; `warily`, only if it provokes nobody.

    One who weighs several targets gives `on_foot`, to look at the map only once.
    """
    power = power or aiming.basic_attack(charger)
    if power is None or movement.why_stuck(charger):
        return None
    grid, span, away = state.grid, charger.span, distance(charger, target)
    for gait in (_ON_FOOT, _ON_THE_WING) if charger.fly else (_ON_FOOT,):
        speed = speed_of(state, charger, flying=gait.flying)
        if away > speed + max(1, power.range.reach):
            continue
        ways = on_foot if on_foot and not gait.flying else Ways(state, charger, gait)
        nearer = ring_steps(grid, target.at, target.span, span, range(away, 1, -1), -1)
        ends = within(grid, target.at, target.span, max(1, power.range.reach), span)
        ends &= ~(grid.box(charger.at, 1) | ways.crowded | ways.pits)
        ends = grid.mask(
            at
            for at in grid.squares(ends & (grid.bits(to) if to else ends))
            if clear_between(grid, at, span, target.at, target.span)
        )
        if not ends:
            continue
        clear = ways.hazards | ways.overruns
        choices = ((clear, ways.threatened(speed)), (clear, 0), (ways.hazards, 0))
        for avoiding, stopping in choices[:1] if warily else choices:
            flood = ways.flood(speed, avoiding=avoiding, goal=ends, exits=nearer, stopping=stopping)
            if path := flood.route(ends, target.at):
                return Charge(aimed(charger, power, target), path, gait)
    return None


def first_wary_plan(state: Battle, charger: Combatant, foes: list[Combatant]) -> Charge | None:
    """Against the first of these that it can charge without provoking."""
    power = aiming.basic_attack(charger)
    speed = max(speed_of(state, charger), speed_of(state, charger, flying=True) * bool(charger.fly))
    furthest = speed + max(1, power.range.reach) if power else -1
    near = [foe for foe in foes if distance(charger, foe) <= furthest]
    ways = Ways(state, charger, _ON_FOOT) if near else None
    plans = (plan(state, charger, foe, power, warily=True, on_foot=ways) for foe in near)
    return next(filter(None, plans), None)


def aimed(charger: Combatant, power: Power, target: Combatant) -> Use:
    return Use(charger, power, [target], kinds=("charge",), modifiers=(BONUS,))


def charge(table: Table, charge: Charge) -> None:
    state, use = table.state, charge.use
    charger, target = use.user, use.targets[0]
    arrived = movement.walk(table, charger, charge.path, charge.gait)
    if arrived and charger.able and not aiming.problem_with(state, charger, use.power, target):
        if use.power.name == maneuvers.BULL_RUSH_NAME:
            maneuvers.bull_rush(table, use)
        else:
            using.use_power(table, use)
    elif charger.in_play:
        table.tell(CHARGE, f"{charger.name}'s charge comes to nothing", charger, kind="lost")


def end_actions(state: Battle, charger: Combatant) -> None:
    if state.turn.actor == charger.name:
        state.turn.actions, state.turn.charged = [], True


def allowed(state: Battle, charger: Combatant, target: Combatant, power: Power) -> Charge:
    """A charge that the GM has allowed against the rules: by the shortest way, of any length."""
    ways = Ways(state, charger, _ON_FOOT)
    ends = within(state.grid, target.at, target.span, max(1, power.range.reach), charger.span)
    ends &= ~(ways.crowded | ways.overruns)
    return Charge(aimed(charger, power, target), ways.flood(goal=ends).route(ends) or [])
