"""What came of one file or paste."""

from dataclasses import dataclass, field

from roundkeeper.content.importing.drafts import Keys
from roundkeeper.content.importing.maps.written import map_keys
from roundkeeper.content.importing.writing import distinctly_named, yaml_of
from roundkeeper.grid.maps import Map


@dataclass
class Imported:
    format: str
    """What it was recognised as, in words."""
    ruleset: str = ""
    """The game whose keys the entries have. A map suits any."""
    creatures: list[Keys] = field(default_factory=list)
    """Entries for an encounter file. Their `notes` repeat what was not read."""
    unread: list[str] = field(default_factory=list)
    left_to_gm: list[str] = field(default_factory=list)
    """Clauses that stay in a power's text, but that the grammar does not know."""
    title: str = ""
    map: Map | None = None
    image: bytes = b""
    """The map's picture, for `keep_picture`."""
    side: str = "monsters"

    def as_json(self) -> Keys:
        """As `import --json` prints it."""
        found: Keys = {"format": self.format, "ruleset": self.ruleset or None}
        found["creatures"] = [_in_full(entry, self.ruleset) for entry in self.creatures]
        return found | self._place() | {"unread": self.unread + self.left_to_gm}

    def as_yaml(self) -> str:
        """An encounter file, or for a map the part of one."""
        keys: Keys = {"ruleset": self.ruleset} if self.ruleset else {}
        sides = {"sides": {self.side: distinctly_named(self.creatures)}} if self.creatures else {}
        return yaml_of(keys | self._place() | sides)

    def _place(self) -> Keys:
        title = {"title": self.title} if self.title else {}
        return title | (map_keys(self.map) if self.map else {})


def _in_full(entry: Keys, ruleset: str) -> Keys:
    """With the fields that scripts rely on, even where the text left them out."""
    if ruleset == "4e":
        usual: Keys = {"level": None, "hp": None, "defenses": {}, "speed": None, "powers": []}
    else:
        level = str(entry["level"]) if "level" in entry else None
        usual = {"ac": None, "hd": level, "attacks": []}
        entry = entry | ({"hd": str(entry["hd"])} if "hd" in entry else {})
    return entry | {key: value for key, value in usual.items() if key not in entry}
