"""Reading an encounter file into the state that a fight starts from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roundkeeper.content.bundled import example_names, example_text
from roundkeeper.content.importing.maps.source import map_of
from roundkeeper.content.importing.sources import (
    check_stats_are_quoted,
    filled_in,
    imported_entries,
)
from roundkeeper.engine import fog
from roundkeeper.engine.entries import ENCOUNTER_FORMAT, MOST_SIDES, EncounterFile, Include
from roundkeeper.engine.muster import RESERVED_NAMES, Muster
from roundkeeper.engine.referee import opening
from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.engine.state import Side, State
from roundkeeper.errors import InputError
from roundkeeper.grid.maps import COMMON_FEATURES, Map, parse_map
from roundkeeper.names import counted, exactly, lookup, matching, quoted, unknown
from roundkeeper.reading.document import Node, blaming, parse_yaml, read_text
from roundkeeper.reading.schema import read
from roundkeeper.rules import ruleset

USUAL_ROOM = "20x12"

_NAMES_A_RULESET = re.compile(r'(?i)\bruleset"? ?:')


@dataclass(frozen=True)
class Encounter:
    rules: Ruleset[Any, Any]
    title: str
    start: bytes
    """The opening checkpoint, still without a seed."""


def load_encounter(source: str | Path, options: Mapping[str, str] | None = None) -> Encounter:
    text, name, folder = source_of(source)
    return parse_encounter(text, options, name=name, folder=folder)


def source_of(source: str | Path) -> tuple[str, str, Path | None]:
    """The text, name and folder of a file, or of that bundled example if there is no such file."""
    path, examples = Path(source), example_names()
    if not _exists(path):
        if name := exactly(str(source), examples):
            return example_text(name), name, None
        hint = unknown(str(source), examples, "example").cause.partition("; ")[2]
        if hint.startswith("did you mean") or matching(str(source), examples):
            raise InputError(f"there is no such file or example; {hint}", file=str(source))
    return read_text(path), str(path), path.parent


def parse_encounter(
    text: str,
    options: Mapping[str, str] | None = None,
    *,
    name: str = "",
    folder: Path | None = None,
) -> Encounter:
    """With no `folder`, the text cannot include other files."""
    with blaming(file=name):
        document = _parsed(text)
        with blaming(document):
            rules, file = _header(document)
            state = _Loader(rules, folder).state(file, document, Path(name).stem or "Encounter")
    state.options |= chosen_options(rules, options or {})
    return Encounter(rules, state.title, opening(state))


def chosen_options(rules: Ruleset[Any, Any], asked: Mapping[str, str]) -> dict[str, str]:
    options = {option.name: option for option in rules.options}
    named = ((lookup(name, options, "option"), value) for name, value in asked.items())
    return {name: options[name].value(value) for name, value in named}


def _parsed(text: str) -> Node:
    check_stats_are_quoted(text)
    return parse_yaml(text)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}", file=str(path)) from None


def _header(document: Node) -> tuple[Ruleset[Any, Any], EncounterFile]:
    if (version := document.get("format")) and read(version, int) > ENCOUNTER_FORMAT:
        raise InputError(
            "a newer roundkeeper wrote this file: upgrade to open it", line=version.line
        )
    named = document.get("ruleset")
    if named is None and isinstance(document.value, dict):
        misspelt = unknown("ruleset", document.value, "key").cause.partition("did you mean ")[2]
        if misspelt:
            key = misspelt.strip("'?")
            raise InputError(f"unknown key {quoted(key)}; did you mean 'ruleset'?", about=key)
    if named is None:
        raise InputError("this is not an encounter: it needs a line such as `ruleset: 2e`")
    with blaming(named):
        rules = ruleset(read(named, str))
    return rules, read(document, rules.file_type)


class _Loader:
    def __init__(self, rules: Ruleset[Any, Any], folder: Path | None) -> None:
        self.rules = rules
        self.folder = folder

    def state(self, file: EncounterFile, document: Node, untitled: str) -> State[Any]:
        drawn, unread = self._map(file)
        state: State[Any] = self.rules.state_type(
            ruleset=self.rules.id,
            title=" ".join(file.title.split()) or untitled,
            options=chosen_options(self.rules, file.options),
            start="ambush" if file.surprised and not document.get("start") else file.start,
            map=drawn,
            sides=self._sides(file),
            unread=unread,
        )
        if (state.start == "ambush") != bool(file.surprised):
            cause = "`start: ambush` and a list such as `surprised: [party]` go together"
            raise InputError(cause, about="start")
        self.rules.learn(state, file)
        muster = Muster(self.rules, state, reinforcing=False)
        for side, nodes in file.sides.items():
            if not nodes:
                raise InputError(f"{side} has no creatures", about=side)
            for node in nodes:
                if isinstance(node.value, str) or node.get("include"):
                    self._include(muster, side, node)
                else:
                    self._enlist(muster, side, node)
        fog.set_covered(state, fog.squares_named(state.grid, " ".join(file.covered)))
        muster.place()
        fog.shroud(state)
        return state

    def _enlist(self, muster: Muster, side: str, node: Node) -> None:
        entries, unread = filled_in(self.rules, node)
        muster.state.unread += unread
        for entry in entries:
            muster.enlist(side, entry)

    def _sides(self, file: EncounterFile) -> dict[str, Side]:
        if not 1 <= len(file.sides) <= MOST_SIDES:
            raise InputError(f"there must be from 1 to {MOST_SIDES} sides", about="sides")
        if reserved := [name for name in file.sides if exactly(name, RESERVED_NAMES)]:
            raise InputError(f"a side cannot be called {reserved[0]}", about=reserved[0])
        tactics, real_dice, unaware = (
            [lookup(name, file.sides, "side") for name in names]
            for names in (file.tactics, file.real_dice, file.surprised)
        )
        unaware = [*file.sides] if file.start == "unprepared" else unaware
        tempers = {lookup(n, file.sides, "side"): t for n, t in file.temperament.items()}
        return {
            n: Side(n in tactics, n in real_dice, n in unaware, tempers.get(n, ""))
            for n in file.sides
        }

    def _map(self, file: EncounterFile) -> tuple[Map, list[str]]:
        known = [*COMMON_FEATURES, *self.rules.terrain]
        legend = {}
        for symbol, words in file.legend.items():
            if len(symbol) != 1 or symbol.isspace() or symbol == "#":
                raise InputError("a legend's symbol is one character, other than #", about=symbol)
            features = [lookup(word, known, "terrain") for word in words]
            legend[symbol] = tuple(feature for feature in features if feature != "floor")
        if file.map is None:
            return parse_map(USUAL_ROOM, legend), []
        return map_of(file.map, legend, self._beside)

    def _include(self, muster: Muster, side: str, node: Node) -> None:
        with blaming(node):
            wanted = Include(node.value) if isinstance(node.value, str) else read(node, Include)
            path = self._beside(wanted.include)
        first = len(muster.recruits)
        with blaming(file=str(path)):
            text = read_text(path)
            if path.suffix.lower() in (".yaml", ".yml") or _NAMES_A_RULESET.search(text):
                self._enlist_party(muster, side, _parsed(text))
            else:
                self._enlist_imported(muster, side, text)
        with blaming(node):
            on_foot = sum(not recruit.creature.riding for recruit in muster.recruits[first:])
            if len(wanted.at) not in (0, 1, on_foot):
                counts = f"{counted(len(wanted.at), 'square')} for {counted(on_foot, 'creature')}"
                raise InputError(f"at has {counts}: give one, or one each")
            muster.move_to(first, wanted.at, node)

    def _enlist_party(self, muster: Muster, side: str, document: Node) -> None:
        with blaming(document):
            rules, party = _header(document)
            if rules is not self.rules or not party.sides:
                raise InputError(f"this is not a party for {self.rules.id}")
            rules.learn(muster.state, party)
            for entry in party.sides[exactly(side, party.sides) or next(iter(party.sides))]:
                self._enlist(muster, side, entry)

    def _enlist_imported(self, muster: Muster, side: str, text: str) -> None:
        entries, unread = imported_entries(self.rules, text)
        muster.state.unread += unread
        for entry in entries:
            muster.enlist(side, Node.of(entry))

    def _beside(self, name: str) -> Path:
        if self.folder is None:
            raise InputError(f"{quoted(name)} names a file, which only an encounter file can do")
        path = self.folder / name.strip()
        if not _exists(path):
            raise InputError(f"there is no file {quoted(name)} beside this one")
        return path
