"""Scenes for the 2e tests. Ann stands on E5 facing the orc on F5, unless a test says otherwise."""

from tests.support import of, play, scene

EXAMPLES = ["ford-2e", "causeway-2e"]
UNABLE = {"dead", "unconscious", "asleep", "held", "helpless", "stunned", "overborne"}


def _without_none(entry):
    return {key.strip("_").replace("_", "-"): v for key, v in entry.items() if v is not None}


def hero(name="Ann", **keys):
    usual = {"class_": "fighter", "level": 1, "hp": 60, "ac": 5, "weapons": ["long sword"]}
    return _without_none({"name": name, **usual, "at": "E5", "facing": "east", **keys})


def monster(name="Orc", **keys):
    usual = {"hd": 1, "hp": 60, "ac": 5, "weapons": ["long sword"], "morale": "none"}
    return _without_none({"name": name, **usual, "at": "F5", "facing": "west", **keys})


def wizard(*spells, **keys):
    return hero(**{"class_": "wizard", "level": 5, "weapons": ["dagger"], "spells": spells, **keys})


def duel(ann=None, orc=None, *, party=(), foes=(), **keys):
    sides = {"party": [ann or hero(), *party], "foes": [orc or monster(), *foes]}
    return scene("2e", sides, **{"map": "40x14", **keys})


def field(width=40, height=14, **squares):
    """An open map with symbols on some squares: field(E5="^")."""
    rows = [["."] * width for _ in range(height)]
    for name, symbol in squares.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = symbol
    return "\n".join(map("".join, rows))


def a_round(fight, *lines, dice=(5, 6)):
    initiative = [f"roll party initiative {dice[0]}", f"roll foes initiative {dice[1]}"]
    return play(fight, *initiative, *lines, "next")


def phases(events, kind="attack", **fields):
    return [event["phase"] for event in of(events, kind, **fields)]


def actors(events, kind="attack"):
    return [event["actor"] for event in of(events, kind)]


def needed(attack):
    return sum(part["value"] for part in attack["against"])


def random_order(fight, rng):
    if rng.random() < 0.25:
        return rng.choice(["next", "next", "next", "phase"])
    view = fight.view()
    here = [token for token in view.creatures if token.present] or view.creatures
    who = rng.choice([token for token in here if not token.fallen] or here)
    whom = rng.choice([token for token in here if token.side != who.side] or here).name
    anyone = rng.choice(here).name

    def square():
        column = min(len(view.map[0]) - 1, max(0, ord(who.at[0]) - 65 + rng.randint(-4, 4)))
        row = min(len(view.map), max(1, int(who.at[1:]) + rng.randint(-3, 3)))
        return f"{chr(65 + column)}{row}"

    def something(verb):
        lines = fight.completions(f"{who.name}: {verb} ")
        return rng.choice(lines).partition(": ")[2] if lines else "wait"

    if rng.random() < 0.1:
        condition = rng.choice(["prone", "stunned 1", "hasted 2", "slowed 2", "held 1", "asleep 2"])
        return "gm: " + rng.choice(
            [
                *(f"damage {anyone} 1d6", f"heal {anyone} 1d6", f"place {anyone} {square()}"),
                *(f"condition {anyone} {condition}", f"remove {anyone}", f"add {whom}"),
                *(f"hide {anyone}", f"push {anyone} 2 north", f"set {anyone} hp 3"),
            ]
        )
    order = rng.choice(
        [
            *["fight"] * 4,
            *["attack nearest"] * 3,
            *(f"{verb} {whom}" for verb in ("attack", "charge", "punch", "wrestle", "overbear")),
            *(f"{verb} {square()}" for verb in ("move", "run", "withdraw", "cover", "open")),
            *(f"move {square()}, attack {whom}", f"attack {whom} flat, move {square()}"),
            *(f"{something('cast')} at {rng.choice([anyone, square()])}", something("cast")),
            *(something("use"), f"bind {anyone}", f"mount {anyone}", f"close {whom}", "hold"),
            *("guard", "parry", "stand", "escape", "withdraw", "same", "turn", "dismount", "flee"),
        ]
    )
    return f"{who.side if rng.random() < 0.3 else who.name}: {order}"


def first_attack(fight, order="attack Orc", *rolls):
    return of(a_round(fight, *rolls, f"Ann: {order}"), "attack", actor="Ann")[0]


def damage(fight, faces, order="attack Orc", die=17):
    events = a_round(
        fight, f"roll Ann attack {die} 1 1", f"roll Ann damage {faces}", f"Ann: {order}"
    )
    return of(events, "damage", target="Orc")[0]["amount"]
