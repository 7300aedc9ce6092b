"""The part of a ruleset that is the same in both editions."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from roundkeeper.engine.ruleset import Ruleset
from roundkeeper.engine.table import Table
from roundkeeper.rules.adnd import books, gm
from roundkeeper.rules.adnd.books import Book
from roundkeeper.rules.adnd.creature import LASTING, AdndState, C
from roundkeeper.rules.adnd.durations import parse_condition
from roundkeeper.rules.adnd.effects import Item, Spell
from roundkeeper.rules.adnd.entry import AdndFile
from roundkeeper.rules.adnd.spells import item_named, spell_named

S = TypeVar("S", bound=AdndState[Any])


class AdndRuleset(Ruleset[S, C]):
    file_type = AdndFile

    weapons: ClassVar[Book[Any]]
    spells: ClassVar[Book[Spell]]
    items: ClassVar[Book[Item]]
    unknown_spells_are_cast: ClassVar[str]
    """When, as in `in phase 3`."""

    @abstractmethod
    def plight(self, state: S, creature: C) -> list[str]:
        """The conditions that its hit points alone imply."""

    def learn(self, state: S, file: AdndFile) -> None:
        self.weapons.learn(state, file.weapons)
        self.spells.learn(state, file.spells)
        self.items.learn(state, file.items)

    def definitions(self, state: S) -> dict[str, Any]:
        return books.definitions(state)

    def brief(self, table: Table[S]) -> None:
        gm.brief_on_unknowns(table, self.spells, self.condition_names, self.unknown_spells_are_cast)

    def settle(self, state: S, creature: C, named: Sequence[str]) -> None:
        creature.conditions = dict(parse_condition(words, self.condition_names) for words in named)
        implied = [] if creature.hp_dice else self.plight(state, creature)
        # One who is listed as unconscious, but not as dying, has had its wounds bound.
        implied = implied[:1] if "unconscious" in creature.conditions else implied
        creature.conditions |= dict.fromkeys(implied, LASTING)

    def may_share(self, one: C, other: C) -> bool:
        return one.fallen or other.fallen or super().may_share(one, other)

    def is_fallen(self, creature: C) -> bool:
        return creature.fallen

    def is_helpless(self, creature: C) -> bool:
        return creature.helpless

    def conditions(self, creature: C) -> list[str]:
        return list(creature.conditions)

    def unplayed(self, state: S, creature: Any) -> list[str]:
        arms = [*creature.weapons, *creature.attacks]
        flasks = [weapon.name for weapon in arms]
        items = [name for name in creature.items if name not in flasks]
        magic = [spell_named(self.spells, state, name) for name in creature.spells_left()]
        magic += [item_named(self.items, self.spells, state, name) for name in items]
        magic += [creature.breath] if creature.breath else []
        left = [f"{weapon.name}: {weapon.text}" for weapon in arms if weapon.text] + [
            f"{each.name}: {each.text or 'its effect is not defined'}"
            for each in magic
            if each.text or each.is_all_text
        ]
        return list(dict.fromkeys(left))
