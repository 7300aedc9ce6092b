"""The grammar itself. Loading it takes a moment, so it waits until a power is to be read."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput
from lark.lexer import Lexer

from roundkeeper.rules.dnd4e.powers.words import Owner, Word, plain_words

STARTS = ["sentence", "trigger_line", "requirement", "targets"]
LONGEST_SENTENCE = 70
"""In words. The time to parse grows faster than the length."""


class _Words(Lexer):
    """Hands over words that `plain_words` has already told apart."""

    def __init__(self, _: Any) -> None:
        pass

    def lex(self, words: tuple[Word, ...]) -> Iterator[Token]:  # type: ignore[override]
        keywords = _keywords()
        return (Token(kind or keywords[text], text, n) for n, (kind, text) in enumerate(words))


def parse(text: str, start: str, owner: Owner) -> Tree[Token] | None:
    words = plain_words(text, owner, _keywords())
    if not words or len(words) > LONGEST_SENTENCE:
        return None
    # Sentences that differ only in their numbers and names are parsed once.
    tree = _tree(tuple((kind, "" if kind else spelling) for kind, spelling in words), start)
    return None if tree is None else _filled(tree, words)


def _filled(tree: Tree[Token], words: tuple[Word, ...]) -> Tree[Token]:
    children = [
        _filled(child, words)
        if isinstance(child, Tree)
        else Token(child.type, words[child.start_pos or 0][1])
        for child in tree.children
    ]
    return Tree(tree.data, children)


@lru_cache(maxsize=4096)
def _tree(words: tuple[Word, ...], start: str) -> Tree[Token] | None:
    try:
        return _grammar().parse(words, start)
    except UnexpectedInput:
        return None


@cache
def _grammar() -> Lark:
    text = (files(__package__) / "powers.lark").read_text(encoding="utf-8")
    return Lark(text, parser="earley", lexer=_Words, start=STARTS)


@cache
def _keywords() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _grammar().terminals}
