"""Writing a side out as it stands, for the next encounter to include."""

import json
from pathlib import Path
from typing import Any

from roundkeeper.content.home import write_whole
from roundkeeper.content.importing.writing import yaml_of
from roundkeeper.engine.entries import ENCOUNTER_FORMAT
from roundkeeper.engine.muster import current_entry
from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.engine.state import State
from roundkeeper.errors import InputError
from roundkeeper.names import fold, pick
from roundkeeper.reading.document import read_text

HEADING = "# A roundkeeper party."


def party_text(rules: Ruleset[Any, Any], state: State[Any], side: str | None) -> str:
    """The living members of a side: unless one is named, the first that has a character."""
    side = pick(side, state.sides, "side") if side else state.party
    entries = [
        current_entry(rules, creature)
        for creature in state.creatures.values()
        if creature.side == side and "dead" not in rules.conditions(creature)
    ]
    if not entries:
        raise InputError(f"nobody of {side} is left alive")
    party = {"ruleset": rules.id, "format": ENCOUNTER_FORMAT}
    party |= _those_used(rules.definitions(state), fold(json.dumps(entries, ensure_ascii=False)))
    text = yaml_of(party | {"sides": {side: entries}})
    return f"{HEADING} List it under a side as `- include: FILE`.\n{text}"


def _those_used(definitions: dict[str, Any], written: str) -> dict[str, Any]:
    """The monsters' own weapons and spells are not the party's to take along."""

    def is_used(definition: Any) -> bool:
        keys = {fold(key): value for key, value in definition.items()}
        return "also" in keys or fold(keys.get("name", "")) in written

    used = {key: [*filter(is_used, entries)] for key, entries in definitions.items()}
    return {key: entries for key, entries in used.items() if entries}


def write_party(path: Path, text: str) -> None:
    """Replace last week's party, whole or not at all, but never any other file."""
    try:
        if path.exists() and not read_text(path).startswith(HEADING):
            raise InputError("this is not a party file, so it is left alone", file=str(path))
        write_whole(path, text.encode())
    except OSError as error:
        raise InputError(f"it cannot be written: {error.strerror}", file=str(path)) from None
