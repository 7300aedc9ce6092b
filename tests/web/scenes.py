"""Small encounters that differ only in their ruleset."""

RULESETS = ("1e", "2e", "4e")


def _fourth(bonus, ac):
    sword = {"name": "Sword", "basic": True, "range": "melee 1", "hit": "1d8 damage"}
    defenses = {"ac": ac, "fortitude": 12, "reflex": 12, "will": 12}
    return {"level": 1, "defenses": defenses, "powers": [sword | {"attack": f"+{bonus} vs AC"}]}


def hero(ruleset, name, at, **keys):
    adnd = {"level": 1, "ac": 5, "weapons": ["long sword"]}
    numbers = _fourth(5, 15) | {"surges": 8, "initiative": 30} if ruleset == "4e" else adnd
    return {"name": name, "class": "fighter", "hp": 200, "at": at, **numbers, **keys}


def monster(ruleset, name, at, *, armor=0, **keys):
    adnd = {"hd": 1, "ac": 6 - armor, "weapons": ["short sword"]}
    numbers = _fourth(4, 14 + armor) if ruleset == "4e" else adnd
    return {"name": name, "hp": 50, "at": at, **numbers, **keys}


def skirmish(ruleset, party=None, foes=None, **keys):
    """Unless others are given: Ann at B2, face to face with an Orc at C2."""
    party = party or [hero(ruleset, "Ann", "B2")]
    foes = foes or [monster(ruleset, "Orc", "C2")]
    return {"ruleset": ruleset, "map": "16x12", "sides": {"party": party, "foes": foes}, **keys}
