"""Small fights whose odds can be worked out by hand."""

import json
from dataclasses import dataclass

RULESETS = ("1e", "2e", "4e")
EXAMPLES = ("crypt-1e", "ford-2e", "bridge-4e")
SCHEDULER_ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@dataclass(frozen=True)
class Duellist:
    name: str
    hp: int
    needs: int
    """The least face of the d20 that hits."""
    die: int


ANN = Duellist("Ann", hp=9, needs=9, die=6)
BO = Duellist("Bo", hp=7, needs=12, die=8)


def brute(ruleset, who, **keys):
    """A fearless monster with one attack, that needs `who.needs` against another such."""
    entry = {"name": who.name, "hp": who.hp}
    if ruleset == "4e":
        attack = {"attack": f"+{20 - who.needs} vs AC", "hit": f"1d{who.die} damage"}
        entry["level"] = 1
        entry["defenses"] = dict.fromkeys(("ac", "fortitude", "reflex", "will"), 20)
        entry["powers"] = [{"name": "Claw", "basic": True, "range": "melee 1", **attack}]
    else:
        entry |= {"hd": 2, "ac": 5, "thac0": who.needs + 5, "morale": "none"}
        entry["attacks"] = [{"name": "claw", "damage": f"1d{who.die}"}]
    return entry | keys


def written(folder, ruleset, sides, **keys):
    path = folder / f"fight-{len(list(folder.iterdir()))}.yaml"
    path.write_text(json.dumps({"ruleset": ruleset, **keys, "sides": sides}), encoding="utf-8")
    return path


def duel(folder, ruleset, one=ANN, other=BO, **keys):
    sides = {"west": [brute(ruleset, one, at="A1")], "east": [brute(ruleset, other, at="B1")]}
    if ruleset == "4e":
        keys = {"options": {"out-of-turn-defense": "off"}} | keys
    return written(folder, ruleset, sides, **{"map": "2x1"} | keys)
