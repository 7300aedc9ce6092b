"""A creature's entry in a 2e encounter file: reading one, and what play changes in it."""

import json
import re
from typing import Annotated, Any, ClassVar

from msgspec import structs

from roundkeeper.engine.rule import rule, ruling
from roundkeeper.errors import InputError
from roundkeeper.names import exactly, lookup, quoted, typewritten, unknown, whole_number
from roundkeeper.reading.schema import Count, Name, Read, between
from roundkeeper.rules.adnd import entry as shared
from roundkeeper.rules.adnd.scores import SIZES
from roundkeeper.rules.adnd2e import tables
from roundkeeper.rules.adnd2e.arms import reach_of
from roundkeeper.rules.adnd2e.gear import WEAPONS, Weapon, item_named, spell_named
from roundkeeper.rules.adnd2e.state import ROUTED, Battle, Combatant

ARMOR_CLASS = rule(
    "2e.hit.ac",
    """AC = armour - 1 for a shield - magic pluses + DEX. Armour: none 10, leather 8, studded 7,
    scale 6, chain 5, banded 4, plate mail 3, field plate 2, full plate 1.""",
)
SPACE = ruling("2e.grid.space", "Up to size L fills 1 square, H 2x2 and G 3x3.")
MORALE_RATING = rule(
    "2e.morale.rating",
    """Predator 7, militia 10, regulars 12 (the default), elite 14, mindless 18. Lost 25% -2, or 50%
    -4; surprised -2; outnumbered 3:1 -4; outnumbering 3:1 +2; defending home +3.""",
)

RATINGS = {"predator": 7, "militia": 10, "regulars": 12, "elite": 14, "mindless": 18}
NEVER_CHECKS = -1
LOADS = ("none", "light", "moderate", "heavy", "severe")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SHORT_LEGGED = ("dwarf", "gnome", "halfling")
MONSTER_STRENGTH = dict(zip(SIZES, (3, 7, 10, 14, 17, 21), strict=True))

_PASSING = (*ROUTED, "prone", "grappled", "overborne", "pinned", "off-balance", "surprised")
_PLUS = re.compile(r"(.+?),? ?([+-]\d{1,2})|([+-]\d{1,2}) (.+)")
_PROTECTION = re.compile(r"(?:ring|cloak)(?: of protection)?,? ?\+(\d)", re.IGNORECASE)


def with_plus(text: str) -> tuple[str, int]:
    """`long sword +1` or `+1 long sword` as a name and a plus."""
    found = _PLUS.fullmatch(typewritten(text).strip())
    if not found:
        return text, 0
    return found[1] or found[4], whole_number(found[2] or found[3], -20, 20)


def parse_skill(text: str) -> tuple[str, int]:
    """`wis+3`, or the plain number needed."""
    if text.strip().isdecimal():
        return "", whole_number(text, 1, 40)
    ability, plus = with_plus(text)
    return lookup(ability, ABILITIES, "ability"), plus


def _armor(text: str) -> tuple[int, int]:
    name, plus = with_plus(text)
    short = {full.split()[0]: full for full in tables.ARMOR}
    full = short.get(exactly(name, short) or "") or lookup(name, tables.ARMOR, "armour")
    return tables.ARMOR[full], plus


def _morale(text: str) -> int:
    if text.strip().isdecimal():
        return whole_number(text, 1, 30)
    return RATINGS.get(lookup(text, [*RATINGS, "none"], "morale"), NEVER_CHECKS)


def _share_hidden(text: str) -> int:
    share = lookup(text.strip("% "), ("0", "25", "50", "75", "90", "100", "full"), "percentage")
    return 100 if share == "full" else int(share)


ShareHidden = Annotated[int, Read(_share_hidden)]


class Entry2e(shared.AdndEntry, kw_only=True):
    weapons: list[str | Weapon] = []
    attacks: list[Weapon] = []
    proficiencies: list[str] | None = None
    specialist: str = ""
    mailed_fist: bool = False

    armor: Annotated[tuple[int, int], Read(_armor)] = (10, 0)
    protection: Annotated[int, between(0, 10)] = 0
    load: Annotated[int, Read(lambda text: LOADS.index(lookup(text, LOADS, "load")))] = 0
    loaded_move: Annotated[int, between(0, 99)] | None = None
    cover: ShareHidden = 0
    concealment: ShareHidden = 0
    mount: str = ""
    trained: bool = True

    bruises: Count = 0
    morale: Annotated[int, Read(_morale)] | None = None
    home: bool = False
    skills: dict[Name, Annotated[tuple[str, int], Read(parse_skill)]] = {}
    points: Count = 0
    spells_bought: list[Annotated[int, between(1, 9)]] = []

    SYNONYMS: ClassVar[dict[str, str]] = shared.AdndEntry.SYNONYMS | {
        "armour": "armor",
        "weapon": "weapons",
        "character points": "points",
        "ml": "morale",
    }


