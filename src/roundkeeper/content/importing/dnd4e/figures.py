"""The lines of a 4e block that are not powers: hit points, defenses, speed and the like."""

import re

from roundkeeper.content.importing.drafts import Draft
from roundkeeper.content.importing.text import split_outside
from roundkeeper.rules.dnd4e.powers.model import ABILITIES, DAMAGE_TYPES, DEFENSES, SIZES
from roundkeeper.rules.dnd4e.powers.words import CREATURE_KINDS

_NUMERIC = (
    "HP|Hit Points|Bloodied|AC|Fort(?:itude)?|Ref(?:lex)?|Will|Initiative|Perception|Speed|XP"
    "|Regeneration|Saving Throws?|Action Points?|Healing Surges|Str|Con|Dex|Int|Wis|Cha"
)
_WORDY = "Speed|Senses|Immune|Resist|Vulnerable|Skills|Alignment|Languages?|Equipment"
LABEL = re.compile(
    rf"\b(?=[A-Za-z]{{2}})(?<!target )"
    rf"(?:(?i:({_NUMERIC})):? ?(?=[+-]? ?\d)|({_WORDY}|{_WORDY.upper()})\b:? ?)"
)
SIZE = re.compile(rf"({'|'.join(SIZES)})\b", re.IGNORECASE)

_PLAIN = {"action": "action-points", "saving": "saves", "healing": "surges"}
_PLAIN |= {key: key for key in ("initiative", "xp", "regeneration", *(a[:3] for a in ABILITIES))}
_DEFENSES = {name[:3]: name for name in DEFENSES}
_NUMBER = re.compile(r"[+-]? ?\d{1,3}(?:,\d{3}|\d{0,3})(?!\d)")
_COMMA = re.compile("[,;]")
_SHARED = re.compile(rf"(?<!\d )\b({'|'.join(DAMAGE_TYPES)}), (?=[a-z, ]+ \d)")
_SENSE = re.compile(r"low-light vision|darkvision|all-around vision", re.IGNORECASE)
_HARMLESS = re.compile(r"\(?[+-]?\d+\)|a missed attack never|see also", re.IGNORECASE)


def read_figures(draft: Draft, line: str) -> None:
    opening, *parts = LABEL.split(line)
    if opening.strip():
        _senses(draft, opening)
    for numeric, wordy, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        label = (numeric or wordy).lower().split()[0]
        value = value.strip(" \t;,.")
        if label in ("resist", "vulnerable"):
            _amounts(draft, label, value)
        elif label == "immune":
            draft.entry["immune"] = [kind.lower() for kind in split_outside(value, _COMMA)]
        elif label == "skills":
            for skill, bonus in re.findall(r"([A-Za-z]{1,20}) ?([+-]\d\d?)", value):
                draft.entry.setdefault("skills", {})[skill.lower()] = int(bonus)
        elif label == "senses":
            _senses(draft, value)
        elif wordy and label == "speed":
            # One that cannot walk gets about at the speed that it has.
            rate = re.search(r"\d{1,2}", value)
            read_speed(draft, 0 if not rate or value.startswith("fly") else int(rate[0]), value)
        elif wordy:
            draft.notes += [f"{wordy.capitalize()}: {value}"] if value.strip("-") else []
        elif found := _NUMBER.match(value):
            number = int(re.sub("[ ,]", "", found[0]))
            _figure(draft, label, number, value[found.end() :].strip(" \t;,."))
        else:
            draft.unread.append(f"{numeric} {value}")


def _figure(draft: Draft, label: str, number: int, rest: str) -> None:
    entry = draft.entry
    if label == "speed":
        read_speed(draft, number, rest)
        return
    if label == "perception":
        entry.setdefault("skills", {})["perception"] = number
        _senses(draft, rest)
        return
    if label[:3] in _DEFENSES:
        entry.setdefault("defenses", {}).setdefault(_DEFENSES[label[:3]], number)
    elif label in ("hp", "hit"):
        entry.setdefault("hp", number)
    elif label == "saving" and rest:
        draft.unread.append(f"saving throws {number:+} {rest}")
        entry |= {"saves": number} if rest[0] in "(+" else {}
        return
    elif label in _PLAIN:
        entry.setdefault(_PLAIN[label], number)
    if rest and not _HARMLESS.match(rest):
        draft.unread.append(f"{label} {number} {rest}")


def read_kinds(draft: Draft, text: str) -> None:
    if kinds := [word for word in re.findall(r"\w+", text.lower()) if word in CREATURE_KINDS]:
        draft.entry["keywords"] = list(dict.fromkeys(kinds))


def read_speed(draft: Draft, number: int, rest: str) -> None:
    draft.entry["speed"] = number
    if flight := re.search(
        r"(?i)(?<!overland )\bfly (\d{1,3})(?:( ?\(hover\))|(?= ?\([^()]*(hover)))?", rest
    ):
        draft.entry |= {"fly": int(flight[1])} | ({"hover": True} if flight[2] or flight[3] else {})
        rest = rest.replace(flight[0], "")
    # The later books print senses at the end of this line.
    _senses(draft, rest, label="speed and senses")


def _senses(draft: Draft, text: str, label: str = "senses") -> None:
    for sense in _SENSE.findall(text):
        draft.entry.setdefault("senses", []).append(sense.lower())
    if rest := ", ".join(split_outside(_SENSE.sub("", text).replace("\t", ","), _COMMA)):
        draft.unread.append(f"{label}: {rest}")


def _amounts(draft: Draft, label: str, text: str) -> None:
    # In `acid, cold 15`, the one figure serves both.
    for part in split_outside(_SHARED.sub(r"\1 and ", text[:500]), _COMMA):
        words = part.lower().removesuffix(" damage").split()
        numbers = [word for word in words if word.isdecimal() and len(word) < 4]
        kinds = [word for word in words if word in (*DAMAGE_TYPES, "all")]
        if len(numbers) == 1 and kinds and set(words) <= {*numbers, *kinds, "and"}:
            draft.entry.setdefault(label, {}).update(dict.fromkeys(kinds, int(numbers[0])))
        else:
            draft.unread.append(f"{label} {part}")
