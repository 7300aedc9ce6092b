"""Splitting a typed line into verbs and their parts.

A verb's usage is its grammar as well as its help. In `attack CREATURE [with WEAPON] [flat]`,
`with` is a keyword because a slot follows it, and `flat` is a flag.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from roundkeeper.errors import InputError
from roundkeeper.names import fold, matching, pick, quoted, typewritten, unknown

H = TypeVar("H", bound=Callable[..., Any])

LONGEST_ORDER = 2000
ANYTHING_ELSE = "do"

_SHORT_KEYWORDS = {"with": r"with|(?<=[^, ] )w/?(?= [^\W\d])"}
"""`w` counts only between two words: elsewhere it is short for Wren, or for Wolf in `w 1`."""


@dataclass(frozen=True)
class Verb(Generic[H]):
    usage: str
    help: str
    run: H
    aliases: Sequence[str] = ()
    starts: bool = True
    """Whether it is an action, which starts a fight that has not yet begun."""

    @cached_property
    def name(self) -> str:
        return self.usage.split()[0]

    @cached_property
    def slots(self) -> dict[str, str]:
        """The slot that follows each keyword; under "", the one that follows the verb."""
        pairs = re.findall(r"(?:^\S+|(?<![\w-])([a-z-]+)) \[?([A-Z]+)", self.usage)
        return dict(pairs)

    @cached_property
    def flags(self) -> list[str]:
        return re.findall(r"\[([a-z-]+)\]", self.usage)


class Verbs(Generic[H]):
    def __init__(self) -> None:
        self._by_spelling: dict[str, Verb[H]] = {}

    def add(self, usage: str, help: str, *aliases: str, starts: bool = True) -> Callable[[H], H]:
        def register(run: H) -> H:
            verb = Verb(usage, " ".join(help.split()), run, aliases, starts)
            for spelling in (verb.name, *aliases):
                if fold(spelling) in self._by_spelling:
                    raise ValueError(f"the verb {spelling} is registered twice")
                self._by_spelling[fold(spelling)] = verb
            return run

        return register

    def __iter__(self) -> Iterator[Verb[H]]:
        by_name = {verb.name: verb for verb in self._by_spelling.values()}
        return (by_name[name] for name in sorted(by_name))

    def __or__(self, other: "Verbs[Any]") -> "Verbs[Any]":
        both: Verbs[Any] = Verbs()
        both._by_spelling = self._by_spelling | other._by_spelling
        return both

    def spelt(self, text: str) -> tuple[Verb[H], str] | None:
        """The verb that the text begins with, in full, and the rest of the text."""
        words = text.split()
        for length in (4, 3, 2, 1):
            if verb := self._by_spelling.get(fold(" ".join(words[:length]))):
                return verb, " ".join(words[length:])
        return None

    def begin(self, text: str) -> tuple[Verb[H], str]:
        """As `spelt`, but an unambiguous start of a verb is enough."""
        if found := self.spelt(text):
            return found
        first, _, rest = text.strip().partition(" ")
        names = [verb.name for verb in self]
        aliases = [alias for verb in self for alias in verb.aliases]
        if not matching(first, names):
            if first and ANYTHING_ELSE in names and not matching(first, aliases):
                raise not_understood(text, names, "order", "help orders")
            names += aliases
        return self._by_spelling[fold(pick(first, names, "order"))], rest


def not_understood(
    text: str, names: Sequence[str], what: str, help: str, subject: str = ""
) -> InputError:
    """It may be a slip, or a player may be trying something that no rule covers."""
    first = text.split()[0]
    cause = unknown(first, names, what).cause
    if not cause.endswith("?"):
        cause = f"unknown {what} {quoted(first)}; `{help}` lists them."
    example = quoted(f"{subject}{ANYTHING_ELSE} {text}")[1:-1]
    return InputError(f"{cause} To rule on it yourself: `{example}`", about=first)


@dataclass
class Clause:
    verb: Verb[Any]
    text: str
    """All that followed the verb."""
    rest: str = ""
    """What followed the verb, up to the first keyword or flag."""
    parts: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)

    def need(self, part: str = "") -> str:
        words = self.parts.get(part, "") if part else self.rest
        if not words:
            raise self.misused()
        return words

    def misused(self) -> InputError:
        return InputError(f"write it as: {self.verb.usage}")


class Splitter:
    """Splits on punctuation and keywords, but never inside one of these names or in brackets."""

    def __init__(self, names: Iterable[str]) -> None:
        risky = {typewritten(name) for name in names if not name.isalnum()}
        self._names = sorted(risky, key=len, reverse=True)

    def subject(self, line: str) -> tuple[str, str] | None:
        colon = self._masked(line).find(":")
        return (line[:colon].strip(), line[colon + 1 :].strip()) if colon >= 0 else None

    def items(self, text: str, separator: str = r",|;|\band\b") -> list[str]:
        cuts = re.finditer(separator, self._masked(text), re.IGNORECASE)
        edges = [0, *(edge for cut in cuts for edge in cut.span()), len(text)]
        pieces = (
            text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)
        )
        return [piece for piece in pieces if piece]

    def clauses(
        self, text: str, verbs: Verbs[Any], continues: Callable[[str], bool]
    ) -> list[Clause]:
        """A comma starts a new clause, unless what follows is more of a list."""
        found: list[tuple[Verb[Any], str]] = []
        for piece in self.items(text, r"(?:[,;] *(?:and |then )?| then )") or [""]:
            last = found[-1] if found else None
            starts_a_clause = not last or (verbs.spelt(piece) and not _is_a_flag(last[0], piece))
            if last and not starts_a_clause and _goes_on(last[0], piece, continues):
                found[-1] = (last[0], f"{last[1]}, {piece}")
            else:
                found.append(verbs.begin(piece))
        return [self.clause(verb, rest) for verb, rest in found]

    def clause(self, verb: Verb[Any], text: str) -> Clause:
        clause = Clause(verb, text)
        marks = {word: _SHORT_KEYWORDS.get(word, word) for word in verb.slots if word}
        # The first word of a flag is enough: `called` for `called-shot`.
        marks |= {
            f: re.sub("-(.+)", lambda m: f"(?:[ -]{m[1].replace('-', '[ -]')})?", f)
            for f in verb.flags
        }
        pattern = "|".join(rf"(?<![\w-])({mark})(?![\w-])" for mark in marks.values())
        found = list(re.finditer(pattern, self._masked(text), re.IGNORECASE)) if marks else []
        ends = [mark.start() for mark in found] + [len(text)]
        clause.rest = text[: ends[0]].strip(" ,")
        for mark, end in zip(found, ends[1:], strict=True):
            word, words = list(marks)[(mark.lastindex or 1) - 1], text[mark.end() : end].strip(" ,")
            if word in verb.slots and not words and end < len(text):
                # As in `with flat of the blade`, where a flag follows the keyword.
                continue
            if word in clause.parts or (word in verb.slots and not words):
                raise clause.misused()
            if word in verb.slots:
                clause.parts[word] = words
            else:
                clause.flags.add(word)
                clause.rest = f"{clause.rest} {words}".strip()
        if clause.rest and "" not in verb.slots:
            raise clause.misused()
        return clause

    def _masked(self, text: str) -> str:
        # Only one-for-one changes, so that positions in the mask are positions in the text.
        masked = re.sub(r"\{.*\}|\[.*\]|\"[^\"]*\"", lambda m: "_" * len(m[0]), text)
        folded = text.casefold()
        for name in self._names:
            if name.casefold() in folded:
                masked = re.sub(re.escape(name), "_" * len(name), masked, flags=re.IGNORECASE)
        return masked


def _is_a_flag(verb: Verb[Any], piece: str) -> bool:
    """`called shot` may be a verb too, but not when it stands alone after an attack."""
    return any(fold(piece) in (fold(flag), flag.split("-")[0]) for flag in verb.flags)


def _goes_on(verb: Verb[Any], piece: str, continues: Callable[[str], bool]) -> bool:
    first = piece.split()[0].casefold()
    marks = [*verb.slots, *(flag.split("-")[0] for flag in verb.flags), *verb.flags]
    return "TEXT" in verb.slots.values() or first in marks or continues(piece)
