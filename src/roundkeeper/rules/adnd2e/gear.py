"""Weapons, spells and items as records. The built-in ones are in `data`."""

from typing import TYPE_CHECKING, Annotated

from roundkeeper.engine.rule import rule
from roundkeeper.reading.schema import Read, between
from roundkeeper.rules.adnd import spells
from roundkeeper.rules.adnd.books import Book
from roundkeeper.rules.adnd.effects import Item, Spell
from roundkeeper.rules.adnd.scores import parse_size
from roundkeeper.rules.adnd.weapons import AdndWeapon

if TYPE_CHECKING:
    from roundkeeper.rules.adnd2e.state import Battle

WEAPON_TABLE = rule(
    "2e.table.weapons",
    "Each weapon has a size, a phase, dice for small and large targets, a reach and any ranges.",
)
SPELL_TABLE = rule(
    "2e.table.spells",
    "Each spell has a casting time, range, area, effect and save. Saves are against spell.",
)
ITEM_TABLE = rule(
    "2e.table.items",
    """Potion of healing 2d4+2; of extra-healing 3d8+3. Wand of magic missiles: 1d4+1 a charge. A
    scroll is cast at level 6, or one above the lowest that could cast its spell if that is
    more.""",
)


class Weapon(AdndWeapon, frozen=True, kw_only=True):
    size: Annotated[str, Read(parse_size)] = "M"
    phase: Annotated[int, between(1, 5)] = 3
    hands: Annotated[int, between(1, 2)] = 1
    charge: bool = False


FIST = Weapon(name="a punch", damage="1d2", size="S", phase=2)
MAILED_FIST = Weapon(name="a punch", damage="1d3", size="S", phase=2)

WEAPONS = Book("weapons", Weapon, "roundkeeper.rules.adnd2e")
SPELLS = Book("spells", Spell, "roundkeeper.rules.adnd2e")
ITEMS = Book("items", Item, "roundkeeper.rules.adnd2e")


def spell_named(state: "Battle", name: str) -> Spell:
    return spells.spell_named(SPELLS, state, name)


def item_named(state: "Battle", name: str) -> Item:
    return spells.item_named(ITEMS, SPELLS, state, name)
