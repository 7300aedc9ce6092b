"""The bundled monsters, and a folder of the GM's own with a file for each."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Any

from roundkeeper import rules
from roundkeeper.content.home import home, keep_file
from roundkeeper.content.importing.drafts import NAMELESS, Draft, Keys
from roundkeeper.content.importing.text import singular
from roundkeeper.content.importing.vetting import Vetter
from roundkeeper.content.importing.writing import yaml_of
from roundkeeper.errors import InputError
from roundkeeper.names import fold, listed, lookup, quoted, typewritten, unknown, whole_number
from roundkeeper.reading.document import Node, blaming, parse_yaml, read_text
from roundkeeper.reading.schema import key_named, read

_BUNDLED = {"1e": "adnd", "2e": "adnd", "4e": "4e"}
_OTHER_EDITION = {"1e": "2e", "2e": "1e"}
_ONE_FIGHT_ONLY = ("count", "at", "facing", "hidden", "wave")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
_WORDS = re.compile(r"[^\W_]+(?:[+/-]\d+)?")


@dataclass(frozen=True)
class Monster:
    name: str
    ruleset: str
    summary: str
    own: bool
    entry: Keys


def monster_named(name: str, ruleset: str) -> Keys:
    """Its entry. `Giant Rats` and `rat, giant` both find the Giant Rat."""
    own, bundled = _own_files(ruleset), _bundled(ruleset)
    for spelling in (_spelling(name), _spelling(singular(name.lower()))):
        if spelling in own:
            return _own(own[spelling], ruleset)
        if spelling in bundled:
            return bundled[spelling]
    names = [entry["name"] for entry in bundled.values()] + [path.stem for path in own.values()]
    error = unknown(name, names, "monster")
    if near := [each for each in names if set(_words(name)) <= set(_words(each))][:8]:
        error.cause = f"unknown monster {quoted(name)}; did you mean {listed(near, 'or')}?"
    elif "did you mean" not in error.cause:
        error.cause = f"unknown monster {quoted(name)}; `roundkeeper bestiary` lists them"
    raise error


def search(words: str = "", ruleset: str | None = None) -> list[Monster]:
    """Those whose name or summary has every one of the words, best first."""
    wanted = _words(words)
    found = []
    for game in [lookup(ruleset, rules.FOLDERS, "ruleset")] if ruleset else rules.FOLDERS:
        own = _own_files(game)
        bundled = (entry for spelling, entry in _bundled(game).items() if spelling not in own)
        monsters = [_listed(path, game) for path in own.values()]
        monsters += [Monster(e["name"], game, _summary(e), False, e) for e in bundled]
        found += [each for each in monsters if _fits(wanted, f"{each.name} {each.summary}")]
    return sorted(
        found,
        key=lambda each: (
            _spelling(each.name) != _spelling(words),
            not _fits(wanted, each.name),
            each.name.casefold(),
        ),
    )


def keep(
    entries: Iterable[Keys], ruleset: str, *, replace: bool = False
) -> tuple[list[str], list[str]]:
    """Add entries to the GM's bestiary. Returns the names kept, and a line for each that was not.

    Raises `InputError`, having kept none, if the ruleset cannot use one of them.
    """
    game = rules.ruleset(ruleset)
    vetter = Vetter(game)
    checked = []
    for given in entries:
        entry = {key_named(key, game.entry_type): value for key, value in given.items()}
        vetter.make(entry)
        checked.append(_for_any_fight(entry))
    folder, there = _folder(game.id), _files_in(game.id)
    kept: dict[str, str] = {}
    passed = []
    for entry in checked:
        name, spelling = entry["name"], _spelling(entry["name"])
        if name == NAMELESS:
            passed.append("a creature with no name: write its name above its block")
        elif spelling in kept:
            passed.append(f"a second {name}")
        elif spelling in there and not replace:
            passed.append(f"{name}: your bestiary has one already")
        else:
            path = there.get(spelling) or folder / _file_name(name)
            keep_file(path, yaml_of(entry).encode())
            kept[spelling] = name
    return list(kept.values()), passed


def _file_name(name: str) -> str:
    stem = "-".join(_plain_words(name))
    return f"{stem}_.yaml" if _WINDOWS_DEVICE.fullmatch(stem) else f"{stem}.yaml"


def _for_any_fight(entry: Keys) -> Keys:
    has_hp_each = isinstance(entry.get("hp"), list) and len(entry["hp"]) > 1
    dropped = (*_ONE_FIGHT_ONLY, "hp" if has_hp_each and "hd" in entry else "")
    entry = {key: value for key, value in entry.items() if key not in dropped}
    return entry | ({"hp": entry["hp"][0]} if has_hp_each and "hp" in entry else {})


def _words(text: str) -> list[str]:
    return _WORDS.findall(typewritten(text[:1000]).casefold())


def _plain_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", typewritten(name).casefold().replace("'", ""))


def _spelling(name: str) -> str:
    return "".join(sorted(_plain_words(name)))


def _fits(wanted: list[str], text: str) -> bool:
    """A word may be cut short, but a figure must be whole, and after its label if it had one."""
    words = _words(text)
    for before, word in zip(["", *wanted], wanted, strict=False):
        if not word[0].isdigit():
            is_there = any(each.startswith(singular(word)) for each in words)
        elif before in ("level", "hd", "ac"):
            pairs = pairwise(words)
            is_there = any(a == before and word in (b, re.split("[+-]", b)[0]) for a, b in pairs)
        else:
            is_there = word in words
        if not is_there:
            return False
    return True


@cache
def _bundled(ruleset: str) -> dict[str, Keys]:
    return _shelf(_BUNDLED[ruleset])


@cache
def _shelf(name: str) -> dict[str, Keys]:
    text = (files(__package__) / f"{name}.yaml").read_text(encoding="utf-8")
    return {_spelling(entry["name"]): entry for entry in parse_yaml(text).plain()}


def _folder(ruleset: str) -> Path:
    return home() / "bestiary" / ruleset


def _files_in(ruleset: str) -> dict[str, Path]:
    return {_spelling(path.stem): path for path in sorted(_folder(ruleset).glob("*.yaml"))}


def _own_files(ruleset: str) -> dict[str, Path]:
    other = _files_in(_OTHER_EDITION[ruleset]) if ruleset in _OTHER_EDITION else {}
    return other | _files_in(ruleset)


def _own(path: Path, ruleset: str) -> Keys:
    with blaming(file=str(path)):
        document = parse_yaml(read_text(path))
        game = rules.ruleset(path.parent.name)
        with blaming(document):
            read(document, game.entry_type)
        pairs = read(document, dict[str, Node]).items()
        draft = Draft({key_named(key, game.entry_type): node.plain() for key, node in pairs})
        if game.id != ruleset:
            # The editions count morale differently, and each has keys that the other lacks.
            if fold(draft.entry.get("morale", "")).strip("%").isdecimal():
                draft.notes.append(f"Morale in {game.id}: {draft.entry.pop('morale')}")
            Vetter(rules.ruleset(ruleset)).vet(draft)
        return draft.finished()


def _listed(path: Path, ruleset: str) -> Monster:
    """One file that cannot be read must not hide the rest."""
    try:
        entry = _own(path, ruleset)
    except InputError as error:
        return Monster(path.stem, ruleset, f"cannot be used: {error}", True, {})
    return Monster(entry["name"], ruleset, _summary(entry), True, entry)


def _folded(value: Any) -> Any:
    """A GM's own file may spell its keys in any way that an encounter file can."""
    if isinstance(value, dict):
        return {fold(key): _folded(each) for key, each in value.items()}
    return list(map(_folded, value)) if isinstance(value, list) else value


