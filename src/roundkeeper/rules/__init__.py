"""The games. Each is one folder, whose `ruleset` module defines `RULESET`, and one line here."""

from importlib import import_module
from typing import Any

from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.names import lookup

FOLDERS = {"1e": "adnd1e", "2e": "adnd2e", "4e": "dnd4e"}


def ruleset(name: str) -> Ruleset[Any, Any]:
    """Only the game that is asked for is loaded."""
    folder = FOLDERS[lookup(name, FOLDERS, "ruleset")]
    rules: Ruleset[Any, Any] = import_module(f"{__name__}.{folder}.ruleset").RULESET
    return rules
