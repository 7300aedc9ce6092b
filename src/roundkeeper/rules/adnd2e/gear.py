"""Weapons, spells and items as records. The built-in ones are in `data`."""

import re
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import field

from roundkeeper.engine.rule import rule
from roundkeeper.errors import InputError
from roundkeeper.names import quoted, typewritten, whole_number
from roundkeeper.reading.schema import Notation, Read, between
from roundkeeper.rules.adnd import spells
from roundkeeper.rules.adnd.books import Book
from roundkeeper.rules.adnd.effects import Definition, Item, Spell
from roundkeeper.rules.adnd.scores import parse_size
from roundkeeper.rules.adnd.specials import Venom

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


def _reach(text: str) -> tuple[int, int]:
    number, only, _ = text.lower().partition("only")
    reach = whole_number(number, 0, 10)
    return (reach if only else 2 if reach >= 3 else min(reach, 1)), reach


def _rate(text: str) -> int:
    """In halves of a shot."""
    if found := re.fullmatch(r"(\d)[/\u2044]2", typewritten(text).strip()):
        return whole_number(found[1], 1, 9)
    return 2 * whole_number(text, 1, 10)


def _ranges(text: str) -> tuple[int, ...]:
    limits = tuple(whole_number(part, 1, 1000) for part in text.split("/"))
    if len(limits) != 3 or list(limits) != sorted(limits):
        raise InputError(f"{quoted(text)} should be short/medium/long, such as 6/12/18", about=text)
    return limits


class Weapon(Definition, frozen=True, kw_only=True):
    """A weapon, or one of a monster's natural attacks."""

    damage: Notation
    large: Notation = ""
    size: Annotated[str, Read(parse_size)] = "M"
    phase: Annotated[int, between(1, 5)] = 3
    speed: Annotated[int, between(0, 20)] = 0
    reach: Annotated[tuple[int, int], Read(_reach)] = (1, 1)
    """The nearest and the farthest that it strikes."""
    rof: Annotated[int, Read(_rate)] = 2
    range: Annotated[tuple[int, ...], Read(_ranges)] = ()
    missile: Literal["thrown", "bow", "crossbow", "sling", "flask"] = "thrown"
    hands: Annotated[int, between(1, 2)] = 1
    can_be_set: bool = field(default=False, name="set")
    charge: bool = False
    burns: Notation = ""
    plus: Annotated[int, between(-10, 10)] = 0
    natural: bool = False
    count: Annotated[int, between(1, 20)] = 1
    effect: Venom | None = None
    text: str = ""
    """What else a hit does, for the GM to apply."""

    @property
    def label(self) -> str:
        return f"{self.name} {self.plus:+}" if self.plus else self.name

    @property
    def is_melee(self) -> bool:
        return self.reach[1] > 0 and self.missile == "thrown"


FIST = Weapon(name="a punch", damage="1d2", size="S", phase=2)
MAILED_FIST = Weapon(name="a punch", damage="1d3", size="S", phase=2)

WEAPONS = Book("weapons", Weapon, "roundkeeper.rules.adnd2e")
SPELLS = Book("spells", Spell, "roundkeeper.rules.adnd2e")
ITEMS = Book("items", Item, "roundkeeper.rules.adnd2e")


def spell_named(state: "Battle", name: str) -> Spell:
    return spells.spell_named(SPELLS, state, name)


def item_named(state: "Battle", name: str) -> Item:
    return spells.item_named(ITEMS, SPELLS, state, name)
