"""What `--vary` means: an option, every option, or a number in the encounter."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from roundkeeper.content.encounter import source_of
from roundkeeper.content.importing.sources import filled_in
from roundkeeper.engine.rule import Option
from roundkeeper.errors import InputError
from roundkeeper.fight import Source
from roundkeeper.names import exactly, fold, listed, lookup, quoted, typewritten, whole_number
from roundkeeper.reading.document import Node, parse_yaml
from roundkeeper.reading.schema import key_named
from roundkeeper.simulation.scenario import Scenario, Written, scenario_of

ALL = "all"
MOST_VARIANTS = 40

Keys = dict[str, Any]

_RANGE = re.compile(r"([+-]?\d+) *(?:\.\.+|-|to) *([+-]?\d+)(?: *(?::|by|step) *(\d+))?", re.I)


@dataclass(frozen=True)
class Variants:
    vary: str
    values: Sequence[str | int]
    scenarios: Sequence[Scenario]
    baseline: int = 0
    """The one that the others are measured against: the encounter's own, if it is among them."""


def names_an_entry(vary: str, scenario: Scenario) -> bool:
    """Whether this is `Orc.count=4..9` or `Orc=4..9`, and not an option."""
    name = typewritten(vary).partition("=")[0].strip()
    if exactly(name, [ALL, *(option.name for option in scenario.rules.options)]):
        return False
    return "." in name or bool(_group_called(name, scenario))


def _group_called(name: str, scenario: Scenario) -> str | None:
    groups = [creature.group for creature in scenario.table().state.creatures.values()]
    return exactly(name, groups) or exactly(name.removesuffix("s"), groups)


def option_variants(vary: str, scenario: Scenario) -> Variants:
    name, _, listing = typewritten(vary).partition("=")
    options, state = {each.name: each for each in scenario.rules.options}, scenario.table().state
    if fold(vary) == ALL:
        changes = [
            (option.name, value)
            for option in options.values()
            for value in option.values
            if value != state.option(option)
        ]
        return Variants(
            ALL,
            ["as it is", *(f"{name}={value}" for name, value in changes)],
            [
                scenario,
                *(replace(scenario.with_options({n: v}), only_change=n) for n, v in changes),
            ],
        )
    if not (found := exactly(name, options)):
        raise InputError(
            f"unknown option {quoted(name)}; vary {listed(options, 'or')}; or `{ALL}` of them; "
            "or a number in the encounter, such as Orc.count=4..9"
        )
    option = options[found]
    values = _option_values(option, listing, state.option(option))
    scenarios = [scenario.with_options({found: value}) for value in values]
    return Variants(found, values, scenarios, _place_of(state.option(option), values))


def entry_variants(vary: str, source: Source | Written, scenario: Scenario) -> Variants:
    """The encounter read again for each value, as if the GM had edited the file."""
    text, name, folder = source if isinstance(source, Written) else source_of(os.fspath(source))
    document = parse_yaml(text).plain()
    path, _, listing = typewritten(vary).partition("=")
    who, entry, keys = _entry_named(path.strip(), _entries(document, scenario), scenario)
    keys[0] = key_named(keys[0], scenario.rules.entry_type)
    varied = ".".join([who, *keys])
    values = _values(listing, varied)
    holder, key = _slot(entry, keys, scenario)
    written, lists = holder.get(key, "1" if keys == ["count"] else None), dict(entry)

    scenarios = []
    for value in values:
        holder[key] = str(value)
        if keys == ["count"] and isinstance(value, int):
            entry |= _for_a_count(lists, value, scenario)
        try:
            # JSON is YAML.
            edited = Written(json.dumps(document, ensure_ascii=False), name, folder)
            scenarios.append(scenario_of(edited))
        except InputError as error:
            raise InputError(f"with {varied} at {value}: {error.cause}", file=name) from None
    return Variants(varied, values, scenarios, _place_of(written, values))


def _option_values(option: Option, listing: str, current: str) -> list[str]:
    asked = [option.value(value.strip()) for value in listing.split(",") if value.strip()]
    values = list(dict.fromkeys(asked))
    if len(values) == 1 and values != [current]:
        return [current, *values]
    return values if len(values) > 1 else list(option.values)


