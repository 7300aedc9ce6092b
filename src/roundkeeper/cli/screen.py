"""A fight as text: its log, answers and refusals, with the board when that has changed."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from roundkeeper.cli.board import board, small_board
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
LINES_OF_PROMPT, MARGIN = 3, 6


class Screen:
    def __init__(self, fight: Fight, *, interactive: bool = False) -> None:
        self.fight = fight
        self.interactive = interactive
        # Everything is printed as `Text`, so no name is ever read as markup.
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.logged = 0
        self.printed = 0
        """Lines of log since the last prompt."""
        self.place: tuple[int, str] | None = None
        self.board_is_stale = False

    def say(self, text: str, style: str = "") -> None:
        self.console.print(Text(printable(text), style), soft_wrap=not self.interactive)

    def command(self, text: str) -> None:
        """Never wrapped, so that it can be copied."""
        self.console.print(Text(f"  {printable(text)}", "cyan"), soft_wrap=True)

    def opening(self, recap: int | None) -> None:
        events = self.fight.events()
        shown = [number for number, event in enumerate(events) if not event.get("quiet")]
        if recap and len(shown) > recap:
            self.logged = shown[-recap]
            self.say("Where the fight stopped:", "bold")
        self._log(events[self.logged :])
        self._board(room=self.console.height - 2 * LINES_OF_PROMPT)

    def reply(self, reply: Reply, line: str) -> None:
        if reply.withdrawn or fold(line) == "undo":
            self.logged -= reply.withdrawn
            self.place = None
            self.board_is_stale = True
            lines = f": the log ends at line {self.logged} again" if reply.withdrawn else ""
            self.say(f"Taken back{lines}.", "yellow")
        self.printed += self._log(reply.events)
        if reply.text:
            self._explain(reply.text)
        if reply.view:
            self._board()

    def bring_up_to_date(self) -> None:
        """Draw the board if what was just logged has changed it."""
        if self.board_is_stale and self.fight.prompt.kind in _NEEDS_THE_BOARD:
            self._board(room=self.console.height - self.printed - LINES_OF_PROMPT)
        self.printed = 0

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

    def _board(self, room: int | None = None) -> None:
        """If the whole board would push the rulings off the screen, a small one is drawn."""
        self.board_is_stale = False
        view, (width, height) = self.fight.view(), self.console.size
        whole = board(view, width)
        too_tall = room is not None and len(self.console.render_lines(whole)) > max(
            room, height // 2
        )
        self.console.print(small_board(view, width, height // 2) if too_tall else whole)

    def _log(self, events: Sequence[Event]) -> int:
        """Print the rulings, and return how many lines they took."""
        rows: list[tuple[str, Text]] = []
        before: Event = {}
        for event in events:
            self.logged += 1
            in_play = any(moment in event for moment in _MOMENTS)
            self.board_is_stale |= in_play or event["type"] in _CHANGES_THE_BOARD
            if event.get("quiet"):
                continue
            text, headings = Text(printable(event["text"]), _style(event)), self._headings(event)
            if before and not headings and (joiner := _joiner(before, event)):
                rows[-1][1].append(joiner).append_text(text)
            else:
                rows += [
                    *(("", heading) for heading in headings),
                    (str(self.logged), Text.assemble(text)),
                ]
            before = event
        lines = [line for row in rows for line in self._lines(*row)]
        for line in lines:
            self.console.print(line, soft_wrap=True)
        return len(lines)

    def _lines(self, number: str, text: Text) -> list[Text]:
        if not number:
            return [text]
        parts = (
            text.wrap(self.console, self.console.width - MARGIN)
            if self.interactive
            else text.split()
        )
        margins = [f"{number:>{MARGIN - 2}}  ", *[" " * MARGIN] * len(parts)]
        return [
            Text.assemble((margin, "dim"), part)
            for margin, part in zip(margins, parts, strict=False)
        ]

    def _headings(self, event: Event) -> list[Text]:
        """Its round and its phase, if those are new."""
        moment = next((f"{name} {event[name]}" for name in _MOMENTS if name in event), "")
        headings = []
        if self.place is None or event["round"] != self.place[0]:
            title = f"Round {event['round']}" if event["round"] else "Surprise"
            headings.append(Text(title, "bold underline"))
        if moment and (event["round"], moment) != self.place:
            headings.append(Text(f"  {moment.capitalize()}", "bold"))
        self.place = event["round"], moment
        return headings

    def _explain(self, text: str) -> None:
        """Lines with a tab are rows of two columns."""
        for is_table, lines in groupby(printable(text).split("\n"), lambda line: "\t" in line):
            rows = Table.grid(padding=(0, 2))
            if is_table:
                rows.add_column(style="cyan", max_width=self.console.width * 2 // 5)
            for line in lines:
                rows.add_row(*map(Text, line.split("\t", 1)))
            self.console.print(rows)


def _joiner(before: Event, event: Event) -> str:
    """What joins an event to the line before, if they are one ruling or a run of moves."""
    if event["type"] == before["type"] and event["type"] in ("move", "initiative"):
        return "; "
    is_its_wound = event["type"] == "damage" and before.get("hit")
    is_its_fall = event["type"] == "condition" and before["type"] == "damage"
    subject = event.get("actor" if is_its_fall else "target")
    return ". " if (is_its_wound or is_its_fall) and subject == before["target"] else ""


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
