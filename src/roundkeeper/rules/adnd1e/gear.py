"""Weapons, spells and items as records. The built-in ones are in `data`."""

import re
from typing import Annotated, Any

from roundkeeper.engine.rule import rule
from roundkeeper.errors import InputError
from roundkeeper.names import quoted
from roundkeeper.reading.schema import Read, between
from roundkeeper.rules.adnd import spells
from roundkeeper.rules.adnd.books import Book
from roundkeeper.rules.adnd.creature import AdndState
from roundkeeper.rules.adnd.distances import without_feet
from roundkeeper.rules.adnd.effects import Item, Spell
from roundkeeper.rules.adnd.weapons import AdndWeapon

WEAPON_TABLE = rule(
    "1e.table.weapons",
    """Each weapon has a speed, a length, dice for small and large targets, and any rate of fire and
    ranges. Spears and pole arms can be set.""",
)
SPELL_TABLE = rule(
    "1e.table.spells",
    """Each spell has a casting time, range, area, effect and save. Touching a foe needs a hit. An
    area takes friends too, and its damage is rolled once for all. Sleep spares undead and rolls
    once for each band of hit dice present: to 1, 4d4; to 2, 2d4; to 3, 1d4; to 4, 1d2; to 4+4,
    1d2-1.""",
)
ITEM_TABLE = rule(
    "1e.table.items",
    """Potion of healing 2d4+2; of extra-healing 3d8+3. Oil of warding, which is our own, makes AC 2
    better for 10 rounds. No healing goes above maximum hp.""",
)


def _length(text: str) -> float:
    number = without_feet(text)[0].strip()
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2})?", number):
        raise InputError(f"{quoted(text)} is not a length in feet, such as 3.5", about=text)
    return float(number)


class Weapon(AdndWeapon, frozen=True, kw_only=True):
    speed: Annotated[int, between(0, 20)] = 5
    length: Annotated[float, Read(_length)] = 0
    """In feet. Left out, it is that of its wielder's natural weapons."""


FIST = Weapon(name="fist", damage="1d2", natural=True)

WEAPONS = Book("weapons", Weapon, "roundkeeper.rules.adnd1e")
SPELLS = Book("spells", Spell, "roundkeeper.rules.adnd1e")
ITEMS = Book("items", Item, "roundkeeper.rules.adnd1e")


def spell_named(state: AdndState[Any], name: str) -> Spell:
    return spells.spell_named(SPELLS, state, name)


def item_named(state: AdndState[Any], name: str) -> Item:
    return spells.item_named(ITEMS, SPELLS, state, name)
