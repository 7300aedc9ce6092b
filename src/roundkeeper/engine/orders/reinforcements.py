"""The GM brings creatures into a fight, or takes them out."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from roundkeeper.engine import muster
from roundkeeper.engine.entries import MOST_SIDES
from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.engine.placing import Floor, square_on
from roundkeeper.engine.rule import GM_RULING
from roundkeeper.engine.state import Creature, Side
from roundkeeper.engine.table import Table
from roundkeeper.errors import InputError
from roundkeeper.names import exactly, listed, matching, pick
from roundkeeper.reading.document import Node, parse_yaml
from roundkeeper.reading.schema import Name, read

ROSTER_VERBS: Verbs[Callable[[Table[Any], Clause], None]] = Verbs()


@ROSTER_VERBS.add(
    "add CREATURE [at SQUARE] [to SIDE] [hidden]",
    """Reinforcements: more of a kind (`add 3 Orc at H1`), some from the bestiary (`add 2 troll to
    orcs`), or an entry as in an encounter file (`add {name: Ogre, hd: 4+1, ac: 5} to orcs`).""",
    "reinforce",
)
def _add(table: Table[Any], clause: Clause) -> None:
    side, entry = _wanted(table, clause)
    if "at" in clause.parts:
        entry["at"] = clause.parts["at"].replace(",", " ").split()
    if "hidden" in clause.flags:
        entry["hidden"] = "true"
    recruiting = muster.Muster(table.rules, table.state, reinforcing=True)
    entries, unread = table.fill_in(table.rules, Node.of(entry))
    for each in entries:
        muster.roll_hit_points(table.state, recruiting.enlist(side, each))
    for text in unread:
        table.tell(GM_RULING, f"Not read: {text}", secret=True)
    _arrive(table, [creature for creature in recruiting.place() if creature.present])


def _wanted(table: Table[Any], clause: Clause) -> tuple[str, dict[str, Any]]:
    words, side = clause.need(), clause.parts.get("to", "")
    if "{" in words:
        before, _, after = words.partition("{")
        entry = parse_yaml("{" + after).plain()
        return _side(table, side or before.strip(" :")), entry
    found = re.fullmatch(r"(?:(\d+) )?(.+?)(?: x ?(\d+))?", words)
    if not found:
        raise clause.misused()
    present = Subjects(table, absent_too=True)
    if not present.knows(found[2]):
        entry = {"monster": found[2], "count": found[1] or found[3] or 1}
        # A name that is nowhere is the first thing to say, before any question of sides.
        table.fill_in(table.rules, Node.of(entry))
        return _side(table, side), entry
    model = present.named(found[2])[0]
    entry = json.loads(model.entry) | {"name": model.group, "count": found[1] or found[3] or 1}
    # Newcomers are fresh: they take the model's full hit points, and none of its plight.
    entry = {key: value for key, value in entry.items() if key not in ("conditions", "mount")}
    entry["hp"] = model.hp_dice or model.max_hp
    return _side(table, side or model.side), entry


def _side(table: Table[Any], text: str) -> str:
    sides = table.state.sides
    heroes = {creature.side for creature in table.state.creatures.values() if creature.character}
    if not text and len(monsters := [side for side in sides if side not in heroes]) == 1:
        return str(monsters[0])
    if not text:
        raise InputError(f"say which side, such as `to {[*sides][-1]}`")
    if matching(text, sides):
        return pick(text, sides, "side")
    if len(sides) >= MOST_SIDES:
        raise InputError(f"the limit is {MOST_SIDES} sides")
    name = read(Node(text), Name)
    table.refuse(GM_RULING, f"{name} would be a new side, against {listed(sides)}")
    sides[name] = Side()
    return name


@ROSTER_VERBS.add(
    "enter WAVE [at SQUARE]", "Bring in a later wave, or creatures that had left the map."
)
def _enter(table: Table[Any], clause: Clause) -> None:
    state = table.state
    absent = [creature for creature in state.creatures.values() if not creature.present]
    waves = list(dict.fromkeys(creature.wave for creature in absent if creature.wave))
    if wave := exactly(clause.rest, waves) or (not clause.rest and waves and waves[0]):
        coming = [creature for creature in absent if creature.wave == wave]
    else:
        named = Subjects(table, absent_too=True).named(clause.need())
        coming = [creature for creature in named if not creature.present]
    if not coming:
        raise InputError(f"{clause.rest} is on the map already")
    at = square_on(state.grid, clause.parts["at"]) if "at" in clause.parts else None
    for creature in coming:
        body = state.creatures[creature.riding or creature.name]
        if not body.present:
            state.relocate(body, Floor(table.rules, state, [body]).free_near(body, at or body.at))
        for arriving in (body, state.creatures[body.rider or body.name]):
            arriving.present, arriving.wave = True, ""
    _arrive(table, coming)


def _arrive(table: Table[Any], creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        text = f"{muster.places([creature])} joins the fight"
        table.tell(GM_RULING, text, creature, kind="joined")
    table.tell(GM_RULING, table.rules.joined(table, creatures), kind="gm", secret=True)


@ROSTER_VERBS.add("remove CREATURE", "Take creatures off the map. `enter` brings them back.")
def _remove(table: Table[Any], clause: Clause) -> None:
    for creature in Subjects(table).named(clause.need()):
        creature.present = False
        table.tell(GM_RULING, f"{creature.name} leaves the fight", creature, kind="gm")
        table.rules.edited(table, creature)
