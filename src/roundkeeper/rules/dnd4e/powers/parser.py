"""The grammar itself. Loading it takes a moment, so it waits until a power is to be read."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token

from roundkeeper.rules.dnd4e.powers.matching import Match, Matcher
from roundkeeper.rules.dnd4e.powers.words import Owner, plain_words

STARTS = ["sentence", "trigger_line", "requirement", "targets"]
LONGEST_SENTENCE = 70
"""In words. The time to parse grows faster than the length."""

Meaning = Callable[[str, list[Any]], Any]
"""What a rule comes to, given its name and what its parts have come to."""
_Part = tuple[str, int]
"""A rule and how many of the parts before it are its own, or "" and the place of a word."""


def parse(text: str, start: str, owner: Owner, meaning: Meaning) -> Any:
    """What the text comes to, or None if the grammar does not have it."""
    keywords = _keywords()
    words = plain_words(text, owner, _vocabulary())
    if not words or len(words) > LONGEST_SENTENCE:
        return None
    # Sentences that differ only in their numbers and names are parsed once.
    kinds = tuple([kind or keywords[spelling] for kind, spelling in words])
    found: list[Any] = []
    for name, number in _parsed(kinds, start):
        if name:
            first = len(found) - number
            found[first:] = [meaning(name, found[first:])]
        else:
            found.append(_token(kinds[number], words[number][1]))
    return found[0] if found else None


_token = lru_cache(maxsize=4096)(Token)


@lru_cache(maxsize=4096)
def _parsed(kinds: tuple[str, ...], start: str) -> list[_Part]:
    parts: list[_Part] = []
    if match := _matcher().match(kinds, start):
        _add_parts(match, parts)
    return parts


def _add_parts(match: Match, parts: list[_Part]) -> int:
    """Returns how many parts it gives to the rule above it.

    The shape is that of lark's trees: see `_name`, `?name`, `!name` and `->` in its reference.
    """
    rule, made_of = match
    number = 0
    for symbol, part in zip(rule.expansion, made_of, strict=True):
        if not isinstance(part, int):
            number += _add_parts(part, parts)
        elif rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            parts.append(("", part))
            number += 1
    name = str(rule.alias or rule.origin.name)
    if name[0] == "_" or (number == 1 and rule.options.expand1 and not rule.alias):
        return number
    parts.append((name, number))
    return 1


@cache
def _grammar() -> Lark:
    text = (files(__package__) / "powers.lark").read_text(encoding="utf-8")
    return Lark(text, parser=None, lexer="basic", start=STARTS)


@cache
def _matcher() -> Matcher:
    return Matcher(_grammar().rules)


@cache
def _keywords() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(_keywords())
