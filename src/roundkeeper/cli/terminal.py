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
from roundkeeper.errors import Refused
from roundkeeper.fight import Fight
from roundkeeper.names import fold
from roundkeeper.saves.shelf import shelved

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
    screen.say("Type `help` for orders, Tab to complete, `quit` to stop.", "dim")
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
        for line in lines:
            try:
                screen.reply(fight.order(line), line)
            except Refused as refused:
                screen.refused(refused)
                break
    screen.say("Saved. To come back to it:")
    screen.command(how_to_resume)


def _save_name(fight: Fight) -> str:
    path = fight.path
    return shlex.quote(path.stem if path and shelved(path.stem) == path else str(path))
