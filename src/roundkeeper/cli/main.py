"""The `roundkeeper` command. Each command imports what it needs when it runs, so help is quick."""

import io
import sys

import typer

from roundkeeper.cli import importing, lookups, play, serve, simulate
from roundkeeper.errors import InputError
from roundkeeper.names import printable

BAD_INPUT = 2

app = typer.Typer(
    help="A combat referee for AD&D 1e, AD&D 2e and 4e. Try: roundkeeper play ford-2e",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"token_normalize_func": str.lower, "help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(simulate.simulate)
app.command()(simulate.compare)
app.command("import")(importing.import_)
app.command()(importing.bestiary)
app.command()(lookups.saves)
app.command()(lookups.rules)
app.command()(lookups.examples)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise write redirected output in a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="roundkeeper")
    except InputError as error:
        print(f"roundkeeper: {printable(str(error))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
