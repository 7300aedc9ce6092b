"""A fight with nobody to ask: orders from a pipe, or tactics alone."""

import io
import json
import re
import sys
from collections.abc import Iterator
from typing import Any, Protocol, cast

from roundkeeper.engine.orders.grammar import LONGEST_ORDER
from roundkeeper.engine.prompts import DEFAULT
from roundkeeper.engine.rule import ORDER, UNDO, VICTORY
from roundkeeper.engine.view import View
from roundkeeper.errors import InputError, Refused
from roundkeeper.fight import Fight, Reply
from roundkeeper.names import fold

LEAVING = ("quit", "exit")


class Output(Protocol):
    def reply(self, reply: Reply, line: str) -> None: ...

    def refused(self, refused: Refused) -> None: ...

    def final(self) -> None: ...


class JsonLines:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def reply(self, reply: Reply, line: str) -> None:
        if reply.withdrawn or fold(line) == "undo":
            self._print("undo", UNDO, events=reply.withdrawn)
        for event in reply.events:
            print(json.dumps(event))
        if reply.text:
            self._print("text", ORDER, text=reply.text)
        if reply.view:
            self._print("view", ORDER, **_standing(reply.view))
        sys.stdout.flush()

    def refused(self, refused: Refused) -> None:
        self._print("refused", refused.rule, message=refused.message)

    def final(self) -> None:
        self._print("state", VICTORY, seed=self.fight.seed, **_standing(self.fight.view()))

    def _print(self, kind: str, rule: str, **fields: Any) -> None:
        line = {"type": kind, "round": self.fight.round, "rule": rule, **fields}
        print(json.dumps(line), flush=True)


def _standing(view: View) -> dict[str, Any]:
    keys = ("name", "side", "hp", "max_hp", "at", "facing", "conditions", "present", "hidden")
    creatures = [{key: getattr(token, key) for key in keys} for token in view.creatures]
    for creature in creatures:
        if not creature["present"]:
            creature |= {"at": None, "conditions": [*creature["conditions"], "off the map"]}
    return {"winner": view.winner, "creatures": creatures}


def run_unattended(fight: Fight, *, auto: bool, as_json: bool) -> None:
    output = _output(fight, as_json)
    output.reply(Reply(fight.events()), "")
    for line in _rounds(fight) if auto else _script():
        try:
            output.reply(fight.order(line), line)
        except Refused as refused:
            if auto:
                raise InputError(refused.message) from None
            output.refused(refused)
    output.final()


def _output(fight: Fight, as_json: bool) -> Output:
    if as_json:
        return JsonLines(fight)
    from roundkeeper.cli.screen import Screen

    return Screen(fight)


def _rounds(fight: Fight) -> Iterator[str]:
    while not fight.finished:
        yield DEFAULT


def _script() -> Iterator[str]:
    """Blank lines, and comments that start with #, are skipped."""
    if sys.stdin is None:
        return
    # PowerShell's `>` writes UTF-16.
    data = cast(io.BufferedReader, sys.stdin.buffer)
    source = io.TextIOWrapper(data, encoding=json.detect_encoding(data.peek(4)))
    try:
        while line := source.readline(LONGEST_ORDER + 2):
            # The start of an overlong line is passed on to be refused, and the rest is dropped.
            rest = line
            while rest and not rest.endswith("\n"):
                rest = source.readline(1 << 16)
            if fold(line) in LEAVING:
                return
            if line.strip() and not line.lstrip().startswith("#"):
                yield re.sub(r"\s#\s.*", "", line.removesuffix("\n"))
    except UnicodeError:
        raise InputError("the orders are not UTF-8 text: save them again as UTF-8") from None
