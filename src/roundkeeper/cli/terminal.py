"""The terminal table: a prompt with completion and history."""

import re
import shlex
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from roundkeeper.cli.piped import LEAVING
from roundkeeper.cli.screen import Screen
from roundkeeper.engine.prompts import DEFAULT
from roundkeeper.errors import Refused
from roundkeeper.fight import Fight
from roundkeeper.names import fold
from roundkeeper.saves.shelf import shelved

FINISH = "finish"
RECAP_LINES = 12
MOST_COMPLETIONS = 200


class Orders(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word = len(re.split(r"[ ,]", typed)[-1])
        for line in self.fight.completions(typed)[:MOST_COMPLETIONS]:
            yield Completion(line.rstrip() + " ", -len(typed), display=line[len(typed) - word :])


def sit_down(fight: Fight, *, resumed: bool) -> None:
    screen = Screen(fight, interactive=True)
    screen.opening(RECAP_LINES if resumed else None)
    how_to_resume = f"roundkeeper play {_save_name(fight)}"
    screen.say("It saves itself after every line. To come back to it:", "dim")
    screen.command(how_to_resume)
    screen.say("Try `help` and Tab. `finish` lets tactics end the fight; `quit` leaves it.", "dim")
    session: PromptSession[str] = PromptSession(
        completer=Orders(fight), history=InMemoryHistory(), complete_while_typing=False
    )
    while True:
        screen.ask()
        try:
            # A paste may hold several orders.
            lines = session.prompt("> ").splitlines() or [""]
        except KeyboardInterrupt:
            screen.say("`quit` or Ctrl-D leaves the table. The fight is saved.", "dim")
            continue
        except EOFError:
            break
        if fold(lines[0]) in LEAVING:
            break
        try:
            for line in _to_the_end(fight) if fold(lines[0]) == FINISH else lines:
                screen.reply(fight.order(line), line)
        except Refused as refused:
            screen.refused(refused)
        screen.bring_up_to_date()
    screen.say("Saved. To come back to it:")
    screen.command(how_to_resume)


def _to_the_end(fight: Fight) -> Iterator[str]:
    """Tactics play on until the fight is over, or a real die or a choice is wanted."""
    yield "tactics all"
    while not fight.finished and fight.prompt.kind == "orders":
        yield DEFAULT


def _save_name(fight: Fight) -> str:
    path = fight.path
    return shlex.quote(path.stem if path and shelved(path.stem) == path else str(path))
