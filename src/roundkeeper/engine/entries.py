"""The keys of an encounter file that mean the same in every ruleset."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from roundkeeper.dice import parse_dice
from roundkeeper.engine.state import Start
from roundkeeper.engine.temperament import temperament_named
from roundkeeper.errors import InputError
from roundkeeper.names import quoted, whole_number
from roundkeeper.reading.document import Node
from roundkeeper.reading.schema import Count, Direction, Name, Read, between

ENCOUNTER_FORMAT = 1
MOST_CREATURES = 500
MOST_SIDES = 8

Temperament = Annotated[str, Read(temperament_named)]


class HitPoints(Struct):
    current: int = 1
    maximum: int = 1
    dice: str = ""


def _hit_points(text: str) -> HitPoints:
    if "d" in text.lower():
        return HitPoints(dice=str(parse_dice(text)))
    now, _, most = text.partition("/")
    current, maximum = whole_number(now), whole_number(most or now)
    if maximum < max(current, 1):
        cause = f"{quoted(text)} should be the maximum, or current/maximum such as 0/12"
        raise InputError(cause, about=text)
    return HitPoints(current, maximum)


class Entry(Struct, kw_only=True):
    """One creature, or a group of like ones."""

    name: Name
    count: Annotated[int, between(1, MOST_CREATURES)] = 1
    hp: list[Annotated[HitPoints, Read(_hit_points)]] = []
    at: list[str] = []
    facing: Direction | None = None
    conditions: list[str] = []
    hidden: bool = False
    wave: Name | None = None
    tactics: bool | None = None
    temperament: Temperament | None = None
    real_dice: bool | None = None
    policies: dict[str, str] = {}
    xp: Count | None = None
    notes: str = ""

    SYNONYMS: ClassVar[dict[str, str]] = {"hit points": "hp", "note": "notes"}


FillIn = Callable[[Any, Node], tuple[list[Node], list[str]]]
"""Given the ruleset, turns `monster:` and `stats:` into entries, and says what was not read."""


def as_written(_: Any, entry: Node) -> tuple[list[Node], list[str]]:
    return [entry], []


class Include(Struct):
    """A party written out after another fight, and where it stands now."""

    include: str
    at: list[str] = []


class EncounterFile(Struct, kw_only=True):
    ruleset: str
    format: int = ENCOUNTER_FORMAT
    title: str = ""
    options: dict[str, str] = {}
    start: Start = "aware"
    surprised: list[str] = []
    map: Node | None = None
    legend: dict[str, list[str]] = {}
    covered: list[str] = []
    tactics: list[str] = []
    temperament: dict[str, Temperament] = {}
    real_dice: list[str] = []
    sides: dict[Name, list[Node]]