def _values(listing: str, varied: str) -> list[str | int]:
    values: dict[str | int, None] = {}
    for part in filter(None, map(str.strip, listing.split(","))):
        if found := _RANGE.fullmatch(part):
            low, high = sorted(whole_number(end) for end in found.group(1, 2))
            steps = range(low, high + 1, whole_number(found[3] or "1", 1))
            values |= dict.fromkeys(steps[: MOST_VARIANTS + 1])
        else:
            values[whole_number(part) if re.fullmatch(r"[+-]?\d+", part) else part] = None
        if len(values) > MOST_VARIANTS:
            raise InputError(f"that is over the limit of {MOST_VARIANTS} values to compare")
    if len(values) < 2:
        raise InputError(f"give two values or more, as in {varied}=4..9 or {varied}=4,8,12")
    return list(values)


def _place_of(current: object, values: Sequence[str | int]) -> int:
    spellings = [str(value) for value in values]
    return spellings.index(str(current)) if str(current) in spellings else 0


def _entries(document: Keys, scenario: Scenario) -> dict[str, list[Keys]]:
    """By name. Bestiary monsters and stat blocks are first written out in the document."""
    sides = document[lookup("sides", document, "key")]
    entries: dict[str, list[Keys]] = {}
    for side, given in sides.items():
        nodes = map(Node.of, given if isinstance(given, list) else [given] if given else [])
        written_out = (each for node in nodes for each in filled_in(scenario.rules, node)[0])
        sides[side] = [each.plain() for each in written_out]
        for entry in sides[side]:
            if isinstance(entry, dict) and (key := exactly("name", entry)):
                entries.setdefault(entry[key], []).append(entry)
    return entries


def _entry_named(
    path: str, entries: dict[str, list[Keys]], scenario: Scenario
) -> tuple[str, Keys, list[str]]:
    """A name may itself hold a full stop, so the longest name that fits is taken."""
    parts = path.split(".")
    fitting = (n for n in range(len(parts), 0, -1) if exactly(".".join(parts[:n]), entries))
    length = next(fitting, 1)
    name = ".".join(parts[:length])
    group = exactly(name, entries) or _group_called(name, scenario)
    if group and not exactly(group, entries):
        raise InputError(f"{group} is in an included file: copy its entry here to vary it")
    who = lookup(group or name, entries, "entry in this file")
    if len(entries[who]) > 1:
        raise InputError(f"{len(entries[who])} entries are named {who}: rename the one to vary")
    return who, entries[who][0], parts[length:] or ["count"]


def _slot(entry: Keys, keys: list[str], scenario: Scenario) -> tuple[Keys, str]:
    """Where the value goes, under whatever spelling the file has for each key."""
    holder, key = entry, _spelt(entry, keys[0], scenario)
    for inner in keys[1:]:
        if not isinstance(holder.setdefault(key, {}), dict):
            raise InputError(f"{key} has no part called {quoted(inner)}")
        holder = holder[key]
        key = exactly(inner, holder) or inner
    return holder, key


def _spelt(entry: Keys, key: str, scenario: Scenario) -> str:
    synonyms = scenario.rules.entry_type.SYNONYMS
    spellings = [key, *(other for other, proper in synonyms.items() if fold(proper) == fold(key))]
    return next(filter(None, (exactly(spelling, entry) for spelling in spellings)), key)


def _for_a_count(entry: Keys, count: int, scenario: Scenario) -> dict[str, list[str]]:
    """Lists with a value for each member are cut or repeated. Newcomers stand near the others."""
    fitted = {}
    for key, near in (("at", "~"), ("hp", "")):
        key = _spelt(entry, key, scenario)
        each = entry.get(key) or []
        each = re.split(r" *[,;] *", each) if isinstance(each, str) else each
        if len(each) > 1:
            more = (near + each[n % len(each)].removeprefix("~") for n in range(len(each), count))
            fitted[key] = [*each[: max(count, 1)], *more] if count <= 1000 else each
    return fitted
