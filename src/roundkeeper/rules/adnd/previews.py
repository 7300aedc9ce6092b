"""The forms and common acts that both editions offer to a table played by pointing."""

from collections.abc import Callable

from roundkeeper.engine.preview import Field, Shortcut
from roundkeeper.rules.adnd.creature import AdndCreature
from roundkeeper.rules.adnd.effects import SELF, Item, Spell
from roundkeeper.rules.adnd.entry import RACES
from roundkeeper.rules.adnd.scores import GROUP_OF, SIZES

CHARACTER_FORM = (
    Field("class", "Class", "fighter", tuple(GROUP_OF)),
    Field("level", "Level", "1"),
    Field("race", "Race", "human", RACES),
    Field("hp", "Hit points", "rolled"),
    Field("ac", "AC", "10"),
    Field("shield", "Shield", "no", ("no", "yes")),
    Field("str", "STR", "10"),
    Field("dex", "DEX", "10"),
    Field("con", "CON", "10"),
    Field("weapons", "Weapons", "long sword +1, long bow"),
    Field("spells", "Spells", "sleep, magic missile x2"),
    Field("items", "Items", "potion of healing"),
)
MONSTER_FORM = (
    Field("hd", "Hit dice", "1"),
    Field("hp", "Hit points", "rolled"),
    Field("ac", "AC", "10"),
    Field("move", "Move", "12"),
    Field("size", "Size", "M", tuple(SIZES)),
    Field("xp", "XP"),
    Field("weapons", "Weapons", "spear, short bow"),
    Field(
        "attacks",
        "Natural attack",
        parts=(Field("name", "Name", "claw"), Field("damage", "Damage", "1d4")),
    ),
)


def magic_shortcuts(
    creature: AdndCreature, spell: Callable[[str], Spell], item: Callable[[str], Item]
) -> list[Shortcut]:
    found = [_aimed("cast", name, spell(name)) for name in dict.fromkeys(creature.spells_left())]
    for name in creature.items:
        if item(name).kind == "potion":
            found.append(Shortcut(name, (f"drink {name}",)))
        else:
            found.append(_aimed("use", name, item(name)))
    if creature.breath_left():
        found.append(Shortcut("breathe", ("breathe at {}",), "square"))
    return found


def _aimed(verb: str, name: str, spell: Spell) -> Shortcut:
    if spell.range == SELF and not spell.area:
        return Shortcut(name, (f"{verb} {name}",))
    aim = "square" if spell.area and not spell.targets else "target"
    return Shortcut(name, (f"{verb} {name} at {{}}",), aim)  # type: ignore[arg-type]