def _summary(written: Keys) -> str:
    entry = _folded(written)

    def each(key: str) -> list[Any]:
        value = entry.get(key, [])
        return [item for item in (value if isinstance(value, list) else [value]) if item]

    kind = " ".join(entry[key] for key in ("rank", "role", "class") if key in entry)
    parts = [f"level {entry['level']} {kind}".strip() if "level" in entry else kind]
    parts += [f"{key.upper()} {entry[key]}" for key in ("hd", "ac") if key in entry]
    blows: Counter[tuple[str, str]] = Counter()
    for attack in each("attacks"):
        effect = f" and {attack['effect'].get('name', 'poison')}" if "effect" in attack else ""
        blow = f"{attack['name']} {attack.get('damage', '')}".strip()
        blows[blow, effect] += whole_number(attack.get("count", "1"))
    parts += [blow + f" x{times}" * (times > 1) + effect for (blow, effect), times in blows.items()]
    parts += [arm if isinstance(arm, str) else arm["name"] for arm in each("weapons")]
    parts += [power["name"] for power in each("powers")]
    parts += [key for key in ("breath", "regenerates", "regeneration") if key in entry]
    parts += [f"needs +{entry['needsplus']} weapons"] if "needsplus" in entry else []
    return ", ".join(dict.fromkeys(filter(None, parts)))
