"""Entries that say where their figures come from: `monster:` and `stats:`."""

import re
from typing import Any

from roundkeeper.content.importing.drafts import NAMELESS, ROLL_THE_COUNT, Keys
from roundkeeper.content.importing.writing import distinctly_named
from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.errors import InputError
from roundkeeper.names import counted, fold, whole_number
from roundkeeper.reading.document import Node, blaming
from roundkeeper.reading.schema import key_named, read

_SOURCES = ("monster", "stats", "ascending")
_FOR_SEVERAL = ("hidden", "wave", "tactics", "real-dice", "at", "facing")
# Giving one of these keys takes away the source's keys that would clash with it.
_REPLACES = {"weapons": ("attacks",), "hd": ("class", "level", "hp"), "class": ("hd",)}

_UNQUOTED = re.compile(
    r"(?i)(?:^[ -]*|[{,] {0,9})(stats) ?:\s*(?=[^\s\"'|>*&#\u2018\u201c\u201e\u00ab]|$)"
)
_NEEDS_QUOTES = (
    "YAML would take this stat block apart (a # starts a comment, and a colon a key): put it in "
    "quotes, or on the lines below `stats: |`"
)


def check_stats_are_quoted(text: str) -> None:
    """Unquoted, ` #AT 1; D 1-6` is a comment, and half the block would be lost without a word."""
    depth = None
    for number, line in enumerate(text.split("\n"), 1):
        opening = None if line.lstrip().startswith("#") else _UNQUOTED.search(line)
        if opening:
            depth, line = opening.start(1), line[opening.end() :]
        elif depth is None or len(line) - len(line.lstrip()) <= depth or line.lstrip()[:1] in "\"'":
            depth = None
            continue
        if re.search(r"(?i)(?:^|\s)# ?at", line) or re.match(r"[^,]*: ", line):
            raise InputError(_NEEDS_QUOTES, line=number)
        depth = None if "}" in line else depth


def filled_in(rules: Ruleset[Any, Any], node: Node) -> tuple[list[Node], list[str]]:
    """The entries that this one stands for, and what was not read. Its own keys win."""
    monster, stats, ascending = map(node.get, _SOURCES)
    if not isinstance(node.value, dict) or not (monster or stats):
        return [node], []
    with blaming(node):
        if monster and stats:
            raise InputError("give `monster` or `stats`, but not both")
        own = {
            _spelt(key, rules): value
            for key, value in node.value.items()
            if fold(key) not in _SOURCES[: 3 if stats else 2]
        }
        if stats:
            entries, unread = _pasted(rules, stats, bool(ascending and read(ascending, bool)))
        else:
            entries, unread = [_from_bestiary(rules, node)], []
        if len(entries) > 1 and (single := [key for key in own if key not in _FOR_SEVERAL]):
            raise InputError(
                f"`stats` holds {counted(len(entries), 'creature')}, and `{single[0]}` can only be "
                "for one: give each block its own entry"
            )
        if "count" in own:
            unread = [line for line in unread if not line.endswith(ROLL_THE_COUNT)]
        if named := own.get("name"):
            unread = [line for line in unread if line != f"{NAMELESS}: no name was found"]
            old = f"{entries[0]['name']}: "
            unread = [line.replace(old, f"{named.plain()}: ", 1) for line in unread]
        nodes = [_merged(entry, own, node.line) for entry in entries]
        _gather(nodes)
        return nodes, unread


def _spelt(key: str, rules: Ruleset[Any, Any]) -> str:
    try:
        return key_named(key, rules.entry_type)
    except InputError:
        return key


def _from_bestiary(rules: Ruleset[Any, Any], node: Node) -> Keys:
    from roundkeeper.content.bestiary import monster_named

    return monster_named(read(node.get("monster") or node, str), rules.id)


def _pasted(rules: Ruleset[Any, Any], stats: Node, ascending: bool) -> tuple[list[Keys], list[str]]:
    with blaming(stats):
        if isinstance(stats.value, dict):
            raise InputError(_NEEDS_QUOTES)
        text = read(stats, str)
        try:
            return imported_entries(rules, text, ascending=ascending)
        except InputError as error:
            raise InputError(f"stats: {error.cause}") from None


def imported_entries(
    rules: Ruleset[Any, Any], text: str, *, ascending: bool = False
) -> tuple[list[Keys], list[str]]:
    """The creatures in any text that can be imported, and what was not read."""
    from roundkeeper.content.importing.formats import read_import

    found = read_import(text, rules.id, ascending=ascending)
    if found.map:
        raise InputError("this is a map, which belongs under `map`")
    # The ruleset itself tells the GM of the clauses that it leaves to them.
    return distinctly_named(found.creatures), found.unread


def _merged(entry: Keys, own: dict[str, Node], line: int) -> Node:
    entry = dict(entry)
    for key in own:
        for clashing in _REPLACES.get(key, ()):
            entry.pop(clashing, None)
    if "count" in own and isinstance(each := entry.get("hp"), list):
        count = whole_number(read(own["count"], str))
        if "hp" not in own and count != len(each):
            listed = counted(len(each), "creature")
            raise InputError(f"the block gives hp for {listed}, but count is {count}: give `hp`")
    if "name" in own and "notes" in entry:
        notes = entry.pop("notes").replace("no name was found | ", "")
        notes = notes.removesuffix("Not read: no name was found").rstrip(" |")
        entry |= {"notes": notes} if notes else {}
    if "notes" in own and "notes" in entry:
        own = own | {"notes": Node(f"{read(own['notes'], str)} | {entry['notes']}", line)}
    return Node({key: Node.of(value) for key, value in entry.items()} | own, line)


def _gather(nodes: list[Node]) -> None:
    """Squares given for several blocks are dealt out in order, or they all gather at the one."""
    at = nodes[0].get("at")
    if len(nodes) == 1 or not at:
        return
    squares = read(at, list[str])
    counts = [read(node.get("count") or Node("1"), int) for node in nodes]
    if len(squares) == 1:
        squares += [f"~{squares[0]}"] * (sum(counts) - 1)
    if len(squares) != sum(counts):
        given = f"{counted(len(squares), 'square')} for {counted(sum(counts), 'creature')}"
        raise InputError(f"at has {given}: give one, or one each", about="at")
    for node, count in zip(nodes, counts, strict=True):
        assert isinstance(node.value, dict)
        node.value["at"], squares = Node.of(squares[:count]), squares[count:]
