"""Commands that only print: `rules`, `examples` and `saves`."""

import json
import shutil
import textwrap
from typing import Annotated

import typer

from roundkeeper.cli.arguments import Json
from roundkeeper.names import printable


def rules(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="1e, 2e or 4e.")],
    rule_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="One rule, or a topic such as hit.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print the rules that the referee applies."""
    from roundkeeper import rules as games
    from roundkeeper.engine.explain import rule_line, rules_named
    from roundkeeper.engine.rule import rules_of

    game = games.ruleset(ruleset)
    found = rules_named(game.id, rule_id) if rule_id else rules_of(game.id)
    if as_json:
        rows = [{"id": r.id, "text": r.text, "ruling": r.source == "ruling"} for r in found]
        print(json.dumps(rows, indent=1))
        return
    width = min(shutil.get_terminal_size().columns, 100)
    for rule in found:
        print(
            textwrap.fill(rule_line(rule), width, subsequent_indent="    ", break_on_hyphens=False)
        )
    for option in game.options:
        if any(rule.id == option.rule for rule in found):
            default, *others = option.values
            values = f"{default} (default), {', '.join(others)}"
            print(f"option {option.name}: {values}; see {option.rule}. {option.help}".rstrip())


def examples(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Print this one.")] = None,
) -> None:
    """List the bundled encounters, or print one to edit."""
    from roundkeeper.content.bundled import example_text, example_titles

    if name:
        print(example_text(name), end="")
        return
    titles = example_titles()
    for example, title in titles.items():
        print(f"{example:{max(map(len, titles))}}  {title}")


def saves() -> None:
    """List the fights that saved themselves, latest first."""
    from roundkeeper.content.home import home
    from roundkeeper.saves.shelf import saved_fights

    fights = saved_fights()
    for saved in fights:
        print(printable(f"{saved.changed:%Y-%m-%d %H:%M}  {saved.path.stem}  {saved.summary}"))
    folder = printable(str(home() / "saves"))
    print(f"They are in {folder}. Resume one: roundkeeper play NAME" if fights else "No saves yet.")
