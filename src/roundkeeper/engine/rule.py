"""The registry of rules. Ids end up in saves: never rename one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from roundkeeper.errors import InputError
from roundkeeper.names import fold, lookup
from roundkeeper.reading.schema import NO, YES

Source = Literal["game", "house rule", "ruling"]


@dataclass(frozen=True)
class Rule:
    id: str
    text: str
    source: Source


class Modifier(Struct, frozen=True, gc=False):
    rule: str
    value: int
    label: str

    def __str__(self) -> str:
        return f"{self.value:+} {self.label}"

    def at(self, value: int) -> "Modifier":
        """The same modifier with a value that depends on the creature."""
        return Modifier(self.rule, value, self.label)


@dataclass(frozen=True)
class Option:
    """A switch that a GM sets for a whole fight. The first of its values is the default.

    Declaring one is enough: it joins the options of the game that its rule belongs to.
    """

    name: str
    values: tuple[str, ...]
    rule: str
    help: str = ""
    """What it changes, unless it simply switches its rule on and off."""

    def __post_init__(self) -> None:
        _OPTIONS.append(self)

    def value(self, text: str) -> str:
        if "on" in self.values and fold(text) in YES + NO:
            return "on" if fold(text) in YES else "off"
        try:
            return lookup(text, self.values, f"value for {self.name}")
        except InputError as error:
            if "choose from" not in error.cause:
                error.cause += f" Its values are {', '.join(self.values)}."
            raise


@dataclass(frozen=True)
class Question:
    """A choice in mid-round, which a player may answer in advance with `when`."""

    name: str
    answers: tuple[str, ...]
    help: str


@dataclass(frozen=True)
class Reaction:
    """Something that a creature may do unbidden. `policy` holds until its player sets another."""

    name: str
    help: str
    policy: Literal["always", "ask", "never"] = "ask"
    also: tuple[str, ...] = ()
    """Other names for it."""


RULES: dict[str, Rule] = {}
_OPTIONS: list[Option] = []


def rule(rule_id: str, text: str, source: Source = "game") -> str:
    if rule_id in RULES:
        raise ValueError(f"{rule_id} is registered twice")
    RULES[rule_id] = Rule(rule_id, " ".join(text.split()), source)
    return rule_id


def ruling(rule_id: str, text: str) -> str:
    """A decision of ours, where the game is silent or contradicts itself."""
    return rule(rule_id, text, "ruling")


def rules_of(ruleset: str) -> list[Rule]:
    """A ruleset's rules by topic, then those of the table itself."""
    own = [entry for entry in RULES.values() if entry.id.startswith(f"{ruleset}.")]
    shared = [entry for entry in RULES.values() if entry.id.startswith("table.")]
    return sorted(own, key=lambda entry: entry.id) + shared


def options_of(ruleset: str) -> list[Option]:
    own = (option for option in _OPTIONS if option.rule.startswith(f"{ruleset}."))
    return sorted(own, key=lambda option: option.name)


def total(modifiers: Iterable[Modifier]) -> int:
    # Called hundreds of times a fight, on lists so short that a loop beats `sum`.
    value = 0
    for modifier in modifiers:
        value += modifier.value
    return value


ORDER = ruling("table.order", "An order that is refused changes nothing.")
GM_RULING = ruling(
    "table.gm",
    """The GM is above the rules: any order may be allowed and anything edited. It is logged, and
    can be undone.""",
)
DICE = ruling(
    "table.dice",
    """Faces given with `roll` are used first, then real dice are asked for. Other dice follow from
    the seed, round, roller and purpose, so undo never rerolls.""",
)
UNDO = ruling("table.undo", "Undo takes back one order or answer, and all that followed from it.")
HIDDEN = ruling(
    "table.hidden",
    "Other sides know nothing of a hidden creature until it attacks, casts or is revealed.",
)
VICTORY = ruling(
    "table.victory",
    """A fight is won when only one side can still fight. It earns the XP of all but those that a
    third side felled. Later orders are still carried out.""",
)
FAILURE = ruling(
    "table.failure", "A step that the program fails at is rolled back, and the GM may skip it."
)
