"""Matching names the way people type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from operator import eq

from roundkeeper.errors import InputError

LARGEST_NUMBER = 1_000_000

_TYPEWRITER = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212\u00d7", "''\"\"---x")
_GAPS = re.compile(r"[\s_-]+")
_WORDS = re.compile(r"\d+|[^\W\d_]+")
# Control codes and direction overrides would let a name redraw the terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def typewritten(text: str) -> str:
    """The text with a word processor's quotes, dashes and odd spaces made plain."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_TYPEWRITER)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """One spelling for `Long Sword`, `long-sword` and `longsword`."""
    return _GAPS.sub("", typewritten(name).casefold())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(text: str) -> str:
    """A user's words, made safe and short enough to repeat in a message."""
    short = text if len(text) <= 60 else text[:57] + "..."
    return f"'{printable(' '.join(short.split()))}'"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*names] or ["none"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def whole_number(text: str, low: int = -LARGEST_NUMBER, high: int = LARGEST_NUMBER) -> int:
    found = re.fullmatch(r"([+-]?) ?(\d{1,12})(?:\.0+)?", typewritten(text).strip())
    if not found or re.search(r"\.000$", text):
        raise InputError(f"{quoted(text)} is not a whole number", about=text)
    number = int(found[1] + found[2])
    if not low <= number <= high:
        raise InputError(f"{number} is outside {low:,} to {high:,}", about=text)
    return number


def exactly(text: str, names: Iterable[str]) -> str | None:
    wanted = fold(text)
    return next((name for name in names if fold(name) == wanted), None)


def lookup(text: str, names: Collection[str], what: str) -> str:
    """The name that `text` spells in full. A file's meaning must not hang on what else exists."""
    found = exactly(text, names)
    if found is None:
        raise unknown(text, names, what)
    return found


def matching(text: str, names: Collection[str]) -> list[str]:
    """The names that `text` could be short for: `o2` for Orc 2, `bow` for long bow."""
    if (found := exactly(text, names)) is not None:
        return [found]
    typed = _words(text)
    if not typed:
        return []
    fitting = [name for name in dict.fromkeys(names) if _abbreviates(typed, _words(name))]
    whole_words = [name for name in fitting if set(typed) <= set(_words(name))]
    leading = [name for name in fitting if _words(name)[0].startswith(typed[0])]
    return [name for name in whole_words if name in leading] or whole_words or leading or fitting


def pick(text: str, names: Collection[str], what: str) -> str:
    """The one name that `text` spells or is short for."""
    found = matching(text, names)
    if len(found) > 1:
        raise InputError(f"{quoted(text)} could be {listed(found[:8], 'or')}", about=text)
    if not found:
        raise unknown(text, names, what)
    return found[0]


def known_or_new(text: str, names: Collection[str], what: str) -> str:
    """For a list that the GM may add to: a known name, or the text unless it looks like a slip."""
    if (found := exactly(text, names)) is not None:
        return found
    if not text or any(_is_one_slip(fold(text), fold(name)) for name in names):
        raise unknown(text, names, what)
    return text


def unknown(text: str, names: Collection[str], what: str) -> InputError:
    by_spelling = {fold(name): name for name in names}
    near = difflib.get_close_matches(fold(text)[:100], by_spelling, n=1, cutoff=0.6)
    problem = f"unknown {what} {quoted(text)}" if text.strip() else f"no {what} is named"
    if near:
        return InputError(f"{problem}; did you mean '{by_spelling[near[0]]}'?", about=text)
    if not names:
        return InputError(f"{problem}; there is none to choose from", about=text)
    shown = [*by_spelling.values()]
    choices = listed(shown, "or") if len(shown) <= 20 else ", ".join(shown[:20]) + "..."
    return InputError(f"{problem}; choose from {choices}", about=text)


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORDS.findall(typewritten(text).casefold()))


def _abbreviates(typed: tuple[str, ...], words: tuple[str, ...]) -> bool:
    rest = iter(words)
    # A number is never short for another: Orc 1 is not Orc 12.
    return all(
        any(word == part if part.isdigit() else word.startswith(part) for word in rest)
        for part in typed
    )


def _is_one_slip(typed: str, meant: str) -> bool:
    """One letter wrong, missing or added, or two swapped. `Cause` is no slip for `cure`."""
    start = sum(takewhile(bool, map(eq, typed, meant)))
    end = sum(takewhile(bool, map(eq, typed[start:][::-1], meant[start:][::-1])))
    one, other = (text[start : len(text) - end] for text in (typed, meant))
    return max(len(one), len(other)) <= 1 or (len(one) == 2 and one == other[::-1])