def make(state: Battle, entry: Entry2e, name: str) -> Combatant:
    numbers = shared.common_numbers(entry, is_beast=bool(entry.attacks) and not entry.weapons)
    creature = Combatant(name=name, **numbers)
    creature.span = {"H": 2, "G": 3}.get(entry.size, 1)
    creature.speed = (
        (60 if entry.race in SHORT_LEGGED else 120) if entry.move is None else entry.move
    )
    usual_thac0 = tables.thac0(creature.classes, creature.hit_dice)
    creature.thac0 = usual_thac0 if entry.thac0 is None else entry.thac0
    usual_saves = tables.saves(creature.classes, creature.hit_dice, mindless=creature.mindless)
    creature.saves = shared.saves_given(entry, usual_saves)
    creature.xp = tables.experience(creature.hit_dice)
    if not creature.character and entry.strength is None:
        creature.strength = 0

    _equip(state, creature, entry)
    armor, creature.armor_plus = entry.armor
    magic = creature.armor_plus + creature.protection
    worn = armor - entry.shield - magic + tables.dexterity(entry.dex).ac
    creature.ac = worn if entry.ac is None else entry.ac

    creature.riding = entry.mount
    usual_morale = (
        None if creature.character else RATINGS["mindless" if entry.mindless else "regulars"]
    )
    creature.morale = None if entry.morale == NEVER_CHECKS else entry.morale or usual_morale
    for key in (
        *("mailed_fist", "load", "loaded_move", "cover", "concealment", "trained", "bruises"),
        *("home", "points"),
    ):
        setattr(creature, key, getattr(entry, key))
    creature.skills, creature.spells_bought = dict(entry.skills), list(entry.spells_bought)
    return creature


def _equip(state: Battle, creature: Combatant, entry: Entry2e) -> None:
    creature.spells, creature.spells_spent = (
        shared.spells_listed(names, lambda spell: spell_named(state, spell).name)
        for names in (entry.spells, entry.spent)
    )
    # A flask is a weapon, but one that is used up, so it may be listed either way.
    flasks = [text for text in entry.items if _is_flask(state, text)]
    others = [text for text in entry.items if text not in flasks]
    creature.items = shared.items_listed(others, lambda item: item_named(state, item))
    for written in [*entry.weapons, *flasks]:
        name, count = shared.how_many(written) if isinstance(written, str) else ("", None)
        weapon = weapon_named(state, name) if isinstance(written, str) else written
        if weapon.missile == "flask":
            creature.items[weapon.name] = creature.items.get(weapon.name, 0) + (count or 1)
        creature.weapons.append(weapon)
    natural = [structs.replace(attack, natural=True, count=1) for attack in entry.attacks]
    counts = [attack.count for attack in entry.attacks]
    creature.attacks = [
        each for each, count in zip(natural, counts, strict=True) for _ in range(count)
    ]
    if len(creature.weapons) + len(creature.attacks) > shared.MOST_CARRIED:
        raise InputError(f"the limit is {shared.MOST_CARRIED} weapons and attacks for one creature")

    arms = (weapon for weapon in (*creature.weapons, *creature.attacks) if weapon.is_melee)
    creature.longest_reach = max((reach_of(creature, weapon)[1] for weapon in arms), default=1)

    rings = (_PROTECTION.fullmatch(item) for item in creature.items)
    creature.protection = max([entry.protection, *(int(ring[1]) for ring in rings if ring)])
    if entry.specialist:
        creature.specialist = kind_of_weapon(state, creature, entry.specialist)
    if entry.proficiencies is not None:
        creature.proficiencies = [kind_of_weapon(state, creature, n) for n in entry.proficiencies]


def weapon_named(state: Battle, text: str) -> Weapon:
    if weapon := WEAPONS.get(state, text):
        return weapon
    name, plus = with_plus(text)
    weapon = WEAPONS.get(state, name)
    if weapon is None:
        error = unknown(name, WEAPONS.names(state), "weapon")
        raise InputError(f"{error.cause} (`weapons:` can define your own)", about=text)
    return structs.replace(weapon, plus=plus)


def kind_of_weapon(state: Battle, creature: Combatant, text: str) -> str:
    return exactly(text, [each.name for each in creature.weapons]) or weapon_named(state, text).name


def _is_flask(state: Battle, text: str) -> bool:
    weapon = WEAPONS.get(state, shared.how_many(text)[0])
    return weapon is not None and weapon.missile == "flask"


def saddle(state: Battle, rider: Combatant) -> None:
    """Join a new rider to the mount that its entry names."""
    mounts = [c.name for c in state.creatures.values() if c.side == rider.side and c is not rider]
    # Rider 2 of a group takes Horse 2.
    numbered = exactly(rider.riding + rider.name.removeprefix(rider.group), mounts)
    mount = state.creatures[
        exactly(rider.riding, mounts) or numbered or lookup(rider.riding, mounts, "mount")
    ]
    if mount.rider not in ("", rider.name) or mount.riding or rider.rider:
        cause = f"{quoted(mount.name)} cannot carry {rider.name}: one mount takes one rider"
        raise InputError(cause, about=rider.riding)
    rider.riding, mount.rider, mount.steed = mount.name, rider.name, True
    rider.present, rider.wave = mount.present, mount.wave = (
        rider.present and mount.present,
        rider.wave or mount.wave,
    )


def carried_over(creature: Combatant) -> dict[str, Any]:
    skills = {
        name: f"{ability}{plus:+}" if ability else plus
        for name, (ability, plus) in creature.skills.items()
    }
    changed = shared.common_carried_over(creature, _PASSING) | {
        "mount": creature.riding or None,
        "bruises": creature.bruises or None,
        "points": creature.points or None,
        "proficiencies": creature.proficiencies,
        "skills": skills or None,
        "spells-bought": creature.spells_bought or None,
    }
    # Flasks are now counted among its items.
    flasks = any(weapon.missile == "flask" for weapon in creature.weapons)
    return changed | ({"weapons": _without_flasks(creature) or None} if flasks else {})


def _without_flasks(creature: Combatant) -> list[Any]:
    written = json.loads(creature.entry).get("weapons", [])
    written = re.split("[,;]", written) if isinstance(written, str) else written
    pairs = zip(written if isinstance(written, list) else [written], creature.weapons, strict=False)
    return [text for text, weapon in pairs if weapon.missile != "flask" or isinstance(text, dict)]
