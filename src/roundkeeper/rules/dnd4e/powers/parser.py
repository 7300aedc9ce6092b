"""The grammar itself. Loading it takes a moment, so it waits until a power is to be read."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token
from lark.grammar import Terminal

from roundkeeper.rules.dnd4e.powers.matching import Match, Matcher
from roundkeeper.rules.dnd4e.powers.words import Owner, plain_words

STARTS = ["sentence", "trigger_line", "requirement", "targets"]
LONGEST_SENTENCE = 70
"""In words. The time to parse grows faster than the length."""

Meaning = Callable[[str, list[Any]], Any]
"""What a rule comes to, given its name and what its parts have come to."""


class _Phrase(NamedTuple):
    name: str
    parts: list["_Phrase | int"]


def parse(text: str, start: str, owner: Owner, meaning: Meaning) -> Any:
    """What the text comes to, or None if the grammar does not have it."""
    keywords = _keywords()
    words = plain_words(text, owner, _vocabulary())
    if not words or len(words) > LONGEST_SENTENCE:
        return None
    # Sentences that differ only in their numbers and names are parsed once.
    kinds = tuple(kind or keywords[spelling] for kind, spelling in words)

    def meant(part: _Phrase | int) -> Any:
        if isinstance(part, int):
            return Token(kinds[part], words[part][1])
        return meaning(part.name, [meant(each) for each in part.parts])

    whole = _parsed(kinds, start)
    return None if whole is None else meant(whole)


@lru_cache(maxsize=4096)
def _parsed(kinds: tuple[str, ...], start: str) -> _Phrase | int | None:
    match = _matcher().match(kinds, start)
    return match and _shaped(match)[0]


def _shaped(match: Match) -> list[_Phrase | int]:
    """As lark shapes a tree: see `_name`, `?name`, `!name` and `->` in its grammar reference."""
    rule = match.rule
    parts: list[_Phrase | int] = []
    for symbol, part in zip(rule.expansion, match.parts, strict=True):
        if isinstance(part, Match):
            parts += _shaped(part)
        elif rule.options.keep_all_tokens or not (
            isinstance(symbol, Terminal) and symbol.filter_out
        ):
            parts.append(part)
    name = str(rule.alias or rule.origin.name)
    is_passed_over = rule.options.expand1 and not rule.alias and len(parts) == 1
    return parts if is_passed_over or name.startswith("_") else [_Phrase(name, parts)]


@cache
def _grammar() -> Lark:
    text = (files(__package__) / "powers.lark").read_text(encoding="utf-8")
    return Lark(text, parser=None, lexer="basic", start=STARTS)  # type: ignore[arg-type]


@cache
def _matcher() -> Matcher:
    return Matcher(_grammar().rules)


@cache
def _keywords() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(_keywords())
