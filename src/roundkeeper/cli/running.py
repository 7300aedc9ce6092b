"""Seeing a simulation through in the terminal: its progress bar, Ctrl-C, JSON and CSV."""

import csv
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from roundkeeper.errors import InputError
from roundkeeper.names import counted, printable
from roundkeeper.simulation.playing import Row
from roundkeeper.simulation.rows import header, row
from roundkeeper.simulation.runs import Run, Simulation
from roundkeeper.simulation.workers import Workers

Writer = Callable[[list[Row]], None]


def follow(run: Run[Any], workers: Workers, write: Writer | None = None) -> None:
    """Play until the end or Ctrl-C. Anything amiss goes to standard error, whatever the output."""
    bar = Progress(
        "Fighting",
        BarColumn(20),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        "Ctrl-C for the figures so far",
        console=Console(stderr=True),
        transient=True,
        # Its own thread would be running when the pool forks.
        auto_refresh=False,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("", total=run.requested)
    with _ctrl_c() as stopped, _unlogged(), bar, closing(run.play(workers)) as batches:
        for rows in batches:
            if write:
                write(rows)
            bar.update(task, completed=run.played, refresh=True)
            if stopped.is_set():
                break
    if not run.has_figures:
        return
    if run.played < run.requested:
        _warn(f"stopped after {run.played:,} of {run.requested:,} fights")
    if failed := run.played - run.tallies[0].fights:
        first = min((f for tally in run.tallies for f in tally.failures), key=lambda f: f.number)
        _warn(f"{counted(failed, 'fight')} failed, starting with {first.number}: {first.error}")


def print_json(report: object) -> None:
    print(msgspec.json.encode(report).decode())


@contextmanager
def rows_to(name: str | None, run: Simulation) -> Iterator[Writer | None]:
    if name is None:
        yield None
        return
    cast, path = run.tallies[0].cast, Path(name)
    try:
        if name != "-" and path.is_file() and path.stat().st_size and path.suffix.lower() != ".csv":
            raise InputError("this exists already, and is not a .csv file to replace", file=name)
        # Without a byte order mark, Excel misreads any name that is not plain ASCII.
        encoding = "utf-8" if "".join(header(cast)).isascii() else "utf-8-sig"
        printed = nullcontext(sys.stdout)
        with printed if name == "-" else path.open("w", encoding=encoding, newline="") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow(header(cast))
            yield lambda rows: table.writerows(row(cast, run.seed, each[0]) for each in rows)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"it cannot be written: {error.strerror}", file=name) from None


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """The first stops between batches, so that no fight is half counted. A second stops at once."""
    stopped = Event()

    def stop(*_: object) -> None:
        stopped.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask logs tracebacks when its scheduler goes, which would bury our one message."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _warn(text: str) -> None:
    print(f"roundkeeper: {printable(text)}", file=sys.stderr)
