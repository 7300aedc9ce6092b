"""The folder in which fights save themselves."""

import re
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from roundkeeper.content.home import home
from roundkeeper.errors import InputError
from roundkeeper.saves.store import Store


@dataclass(frozen=True)
class Saved:
    path: Path
    changed: datetime
    summary: str
    unfinished: bool


def new_save_path(title: str) -> Path:
    """Claims a free name by making an empty file, so that two new fights never share one."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:40] or "fight"
    folder = home() / "saves"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            try:
                (path := folder / f"{stem}-{number}.fight").touch(exist_ok=False)
            except FileExistsError:
                continue
            break
    except OSError as error:
        cause = f"fights cannot be saved here ({error.strerror}): use --save, or ROUNDKEEPER_HOME"
        raise InputError(cause, file=str(folder)) from None
    return path


def shelved(name: str) -> Path | None:
    """The save in the folder that has this name."""
    stem = name.lower().removesuffix(".fight")
    return next((path for path in _files() if path.stem.lower() == stem), None)


def saved_fights() -> list[Saved]:
    """Latest first."""
    return sorted(map(_describe, _files()), key=lambda saved: saved.changed, reverse=True)


def _files() -> list[Path]:
    return [path for path in (home() / "saves").glob("*.fight") if path.stat().st_size]


def _describe(path: Path) -> Saved:
    changed = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        with closing(Store(path)) as store:
            head = store.head()
    except InputError as error:
        return Saved(path, changed, error.cause, unfinished=False)
    progress = "over" if head.over else f"round {head.round}"
    return Saved(path, changed, f"{head.title} ({head.ruleset}), {progress}", not head.over)
