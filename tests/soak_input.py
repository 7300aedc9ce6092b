"""Generated input for every reader of ours: a trial for `tests/soak.py`."""

import json
import random
import re
from contextlib import suppress

from roundkeeper import Fight, InputError
from roundkeeper.content.bestiary import search
from roundkeeper.content.importing.formats import read_import
from roundkeeper.dice import parse_dice
from roundkeeper.grid.squares import parse_square, square_name
from tests.content.importing import samples
from tests.content.importing.helpers import HERO, uvtt
from tests.support import of, scene

SCRAPS = [
    *"{}[]()<>:;,#&*|'\"-+/.\\ \t\n\r\0\ufeff\u201c\u2212\u00bd\u00b2\u0663\u0130\u2726\u2028",
    *("", "1d", "d%", " x2", " or ", " and ", "null", "nil", "AC ", "HD ", "hp ", "Level 1 Brute"),
]
NUMBERS = [
    "0",
    "-1",
    "00",
    "1/0",
    "1.5",
    "1,000",
    "99",
    "201",
    "9" * 7,
    "9" * 5000,
    "1e999",
    "\u0663",
]
DICE = ["1D8 + 2", "d%", "2d6x2", "4d6kh3", "2-7", "(1d4+1)x10", "1d6-1d4", "1000d2"]
TEXTS = [
    *(samples.LINE, samples.NPC, samples.COLUMN, samples.TABBED, samples.OSRIC_3, samples.PARTY),
    *(samples.EARLY, samples.LATE, samples.ORCUS, samples.MONSTER, samples.CHARACTER),
    *(samples.WATABOU, samples.DONJON, samples.DONJON_GRID),
    uvtt(walls=[[(3, 0), (3, 1)], [(3, 2), (4.5, 4)]], doors=[[(3, 1), (3, 2)]]),
    "Name;Class;Level;HP;AC;Fort;Ref;Will;Attack;Damage\nBo;bard;2;26;16;12;13;15;8;1d8+4",
]


def damaged(text, rng):
    """With a few slips of the kinds that typing, scanning and pasting make."""
    for _ in range(rng.randint(1, 3)):
        pieces = re.findall(rng.choice([r"(?s)\w+|.", r"(?s)[^;\n]*.?"]), text) or [""]
        here, there = (rng.randrange(len(pieces)) for _ in range(2))
        slip = rng.random()
        if slip < 0.3 and (numbers := [n for n, piece in enumerate(pieces) if piece.isdecimal()]):
            pieces[rng.choice(numbers)] = rng.choice(NUMBERS)
        elif slip < 0.6:
            pieces[here] = rng.choice(SCRAPS) + pieces[here][rng.randint(0, 4) :]
        elif slip < 0.7:
            pieces[here], pieces[there] = pieces[there], pieces[here]
        elif slip < 0.8:
            pieces[here] *= rng.choice([0, 0, 2, 30])
        elif slip < 0.9:
            pieces[here] = pieces[here].swapcase()
        elif slip < 0.95:
            pieces[here] += rng.choice(TEXTS)[rng.randrange(40) :][: rng.randrange(200)]
        else:
            del pieces[here:]
        text = "".join(pieces)
    return text


def fights(fight):
    for _ in range(3):
        if not fight.finished:
            assert not of(fight.order("next").events, "failure")


def imported(rng):
    """Whatever is imported prints as an encounter that opens and can be fought."""
    text = damaged(rng.choice(TEXTS), rng)
    crop = damaged("A1:C3", rng) if rng.random() < 0.05 else ""
    try:
        found = read_import(text, rng.choice([None, None, "1e"]), crop=crop)
    except InputError:
        return
    json.dumps(found.as_json(), allow_nan=False)
    if found.map:
        found.ruleset, found.creatures = "2e", [{"monster": "goblin", "name": "Goblin"}]
    foe = f"  foes: [{json.dumps(HERO[found.ruleset] | {'name': 'Foe'})}]\n"
    try:
        fight = Fight.from_text(found.as_yaml() + foe, seed=1, auto=True)
    except InputError as error:
        if "no room" not in error.cause:
            raise
    else:
        fights(fight)


def power(rng):
    """A bestiary monster with one line of a power damaged."""
    monster = rng.choice(search("", "4e")).entry
    printed = dict(rng.choice(monster["powers"]))
    key = rng.choice([key for key in printed if isinstance(printed[key], str)])
    printed[key] = damaged(printed[key], rng)
    sides = {"a": [monster | {"powers": [printed]}], "b": [HERO["4e"]]}
    try:
        fight = scene("4e", sides, map="7x5", auto=True)
    except InputError:
        return
    fights(fight)


def notation(rng):
    """Dice and squares that are read print as something that reads the same."""
    dice = square = None
    with suppress(InputError):
        dice = parse_dice(damaged(rng.choice(DICE), rng))
    with suppress(InputError):
        square = parse_square(damaged(rng.choice(["A1", "c12", "GR200"]), rng))
    if dice:
        again = parse_dice(str(dice))
        assert (again.lowest, again.highest) == (dice.lowest, dice.highest)
        assert dice.lowest <= dice.total(dice.sides) <= dice.highest
    if square:
        assert parse_square(square_name(square)) == square


def mangled_import(number):
    """A damaged block, sheet, map, power, roll or square is refused, or works."""
    rng = random.Random(number)
    notation(rng)
    rng.choice([imported, imported, imported, power])(rng)
