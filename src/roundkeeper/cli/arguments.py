"""Arguments that several commands take."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.errors import InputError
from roundkeeper.names import quoted

Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Makes the program's dice repeatable.")
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set a rule option. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]


def option_values(options: list[str] | None) -> dict[str, str]:
    return assignments("--option", options, "needs a value, as in critical-hits=on")


def assignments(flag: str, given: list[str] | None, advice: str) -> dict[str, str]:
    """Each NAME=VALUE of a flag that may be repeated. A name may itself hold an equals sign."""
    pairs = [each.rpartition("=") for each in given or []]
    for _, equals, text in pairs:
        if not equals:
            raise InputError(f"{flag} {quoted(text)} {advice}")
    return {name: value for name, _, value in pairs}


def source_named(file: str) -> str:
    """A file, an example, or the name of a fight that saved itself."""
    from roundkeeper.saves.shelf import shelved

    shelf = shelved(file)
    return str(shelf) if shelf and not Path(file).exists() else file


def command_line(words: Sequence[str]) -> str:
    """A command to copy, quoted for this platform's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
