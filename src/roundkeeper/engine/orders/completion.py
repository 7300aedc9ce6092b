"""Finishing a half-typed order, from the same usage lines that parse it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from roundkeeper.engine.muster import POLICIES
from roundkeeper.engine.orders.common import PURPOSES, TABLE_VERBS
from roundkeeper.engine.orders.grammar import Verbs
from roundkeeper.engine.orders.order import creature_verbs, gm_verbs
from roundkeeper.engine.prompts import Prompt
from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.engine.state import Creature, State
from roundkeeper.grid.maps import COMMON_FEATURES
from roundkeeper.grid.squares import COMPASS
from roundkeeper.names import matching


def completions(
    rules: Ruleset[Any, Any], state: State[Any], prompt: Prompt, line: str, usages: Sequence[str]
) -> list[str]:
    able = [creature for creature in state.on_map() if not rules.is_fallen(creature)]
    groups = [creature.group for creature in able if creature.group != creature.name]
    names = [*(creature.name for creature in able), *groups, *state.sides]

    subject, colon, _ = line.partition(":")
    if not colon and " " not in line.strip() and not line.endswith(" "):
        commands = [usage.split()[0] for usage in usages] + [verb.name for verb in TABLE_VERBS]
        words = [*prompt.choices, *(f"{name}: " for name in names), "gm: ", *commands]
        return _finished(line, 0, words)
    if not colon and not TABLE_VERBS.spelt(line):
        verbs = [verb.name for verb in creature_verbs(rules)]
        topics = ["orders", "gm", *verbs] if line.lower().startswith("help") else [*state.creatures]
        subjects = _finished(line, 0, [f"{name}: " for name in names])
        return subjects or _finished(line, line.find(" ") + 1, topics)

    named = matching(subject, names) if colon else []
    creatures = [c for c in able if {c.name, c.group, c.side} & set(named)]
    is_gm = subject.strip().lower() == "gm"
    verbs_here = gm_verbs(rules) if is_gm else creature_verbs(rules) if colon else TABLE_VERBS
    start = max(line.find(":"), line.rfind(",")) + 1
    start += len(line[start:]) - len(line[start:].lstrip())
    return _in_clause(rules, state, creatures, verbs_here, line, start)


def _in_clause(
    rules: Ruleset[Any, Any],
    state: State[Any],
    creatures: Sequence[Creature],
    verbs: Verbs[Any],
    line: str,
    start: int,
) -> list[str]:
    first, space, _ = line[start:].partition(" ")
    found = matching(first, [verb.name for verb in verbs])
    spelt = verbs.spelt(first) or (verbs.spelt(found[0]) if len(found) == 1 else None)
    if not space or not spelt:
        return _finished(line, start, [verb.name for verb in verbs])

    verb, start = spelt[0], start + len(first) + 1
    keywords = [word for word in verb.slots if word]
    slots = re.findall(r"[A-Z]+", re.split(r" \[?[a-z]", verb.usage)[0])
    for word in re.finditer(r"(\S+) ", line[start:]):
        if word[1].lower() in keywords:
            slots = [verb.slots[word[1].lower()]]
    choices = [word for slot in slots for word in _fillers(rules, state, creatures, slot)]
    # A name may have several words, so try finishing from each earlier word too.
    starts = [start, *(start + space.end() for space in re.finditer(" ", line[start:]))]
    for place in starts:
        more = [*keywords, *verb.flags] if place > start else []
        if place > start and line[:place].split()[-1].lower() in keywords:
            more = []
        if finished := _finished(line, place, choices + more):
            return finished
    return []


def _fillers(
    rules: Ruleset[Any, Any], state: State[Any], creatures: Sequence[Creature], slot: str
) -> list[str]:
    everyone = [creature.name for creature in state.on_map()]
    common = {
        "CREATURE": [*everyone, *(["nearest"] if creatures else state.sides)],
        "TARGET": everyone,
        "SIDE": [*state.sides],
        "PURPOSE": [*PURPOSES],
        "DIRECTION": [*COMPASS],
        "CONDITION": [*rules.condition_names],
        "FEATURES": [*COMMON_FEATURES, *rules.terrain],
        "OPTION": [option.name for option in rules.options],
        "REACTION": [reaction.name for reaction in rules.reactions],
        "QUESTION": [question.name for question in rules.questions],
        "ANSWER": [*(a for question in rules.questions for a in question.answers), POLICIES[1]],
        "WAVE": [creature.wave for creature in state.creatures.values() if creature.wave],
    }
    return common.get(slot, []) + [word for c in creatures for word in rules.words(c, slot)]


def _finished(line: str, start: int, words: Iterable[str]) -> list[str]:
    typed = line[start:].casefold()
    fitting = [word for word in dict.fromkeys(words) if word.casefold().startswith(typed)]
    return [line[:start] + word for word in fitting if len(word) > len(typed)]
