"""Pushing, pulling, sliding and teleporting."""

from collections.abc import Sequence

from roundkeeper.engine.events import Moved
from roundkeeper.engine.rule import Question, rule
from roundkeeper.grid.board import Mask
from roundkeeper.grid.squares import Square, parse_square, square_name
from roundkeeper.grid.strides import StrideFlood, ring_steps
from roundkeeper.rules.dnd4e import effects, fields, ground, movement, saves, triggers
from roundkeeper.rules.dnd4e.conditions import RULE_OF
from roundkeeper.rules.dnd4e.powers.model import Force, Power
from roundkeeper.rules.dnd4e.routes import empty_places, pit_places
from roundkeeper.rules.dnd4e.space import burst, distance
from roundkeeper.rules.dnd4e.space import ground as terrain
from roundkeeper.rules.dnd4e.state import Battle, Combatant, Happening, Table, Use

FORCED = rule(
    "4e.forced",
    """Up to N steps, each farther from the source (push), nearer (pull) or any way (slide), into
    empty spaces in its line of effect. Difficult terrain is ignored. Before entering hindering
    terrain the target saves: on a success it falls prone where it is, on a failure it enters, and
    either ends the move.""",
)
TELEPORT = rule(
    "4e.teleport",
    """To a seen, empty space that fits; no path is needed. It breaks grabs; prone stays. A save
    cancels being sent into hindering terrain.""",
)
QUESTION = Question(
    "forced-move", ("straight", "none"), "Where to push, pull or slide a target, unless told `to`."
)

_VERBS = {"push": "is pushed", "pull": "is pulled", "slide": "is slid"}


def forces_anyone(power: Power) -> bool:
    return any(isinstance(clause, Force) for clause in power.hit + power.miss + power.effect)


def hindering(state: Battle, creature: Combatant) -> Mask:
    land = terrain(state)
    pits = pit_places(state, creature.span) if land.pit and not ground.hovers(creature) else 0
    return pits | state.grid.overlapping(land.fire, creature.span)


def force(table: Table, use: Use, clause: Force, target: Combatant) -> None:
    state, grid, source = table.state, table.state.grid, use.user
    if not target.in_play or clause.squares <= 0:
        return
    if "restrained" in target.conditions:
        table.tell(RULE_OF["restrained"], f"{target.name} is restrained, and stays put", target)
        return
    away, squares = distance(source, target), min(clause.squares, grid.width + grid.height)
    exits = grid.exits(target.span, False)
    if clause.kind == "push":
        exits = ring_steps(
            grid, source.at, source.span, target.span, range(away, away + squares), 1
        )
    elif clause.kind == "pull":
        nearer = range(away, max(0, away - squares), -1)
        exits = ring_steps(grid, source.at, source.span, target.span, nearer, -1)
    in_view = grid.overlapping(burst(grid, source.at, source.span, away + squares), target.span)
    barred = grid.everywhere & ~(empty_places(state, target) & in_view)
    flood = StrideFlood(grid, target.at, exits, barred=barred, limit=squares)
    to = _destination(table, use, clause, target, flood)
    if to and (path := flood.route(grid.bits(to))):
        shove(table, source, target, path, clause.kind)


def _destination(
    table: Table, use: Use, clause: Force, target: Combatant, flood: StrideFlood
) -> Square | None:
    state, grid, source = table.state, table.state.grid, use.user
    places = flood.within() & ~flood.layers[0]
    if use.to and grid.bits(use.to) & flood.within():
        return use.to
    if use.to and len(use.targets) == 1 and not table.answers:
        table.refuse(FORCED, f"{target.name} cannot be sent to {square_name(use.to)} by that")
    if not places:
        return None
    hazard = next(grid.squares(places & hindering(state, target)), None)
    answer = table.choose(
        source,
        QUESTION,
        f"{source.name}: {clause.kind} {target.name} up to {clause.squares} where?",
        "straight",
        tactics=square_name(hazard) if hazard and target.side != source.side else None,
        choices=lambda: (*QUESTION.answers, *map(square_name, grid.squares(places))),
    )
    if answer != "straight":
        return None if answer == "none" else parse_square(answer)
    # As far as it will go, and as near as may be to the line through both.
    wider = target.span - source.span
    across = 2 * (target.at[0] - source.at[0]) + wider
    down = 2 * (target.at[1] - source.at[1]) + wider
    onward = -1 if clause.kind == "pull" else 1

    def straying(square: Square) -> tuple[int, int]:
        x, y = square[0] - target.at[0], square[1] - target.at[1]
        return -onward * (x * across + y * down) + 2 * abs(x * down - y * across), abs(x) + abs(y)

    return min(grid.squares(places), key=straying)


def shove(
    table: Table, source: Combatant, target: Combatant, path: Sequence[Square], kind: str
) -> None:
    state, start = table.state, target.at
    happening = Happening((kind,), source, target)
    responses = triggers.set_off_by(state, happening)
    triggers.respond(table, responses, happening, interrupts=True)
    if target.at != start or not target.in_play:
        return
    hazards = hindering(state, target)
    safe = next((n for n, at in enumerate(path) if state.grid.bits(at) & hazards), len(path))
    _slide(table, target, path[:safe], kind)
    if safe < len(path) and target.in_play:
        brink = target.at
        if saves.save(table, target, f"going into {square_name(path[safe])}", FORCED):
            effects.knock_prone(table, target, FORCED)
        else:
            _slide(table, target, path[safe : safe + 1], kind)
            ground.enter(table, target, brink)
    movement.settle(table)
    triggers.react_later(table, responses, happening)


def _slide(table: Table, target: Combatant, path: Sequence[Square], kind: str) -> None:
    if not path:
        return
    table.emit(
        Moved(path[-1], tuple(path), _VERBS[kind], len(path), rule=FORCED, actor=target.name)
    )
    for square in path:
        came_from, target.at = target.at, square
        fields.moved(table, target, came_from)


def teleport_places(state: Battle, source: Combatant, mover: Combatant, squares: int) -> Mask:
    grid, land = state.grid, terrain(state)
    if "blinded" in source.conditions:
        return 0
    unseen = land.heavy_fog | (0 if "darkvision" in source.senses else land.darkness)
    seen = burst(grid, source.at, source.span, min(squares, grid.width + grid.height)) & ~unseen
    near = grid.box(mover.at, squares)
    return empty_places(state, mover) & grid.overlapping(seen, mover.span) & near


def teleport(table: Table, mover: Combatant, to: Square, *, unwilling: bool = False) -> None:
    state, start = table.state, mover.at
    into_harm = state.grid.bits(to) & hindering(state, mover)
    if unwilling and into_harm and saves.save(table, mover, "the teleport", TELEPORT):
        return
    mover.at = to
    table.emit(Moved(to, (to,), "teleports", rule=TELEPORT, actor=mover.name))
    effects.lift(table, mover, "grabbed")
    ground.enter(table, mover, start)
    fields.moved(table, mover, start)
    movement.settle(table)
