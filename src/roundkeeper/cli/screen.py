"""A fight as text: its log, answers and refusals, with the board when that has changed."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from roundkeeper.cli.board import board
from roundkeeper.engine.prompts import Prompt
from roundkeeper.errors import Refused
from roundkeeper.fight import Fight, Reply
from roundkeeper.names import counted, fold, listed, printable

Event = dict[str, Any]

_STYLES = {
    "damage": "red",
    "heal": "green",
    "cast": "magenta",
    "spell-lost": "magenta",
    "item": "magenta",
    "condition": "yellow",
    "refused": "yellow",
    "failure": "bold red",
    "won": "bold green",
    "turn": "bold",
    "initiative": "cyan",
    "critical-event": "bold cyan",
    "move": "dim",
    "declared": "dim",
}
_CHANGES_THE_BOARD = {"move", "turn", "joined", "initiative", "won"}
_NEEDS_THE_BOARD = ("orders", "square", "creature")
_MOMENTS = ("phase", "segment")
MOST_CHOICES_SHOWN = 12


class Screen:
    def __init__(self, fight: Fight, *, interactive: bool = False) -> None:
        self.fight = fight
        self.interactive = interactive
        # Everything is printed as `Text`, so no name is ever read as markup.
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.logged = 0
        self.place: tuple[int, str] = (0, "")
        self.board_is_stale = False

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(printable(text), style), soft_wrap=True)

    def opening(self, recap: int | None) -> None:
        events = self.fight.events()
        shown = [number for number, event in enumerate(events) if not event.get("quiet")]
        if recap and len(shown) > recap:
            self.logged = shown[-recap]
            self.say("Where the fight stopped:", "bold")
        self._log(events[self.logged :])
        self._board()

    def reply(self, reply: Reply, line: str) -> None:
        if reply.withdrawn or fold(line) == "undo":
            self.logged -= reply.withdrawn
            self.place = (0, "")
            self.board_is_stale = True
            lines = f": the log ends at line {self.logged} again" if reply.withdrawn else ""
            self.say(f"Taken back{lines}.", "yellow")
        self._log(reply.events)
        if reply.text:
            self._explain(reply.text)
        if reply.view or (
            self.interactive and self.board_is_stale and self.fight.prompt.kind in _NEEDS_THE_BOARD
        ):
            self._board()

    def refused(self, refused: Refused) -> None:
        offer = " Type `allow` to rule that it can be done." if refused.can_allow else ""
        stop = "" if refused.message.endswith((".", "?")) else "."
        self.say(f"Refused: {refused.message}{stop}{offer}", "yellow")

    def ask(self) -> None:
        prompt = self.fight.prompt
        self.console.print(Text.assemble((printable(prompt.text), "bold"), (_hint(prompt), "dim")))

    def final(self) -> None:
        self._board()
        self.say(f"Seed: {self.fight.seed}", "dim")

    def _board(self) -> None:
        self.board_is_stale = False
        self.console.print(board(self.fight.view(), self.console.width))

    def _log(self, events: Sequence[Event]) -> None:
        lines: list[Text] = []
        before: Event = {}
        for event in events:
            self.logged += 1
            self.board_is_stale |= event["type"] in _CHANGES_THE_BOARD or any(
                m in event for m in _MOMENTS
            )
            if event.get("quiet"):
                continue
            text = Text(printable(event["text"]), _style(event))
            if (
                event["type"] == "damage"
                and before.get("hit")
                and before["target"] == event["target"]
            ):
                lines[-1] += Text(". ") + text
            else:
                lines += self._headed(event, text)
            before = event
        for line in lines:
            self.console.print(line, soft_wrap=True)

    def _headed(self, event: Event, text: Text) -> list[Text]:
        """The line with its number, and its round and phase if those are new."""
        moment = next((f"{name} {event[name]}" for name in _MOMENTS if name in event), "")
        lines = []
        if event["round"] != self.place[0]:
            lines.append(
                Text(f"Round {event['round']}" if event["round"] else "Surprise", "bold underline")
            )
        if moment and (event["round"], moment) != self.place:
            lines.append(Text(f"     {moment.capitalize()}", "bold"))
        self.place = event["round"], moment
        return [*lines, Text.assemble((f"{self.logged:4}   ", "dim"), text)]

    def _explain(self, text: str) -> None:
        """Lines with a tab are rows of two columns."""
        for is_table, lines in groupby(printable(text).split("\n"), lambda line: "\t" in line):
            rows = Table.grid(padding=(0, 2))
            if is_table:
                rows.add_column(style="cyan", max_width=self.console.width * 2 // 5)
            for line in lines:
                rows.add_row(*map(Text, line.split("\t", 1)))
            self.console.print(rows)


def _style(event: Event) -> str:
    if event["type"] == "attack":
        return "bold" if event["hit"] else ""
    return _STYLES.get(event["type"], "")


def _hint(prompt: Prompt) -> str:
    if prompt.kind == "orders":
        return ""
    if prompt.kind == "dice":
        call = {"attack": ", or `hit for 7` or `miss`", "damage": ", or `total 7`"}.get(
            prompt.purpose, ""
        )
        return f"  Type the faces{call if prompt.may_call else ''}. Enter rolls it for you."
    many = len(prompt.choices) > MOST_CHOICES_SHOWN
    choices = (
        f"One of {counted(len(prompt.choices), prompt.kind)}"
        if many
        else listed(prompt.choices, "or")
    )
    return printable(f"  {choices}. Enter: {prompt.default}.")
