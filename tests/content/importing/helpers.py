import base64
import json

from roundkeeper.content.importing.formats import read_import
from roundkeeper.engine.referee import unpacked

PNG = b"\x89PNG\r\n\x1a\n" + b"pixels"
HERO = {
    "1e": {"name": "Hero", "class": "fighter", "level": 9, "hp": 70, "ac": 1},
    "2e": {"name": "Hero", "class": "fighter", "level": 9, "hp": 70, "ac": 1},
    "4e": {"name": "Hero", "class": "fighter", "level": 5, "hp": 70, "defenses": {"ac": 20}},
}
HERO["1e"]["weapons"] = HERO["2e"]["weapons"] = ["long sword +2"]
HERO["4e"]["powers"] = [{"name": "Sword", "attack": "+14 vs AC", "hit": "4d8+20 damage"}]
SIDES = "sides: {a: [{monster: goblin}]}\n"
BEAST = "AC 5; HD 2; #AT 1; D 1-6"


def only(text, ruleset="2e", **keys):
    """The one creature in the text."""
    (creature,) = read_import(text, ruleset, **keys).creatures
    return creature


def damage(creature):
    return [attack["damage"] for attack in creature.get("attacks", [])]


def uvtt(size=(6, 4), walls=(), doors=(), origin=(0, 0), image=PNG, closed=True):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": points([origin])[0], "map_size": points([size])[0]},
            "line_of_sight": [points(line) for line in walls],
            "portals": [{"bounds": points(door), "closed": closed} for door in doors],
            "image": base64.b64encode(image).decode(),
        }
    )


def block(**fields):
    fields = {"AC": "5", "HD": "2", "#AT": "1", "D": "1-6"} | fields
    return "Thing: " + "; ".join(f"{label} {value}" for label, value in fields.items() if value)


def names(fight):
    return [token.name for token in fight.view().creatures]


def map_in(encounter):
    return unpacked(encounter.rules, encounter.start).state.map


def unread(text, ruleset="2e"):
    found = read_import(text, ruleset)
    return " | ".join(found.unread + found.left_to_gm)
