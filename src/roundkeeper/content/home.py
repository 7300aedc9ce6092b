"""The folder that holds a user's saves, bestiary and map pictures."""

import os
from pathlib import Path

from platformdirs import user_data_path

from roundkeeper.errors import InputError


def home() -> Path:
    return Path(os.environ.get("ROUNDKEEPER_HOME") or user_data_path("roundkeeper", False))


def keep_file(path: Path, data: bytes) -> None:
    """Write a file somewhere in that folder."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    except OSError as error:
        cause = f"nothing can be kept here ({error.strerror}): set ROUNDKEEPER_HOME"
        raise InputError(cause, file=str(path.parent)) from None


def write_whole(path: Path, data: bytes) -> None:
    """All of it or none, even if two programs write at once."""
    draft = path.parent / f"{path.name}.{os.getpid()}.part"
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
