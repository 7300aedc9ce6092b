"""The `play` command: opens a fight, and hands it to the table or the pipe."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.arguments import Json, Options, Seed, option_values, source_named
from roundkeeper.errors import InputError


def play(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="An encounter, an example or a save. Left out: the latest unfinished save.",
        ),
    ] = None,
    seed: Seed = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Let tactics play everyone to the end.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="SAVE", help="Save to this file after each answer."),
    ] = None,
    as_json: Json = False,
    option: Options = None,
) -> None:
    """Referee a fight in the terminal, typed or piped."""
    from roundkeeper.fight import Fight
    from roundkeeper.saves.shelf import new_save_path

    interactive = (
        sys.stdin is not None
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and not (auto or as_json)
    )
    source = source_named(file) if file else _latest()
    with Fight.open(
        source, seed=seed, options=option_values(option), ask=interactive, auto=auto
    ) as fight:
        resumed = fight.path is not None
        if save and not (fight.path and save.resolve() == fight.path.resolve()):
            fight.save(save)
        elif interactive and not resumed:
            fight.save(new_save_path(fight.view().title))
        if interactive:
            from roundkeeper.cli.terminal import sit_down

            sit_down(fight, resumed=resumed)
        else:
            from roundkeeper.cli.piped import run_unattended

            run_unattended(fight, auto=auto, as_json=as_json)


def _latest() -> str:
    from roundkeeper.saves.shelf import saved_fights

    for saved in saved_fights():
        if saved.unfinished:
            return str(saved.path)
    raise InputError("there is no fight to resume: name a file, or an example such as ford-2e")
