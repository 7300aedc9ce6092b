"""The commands that bring material in: `import` and `bestiary`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from roundkeeper.cli.arguments import Json
from roundkeeper.errors import InputError
from roundkeeper.names import counted, printable

Ruleset = Annotated[str | None, typer.Option("--ruleset", metavar="R", help="1e, 2e or 4e.")]


def import_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file, or - for standard input.")],
    ruleset: Ruleset = None,
    ascending: Annotated[
        bool, typer.Option("--ascending", help="The armour classes are ascending: convert them.")
    ] = False,
    crop: Annotated[
        str, typer.Option("--crop", metavar="A1:Z30", help="Take only this part of a map.")
    ] = "",
    keep: Annotated[
        bool, typer.Option("--keep", help="Add the creatures to your bestiary.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Keep them even in place of your own of that name.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Turn stat blocks, a party or a map into an encounter file."""
    from roundkeeper.content import bestiary as monsters
    from roundkeeper.content.importing.formats import LARGEST_MAP, read_import
    from roundkeeper.content.importing.pictures import keep_picture
    from roundkeeper.reading.document import blaming, read_bytes

    with blaming(file="standard input" if file == "-" else file):
        if file == "-":
            data = sys.stdin.buffer.read(LARGEST_MAP + 1)
        else:
            data = read_bytes(Path(file), LARGEST_MAP, or_pipe=True)
        found = read_import(data, ruleset, ascending=ascending, crop=crop)
        if found.map and (keep or replace):
            raise InputError("this is a map, and a bestiary keeps only creatures")
    keep_picture(found.image)
    remarks = [] if as_json else [f"Not read: {line}" for line in found.unread + found.left_to_gm]
    if keep or replace:
        kept, passed = monsters.keep(found.creatures, found.ruleset, replace=replace)
        remarks += [f"Not kept: {line}" for line in passed]
        hint = " Use --replace to overwrite." * any("already" in line for line in passed)
        remarks.append(f"Kept {counted(len(kept), 'creature')} in your bestiary.{hint}")
    print(json.dumps(found.as_json(), indent=1) if as_json else found.as_yaml().rstrip("\n"))
    if remarks:
        print(printable("\n".join(remarks)), file=sys.stderr)


def bestiary(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS", help="Such as troll, poison or hd 4.")
    ] = None,
    ruleset: Ruleset = None,
    full: Annotated[bool, typer.Option("--full", help="Print whole entries, to edit.")] = False,
    as_json: Json = False,
) -> None:
    """Search the bundled monsters and your own."""
    from dataclasses import asdict

    from roundkeeper.content.bestiary import search
    from roundkeeper.content.importing.writing import yaml_of

    found = search(" ".join(words or []), ruleset)
    if as_json:
        print(json.dumps([asdict(monster) for monster in found], indent=1))
        return
    # One line serves 1e and 2e where they are alike.
    rows: dict[tuple[str, str], list[str]] = {}
    for monster in found:
        text = yaml_of(monster.entry) if full and monster.entry else monster.summary
        rows.setdefault((monster.name + " (yours)" * monster.own, text), []).append(monster.ruleset)
    width = max((len(name) for name, _ in rows), default=0)
    for (name, text), games in rows.items():
        shown = " ".join(games)
        print(printable(f"# {shown}\n{text}" if full else f"{name:{width}}  {shown:5}  {text}"))
    if not found:
        print("No monster fits. `roundkeeper import FILE --keep` adds your own.")
