"""Finding the one way in which a grammar's rules give a row of words.

The wording of powers is too ambiguous for lark's LALR parser, and its Earley parser takes some
15 ms a sentence. This works down from the top, tries only the rules that can begin with the next
word, and remembers every answer. Of two readings, the rule that is written first wins.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from lark.grammar import Rule

Parts = tuple["Match | int", ...]
"""For each symbol of a rule: its match, or the place of its word."""
Match = tuple[Rule, Parts]


@dataclass(eq=False, slots=True)
class _Step:
    """A point part way through rules that begin alike."""

    ends: Rule | None = None
    onward: dict[str, "_Step"] = field(default_factory=dict)
    phrases: dict[str, list[tuple[str, "_Step"]]] = field(default_factory=dict)
    """Those of `onward` that are rules, under each word that can begin them."""


class Matcher:
    """No rule may be empty, nor begin with itself by way of another."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.roots: dict[str, _Step] = defaultdict(_Step)
        steps = set()
        for rule in rules:
            step = self.roots[str(rule.origin.name)]
            for symbol in rule.expansion:
                steps.add(step)
                step = step.onward.setdefault(str(symbol.name), _Step())
            step.ends = step.ends or rule
        self.roots = dict(self.roots)
        # Lark spells `x+` as `xs: x | xs x`.
        self.repeats = {
            name: root.onward.pop(name) for name, root in self.roots.items() if name in root.onward
        }
        openers = {name: self._openers(name) for name in self.roots}
        for step in steps:
            for name, onward in step.onward.items():
                for word in openers.get(name, ()):
                    step.phrases.setdefault(word, []).append((name, onward))

    def _openers(self, name: str) -> set[str]:
        if name not in self.roots:
            return {name}
        return set().union(*map(self._openers, self.roots[name].onward))

    def match(self, words: Sequence[str], start: str) -> Match | None:
        """`words` are the names of terminals."""
        return _Search(self, [*words, ""]).matches(start, 0).get(len(words))


class _Search:
    def __init__(self, matcher: Matcher, words: list[str]) -> None:
        self.matcher = matcher
        self.words = words
        self.known: dict[tuple[str, int], dict[int, Match]] = {}

    def matches(self, name: str, at: int) -> dict[int, Match]:
        """The best match for each place at which the rule can end, furthest first."""
        if (name, at) in self.known:
            return self.known[name, at]
        found: dict[int, Match] = {}
        tried: set[tuple[_Step, int]] = set()
        self._follow(self.matcher.roots[name], at, (), found, tried)
        if again := self.matcher.repeats.get(name):
            end = at
            while end := min((later for later in found if later > end), default=0):
                self._follow(again, end, (found[end],), found, tried)
        if len(found) > 1:
            found = dict(sorted(found.items(), reverse=True))
        self.known[name, at] = found
        return found

    def _follow(
        self,
        step: _Step,
        at: int,
        parts: Parts,
        found: dict[int, Match],
        tried: set[tuple[_Step, int]],
    ) -> None:
        if step.ends and (at not in found or step.ends.order < found[at][0].order):
            found[at] = step.ends, parts
        word = self.words[at]
        if word in step.onward:
            self._follow(step.onward[word], at + 1, (*parts, at), found, tried)
        for name, onward in step.phrases.get(word, ()):
            for end, match in self.matches(name, at).items():
                if (onward, end) not in tried:
                    tried.add((onward, end))
                    self._follow(onward, end, (*parts, match), found, tried)
