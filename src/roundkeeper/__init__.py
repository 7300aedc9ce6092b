"""A combat referee for tabletop D&D. The names below are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from roundkeeper.errors import InputError, Refused

if TYPE_CHECKING:
    from roundkeeper.fight import Fight
    from roundkeeper.simulation.runs import compare, replay, simulate

__all__ = ["Fight", "InputError", "Refused", "compare", "replay", "simulate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `roundkeeper --help` does not wait for the engine.
    if name == "Fight":
        return import_module("roundkeeper.fight").Fight
    if name in ("compare", "replay", "simulate"):
        return getattr(import_module("roundkeeper.simulation.runs"), name)
    raise AttributeError(f"module 'roundkeeper' has no attribute {name!r}")
