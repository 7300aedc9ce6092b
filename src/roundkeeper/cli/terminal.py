"""The terminal table: a prompt with completion and history."""

import re
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from roundkeeper.cli.arguments import command_line
from roundkeeper.cli.piped import LEAVING
from roundkeeper.cli.screen import Screen
from roundkeeper.engine.prompts import DEFAULT
from roundkeeper.errors import InputError, Refused
from roundkeeper.fight import Fight
from roundkeeper.grid.squares import is_square, parse_square
from roundkeeper.names import exactly, fold, whole_number
from roundkeeper.saves.shelf import shelved

RECAP_LINES = 12
MOST_COMPLETIONS = 200
QUICK_FIGHTS = 500
IDLE_ROUNDS = 3
_DEEDS = ("attack", "move", "cast", "damage", "item")

_OWN_HELP = {
    "map": "map SQUARE\tThe part of a large map around that square.",
    "simulate": "simulate [NUMBER]\tThe odds from here, with tactics playing everyone.",
    "finish": "finish\tHand everyone to tactics, and play to the end.",
    "quit": "quit\tLeave the table. The fight is always saved.",
}
"""What only the terminal understands."""


class Orders(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word = len(re.split(r"[ ,]", typed)[-1])
        own = [name for name in _OWN_HELP if name.startswith(typed.lower())]
        for line in [*self.fight.completions(typed), *own][:MOST_COMPLETIONS]:
            yield Completion(line.rstrip() + " ", -len(typed), display=line[len(typed) - word :])


def sit_down(fight: Fight, *, resumed: bool) -> None:
    screen = Screen(fight, interactive=True)
    screen.opening(RECAP_LINES if resumed else None)
    screen.say("It saves itself after every line. Try `help` and Tab; `quit` leaves.", "dim")
    session: PromptSession[str] = PromptSession(
        completer=Orders(fight), history=InMemoryHistory(), complete_while_typing=False
    )
    leaving = False
    while not leaving:
        screen.ask()
        try:
            typed = session.prompt("> ")
        except KeyboardInterrupt:
            screen.say("`quit` or Ctrl-D leaves the table. The fight is saved.", "dim")
            continue
        except EOFError:
            break
        try:
            # A paste may hold several orders. A refusal stops the rest.
            for line in typed.splitlines() or [""]:
                if leaving := fold(line) in LEAVING:
                    break
                _obey(screen, line)
        except Refused as refused:
            screen.refused(refused)
        except InputError as error:
            screen.refused(Refused(str(error)))
        screen.bring_up_to_date()
    _say_where_it_is(screen)


def _obey(screen: Screen, line: str) -> None:
    fight = screen.fight
    match line.lower().split():
        case ["finish"]:
            _finish(screen)
        case ["simulate" | "odds"]:
            _simulate(screen, QUICK_FIGHTS)
        case ["simulate", number] if ":" not in number:
            _simulate(screen, whole_number(number))
        case ["map", square] if is_square(square):
            screen.look_at(parse_square(square))
        case ["save"] if not exactly(line, fight.prompt.choices):
            _say_where_it_is(screen)
        case ["help" | "?"]:
            screen.explain("\n".join([fight.order(line).text, *_OWN_HELP.values()]))
        case ["help", topic] if topic in _OWN_HELP:
            screen.explain(_OWN_HELP[topic])
        case _:
            screen.reply(fight.order(line), line)


def _finish(screen: Screen) -> None:
    """Tactics play on until the fight is over or stuck, or a real die or a choice is wanted."""
    fight = screen.fight
    screen.reply(fight.order("tactics all"), "")
    last_deed = fight.round
    while not fight.finished and fight.prompt.kind == "orders":
        if fight.round > last_deed + IDLE_ROUNDS:
            stuck = f"Nobody has acted for {IDLE_ROUNDS} rounds: can the sides reach each other?"
            screen.say(f"{stuck} `tactics all off` takes them back.", "yellow")
            return
        reply = fight.order(DEFAULT)
        screen.reply(reply, DEFAULT)
        if any(event["type"] in _DEEDS for event in reply.events):
            last_deed = fight.round


def _simulate(screen: Screen, fights: int) -> None:
    from roundkeeper.cli import odds, running
    from roundkeeper.simulation.runs import Simulation
    from roundkeeper.simulation.scenario import scenario_of
    from roundkeeper.simulation.workers import Workers

    run = Simulation(scenario_of(screen.fight), fights, None)
    running.follow(run, Workers())
    odds.show_odds(run.report())
    screen.scrolled()


def _say_where_it_is(screen: Screen) -> None:
    path = screen.fight.path
    name = path.stem if path and shelved(path.stem) == path else str(path)
    screen.say("Saved. To come back to it:")
    screen.command(command_line(["roundkeeper", "play", name]))
