"""The GM's edits to creatures, rolls and the map. Each is logged and can be undone."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import structs

from roundkeeper.dice import parse_dice
from roundkeeper.engine import fog, muster
from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.engine.placing import Floor, square_on
from roundkeeper.engine.prompts import Roll
from roundkeeper.engine.rule import GM_RULING
from roundkeeper.engine.state import GM, Creature, OneOff
from roundkeeper.engine.table import Table
from roundkeeper.errors import InputError
from roundkeeper.grid.maps import COMMON_FEATURES, DOOR, OPEN_DOOR, SHUT_DOORS
from roundkeeper.grid.squares import COMPASS, STEPS, Square, parse_direction, square_name
from roundkeeper.names import fold, listed, pick, whole_number
from roundkeeper.reading.document import Node, parse_yaml
from roundkeeper.reading.schema import key_named, read

GM_VERBS: Verbs[Callable[[Table[Any], Clause], None]] = Verbs()

ADJUSTABLE = ("attack", "damage", "save", "check", "morale")
_OWN_ORDERS = {"at": "place", "facing": "face", "hidden": "hide", "conditions": "condition"}
_AMOUNT = re.compile(r"((?:[\d(]|d[\d%]).*?)(?: ([^\W\d]{2}.*))?", re.IGNORECASE)


def whom(table: Table[Any], clause: Clause) -> tuple[list[Any], str]:
    """The creatures that an edit begins with, and the words after them, which must be there."""
    creatures, rest = Subjects(table, absent_too=True).leading(clause.need())
    if not rest:
        raise InputError(f"{listed(c.name for c in creatures)}, and then? {clause.misused()}")
    return creatures, rest


def _amount(table: Table[Any], clause: Clause, purpose: str) -> tuple[list[Any], Roll, str]:
    creatures, rest = whom(table, clause)
    found = _AMOUNT.fullmatch(rest.removeprefix("for "))
    if not found:
        raise clause.misused()
    roll = table.roll(parse_dice(found[1]), purpose, GM)
    return creatures, structs.replace(roll, total=max(0, roll.total)), found[2] or ""


@GM_VERBS.add("damage CREATURE AMOUNT", "Deal damage: a number or dice.", "hurt")
def _damage(table: Table[Any], clause: Clause) -> None:
    creatures, roll, words = _amount(table, clause, "damage")
    for creature in creatures:
        table.rules.hurt(table, creature, roll, words)


@GM_VERBS.add("heal CREATURE AMOUNT", "Restore hit points: a number or dice.")
def _heal(table: Table[Any], clause: Clause) -> None:
    creatures, roll, words = _amount(table, clause, "effect")
    if fold(words) not in ("", "hp"):
        raise clause.misused()
    for creature in creatures:
        table.rules.heal(table, creature, roll)


@GM_VERBS.add(
    "condition CREATURE CONDITION",
    "Give a condition, with its duration if it has one: `condition Orc 1 stunned 2 rounds`.",
    "inflict",
)
def _condition(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    for creature in creatures:
        table.rules.inflict(table, creature, words)


@GM_VERBS.add("kill CREATURE", "Kill creatures outright.", "slay")
def _kill(table: Table[Any], clause: Clause) -> None:
    for creature in Subjects(table).named(clause.need()):
        table.rules.inflict(table, creature, "dead")


@GM_VERBS.add("clear CREATURE CONDITION", "End a condition, even `dead`.", "cure")
def _clear(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    had = [name for creature in creatures for name in table.rules.conditions(creature)]
    condition = pick(words, had, "condition")
    for creature in creatures:
        if condition in table.rules.conditions(creature):
            table.rules.lift(table, creature, condition)


@GM_VERBS.add("place CREATURE SQUARE", "Put a creature on a square. It provokes nothing.", "move")
def _place(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    at = square_on(table.state.grid, re.sub(r"(?i)^(at|to|on) ", "", words))
    for creature in creatures:
        body = _body(table, creature)
        floor = Floor(table.rules, table.state, without=[creature])
        if len(creatures) > 1:
            _put(table, creature, floor.free_near(body, at))
            continue
        if problem := floor.problem(body, at):
            if not floor.grid.holds(at, body.span):
                raise InputError(problem)
            table.refuse(GM_RULING, problem)
        _put(table, creature, at)


@GM_VERBS.add("push CREATURE NUMBER DIRECTION", "Push a creature until something stops it.")
def _push(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    distance, _, direction = words.partition(" ")
    squares, way = whole_number(distance, 1, 200), parse_direction(direction)
    grid = table.state.grid
    for creature in creatures:
        body, at = _body(table, creature), creature.at
        floor = Floor(table.rules, table.state, without=[creature])
        for _ in range(squares):
            ahead = (at[0] + STEPS[way][0], at[1] + STEPS[way][1])
            if not grid.exits(body.span, False)[way] & grid.bits(at) or floor.problem(body, ahead):
                break
            at = ahead
        _put(table, creature, at)


def _body(table: Table[Any], creature: Creature) -> Any:
    return table.state.creatures[creature.riding or creature.name]


def _put(table: Table[Any], creature: Creature, at: Square) -> None:
    table.state.relocate(creature, at)
    table.tell(GM_RULING, f"The GM puts {creature.name} on {square_name(at)}", creature, kind="gm")
    table.rules.edited(table, creature)


@GM_VERBS.add("face CREATURE DIRECTION", "Turn a creature.")
def _face(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    for creature in creatures:
        creature.facing = parse_direction(words)
        text = f"{creature.name} faces {COMPASS[creature.facing]}"
        table.tell(GM_RULING, text, creature, kind="gm")


@GM_VERBS.add("hide CREATURE", "Hide creatures from the other sides.")
def _hide(table: Table[Any], clause: Clause) -> None:
    for creature in Subjects(table, absent_too=True).named(clause.need()):
        creature.hidden, creature.shrouded = True, False
        table.tell(GM_RULING, f"{creature.name} is hidden", creature, kind="gm")


@GM_VERBS.add("reveal CREATURE", "Reveal hidden creatures.")
def _reveal(table: Table[Any], clause: Clause) -> None:
    hidden = [c for c in Subjects(table, absent_too=True).named(clause.need()) if c.hidden]
    if not hidden:
        raise InputError(f"{clause.rest} is not hidden")
    for creature in hidden:
        table.reveal(creature)


@GM_VERBS.add(
    "set CREATURE KEY VALUE",
    """Change any key of a creature's entry in the encounter file, or its `side`:
    `set Orc 1 ac 4`, `set Osk spells [sleep, haste]`. What follows from the key changes too.""",
)
def _set(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    typed, _, value = re.sub(r"^([^ :=]+) ?[:=]? ?", r"\1 ", words).partition(" ")
    if not value:
        raise clause.misused()
    key = "side" if fold(typed) == "side" else key_named(typed, table.rules.entry_type)
    if key in _OWN_ORDERS or key in ("name", "count", "wave", "tactics", "real-dice"):
        instead = f": use `gm: {_OWN_ORDERS[key]}`" if key in _OWN_ORDERS else ""
        raise InputError(f"{key} cannot be set this way{instead}")
    for creature in creatures:
        if key == "side":
            creature.side = pick(value, table.state.sides, "side")
        else:
            _rewrite(table, creature, key, value)
        text = f"The GM sets {creature.name}'s {key} to {value}"
        table.tell(GM_RULING, text, creature, kind="gm", secret=True)
        if key == "hp":
            table.rules.hit_points_set(table, creature)
        table.rules.edited(table, creature)


def _rewrite(table: Table[Any], creature: Creature, key: str, value: str) -> None:
    """Build the creature with and without the change, and carry over whatever differs."""
    rules, state = table.rules, table.state
    if key == "hp" and re.fullmatch(r"-?\d+", value):
        value = f"{value}/{max(creature.max_hp, whole_number(value))}"
    entry = muster.current_entry(rules, creature)
    changed = entry | {key: parse_yaml(value).plain()}
    before, after = (
        muster.build(rules, state, read(Node.of(each), rules.entry_type), creature.name)
        for each in (entry, changed)
    )
    muster.roll_hit_points(state, [after])
    for field in after.__struct_fields__:
        if getattr(before, field) != getattr(after, field):
            setattr(creature, field, getattr(after, field))
    creature.entry = muster.stored_entry(changed)
    if before.span != after.span:
        state.relocate(creature, Floor(rules, state, [creature]).free_near(creature, creature.at))


@GM_VERBS.add(
    "modifier CREATURE PURPOSE NUMBER REASON",
    f"""Add to a creature's next {listed(ADJUSTABLE, "or")} roll, even one that is being asked for:
    `modifier Brenna attack +2 from the table top`.""",
    "bonus",
)
def _modifier(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    purpose, number, reason = [*words.split(" ", 2), "", ""][:3]
    purpose, value = pick(purpose, ADJUSTABLE, "roll"), whole_number(number, -1000, 1000)
    for creature in creatures:
        table.state.one_offs.append(OneOff(creature.name, purpose, reason or "the GM's", value))
        text = f"{creature.name}'s next {purpose} roll is at {value:+} {reason}".strip()
        table.tell(GM_RULING, text, creature, kind="gm", secret=True)


@GM_VERBS.add(
    "ignore CREATURE PURPOSE MODIFIER",
    """Leave one modifier, named by its words or its rule, out of a next roll:
    `ignore Osk attack range`.""",
)
def _ignore(table: Table[Any], clause: Clause) -> None:
    creatures, words = whom(table, clause)
    purpose, _, label = words.partition(" ")
    if not label:
        raise clause.misused()
    for creature in creatures:
        change = OneOff(creature.name, pick(purpose, ADJUSTABLE, "roll"), label, None)
        table.state.one_offs.append(change)
        text = f"{creature.name}'s next {change.purpose} roll ignores {label}"
        table.tell(GM_RULING, text, creature, kind="gm", secret=True)


@GM_VERBS.add("terrain SQUARE FEATURES", "Change squares: `terrain C2 C3 wall`.", "paint")
def _terrain(table: Table[Any], clause: Clause) -> None:
    found = re.fullmatch(r"((?:[A-Za-z]{1,2}\d+,? )+)(.+)", clause.rest)
    if not found:
        raise clause.misused()
    state, known = table.state, [*COMMON_FEATURES, *table.rules.terrain]
    features = [pick(word, known, "terrain") for word in found[2].split(",")]
    for name in found[1].replace(",", " ").split():
        square = square_on(state.grid, name)
        state.paint(square, tuple(feature for feature in features if feature != "floor"))
        _keep_clear(table, square)
        text = f"{square_name(square)} is now {listed(features)}"
        table.tell(GM_RULING, text, kind="gm", secret=True)


@GM_VERBS.add("door SQUARE", "Open a door of any kind, or shut an open one.", "open", "shut")
def _door(table: Table[Any], clause: Clause) -> None:
    square = square_on(table.state.grid, clause.need())
    features = table.state.grid.features(square)
    if not set(features) & {*SHUT_DOORS, OPEN_DOOR}:
        raise InputError(f"there is no door at {square_name(square)}")
    shuts = OPEN_DOOR in features
    table.state.paint(square, (DOOR if shuts else OPEN_DOOR,))
    _keep_clear(table, square)
    text = f"The door at {square_name(square)} {'shuts' if shuts else 'opens'}"
    unseen = bool(fog.covered(table.state) & table.state.grid.bits(square))
    table.tell(GM_RULING, text, kind="gm", secret=unseen)


def _keep_clear(table: Table[Any], square: Square) -> None:
    grid = table.state.grid
    for creature in table.state.on_map():
        if grid.bits(creature.at, creature.span) & grid.bits(square) & grid.solid:
            table.refuse(GM_RULING, f"{creature.name} stands on {square_name(square)}")


@GM_VERBS.add("option OPTION VALUE", "Change an option from now on.")
def _option(table: Table[Any], clause: Clause) -> None:
    name, _, value = clause.need().replace("=", " ").rpartition(" ")
    options = {option.name: option for option in table.rules.options}
    option = options[pick(name or value, options, "option")]
    table.state.options[option.name] = option.value(value)
    table.tell(GM_RULING, f"{option.name} is now {option.value(value)}", kind="gm")


@GM_VERBS.add("note TEXT", "Write a line in the log.", "say")
def _note(table: Table[Any], clause: Clause) -> None:
    table.tell(GM_RULING, clause.need(), kind="gm")


@GM_VERBS.add("seal", "Commit to the monsters' orders, and see those that players have sent.")
def _seal(table: Table[Any], clause: Clause) -> None:
    table.state.sealed = True
    table.tell(GM_RULING, "The GM's orders are sealed", kind="gm")
