"""Character Builder `.dnd4e` files. The totals that the builder worked out are used."""

import re
from xml.etree.ElementTree import Element

from roundkeeper.content.importing.dnd4e import powers
from roundkeeper.content.importing.dnd4e.elements import number_in, text_at
from roundkeeper.content.importing.drafts import Draft, Keys
from roundkeeper.dice import parse_dice
from roundkeeper.errors import InputError
from roundkeeper.rules.dnd4e.powers.model import ABILITIES, DAMAGE_TYPES, DEFENSES, SKILLS

_FIGURES = {
    "hp": "hit points",
    "surges": "healing surges",
    "speed": "speed",
    "initiative": "initiative",
    "saves": "saving throws",
} | {ability[:3]: ability for ability in ABILITIES}
_SENSES = {"dar": ["darkvision"], "low": ["low-light vision"]}
_TEXTS = ("target", "trigger", "requirement", "miss", "effect", "special", "aftereffect")
_TAKEN = re.compile(
    r"power usage|action type|attack type|keywords|attack|hit|targets|flavor|display|class"
    r"|level(?: \d+)?|power type|prerequisite|_.*"
)
_FORMULA = re.compile(r"(?:\d|[A-Z]\w+ modifier)[^.;]{0,150}?damage")
_AT_A_LEVEL = re.compile(r"\s{0,40}(?:Level \d+:|Increase damage to)[^\n]*")


def read_character(root: Element) -> Draft:
    sheet = root.find("CharacterSheet")
    stats = {} if sheet is None else _stats(sheet)
    if sheet is None or "hit points" not in stats or "ac" not in stats:
        raise InputError("this character has no sheet: open it in the builder and save it again")
    draft = Draft.named(text_at(sheet, "Details/name"))
    chosen = {e.get("type"): e.get("name", "") for e in sheet.iterfind("RulesElementTally/*")}
    found: Keys = {
        "class": chosen.get("Class", "adventurer").lower(),
        "race": chosen.get("Race", "").lower(),
        "size": chosen.get("Size", "").lower(),
        "level": number_in(text_at(sheet, "Details/Level")),
        **{key: stats.get(name) for key, name in _FIGURES.items()},
        "defenses": {name: stats[name] for name in DEFENSES if name in stats},
        "skills": {name: stats[name] for name in SKILLS if name in stats},
        "resist": {k: stats[f"resist:{k}"] for k in DAMAGE_TYPES if stats.get(f"resist:{k}")},
    }
    draft.entry |= {key: value for key, value in found.items() if value not in (None, "", {})}
    if senses := _SENSES.get(chosen.get("Vision", "").lower()[:3]):
        draft.entry["senses"] = senses
    draft.unread += [f"no {name} is given" for name in DEFENSES if name not in stats]
    draft.unread.append(
        "feats, class features and items count only as far as they are in the totals"
    )
    draft.unread += _now_and_then(sheet)

    ranges = {
        item.get("name", ""): text_at(item, "specific[@name='Range']")
        for item in sheet.iterfind("LootTally/loot/RulesElement")
    }
    listed = [_power(each, ranges) for each in sheet.iterfind("PowerStats/Power")]
    powers.finish_powers(draft, [power for power in listed if power])
    return draft


def _stats(sheet: Element) -> dict[str, int]:
    stats = {}
    for stat in sheet.iterfind("StatBlock/Stat"):
        if (value := number_in(stat.get("value"))) is not None:
            for named in (stat, *stat.iterfind("alias")):
                stats[named.get("name", "").lower().removesuffix(" defense")] = value
    return stats


def _power(element: Element, ranges: dict[str, str]) -> Keys | None:
    name, weapon = element.get("name", ""), element.find("Weapon")
    said: dict[str, str] = {}
    for specific in element.iterfind("specific"):
        said.setdefault(specific.get("name", "").strip().lower(), text_at(specific))
    wielded = "" if weapon is None else weapon.get("name", "")
    if name == "Ranged Basic Attack" and wielded in ("", "Unarmed"):
        return None
    power: Keys = {"name": name} | ({"basic": True} if name.endswith("Basic Attack") else {})
    if (action := said.get("action type", "")) and not powers.set_action(power, action):
        powers.add(power, "special", f"Action: {action}")
    powers.set_usage(power, said.get("power usage") or "at-will")
    if "special" in said.get("power usage", "").lower() and "special" not in said:
        powers.add(power, "special", "It may be usable more often than once")
    if level := number_in(said.get("level")):
        power["level"] = level
    if words := re.findall(r"\w+", said.get("keywords", "").lower()):
        power["keywords"] = words

    aim = said.get("attack type") or (f"{name.split()[0]} weapon" if "basic" in power else "")
    has_range = _aim(power, aim, next((r for n, r in ranges.items() if r and n in wielded), ""))
    if weapon is not None and has_range:
        _attack(power, weapon, said)
    for key, text in said.items():
        if key in (*_TEXTS, "targets"):
            powers.add(power, "target" if key == "targets" else key, text)
        elif text and not _TAKEN.fullmatch(key):
            powers.add(power, "special", f"{key.capitalize()}: {text}")
    if not aim:
        melee = ", so it is taken as a melee attack" * ("attack" in power)
        powers.add(power, "special", f"The file has no range or text for this power{melee}")
    return power


def _aim(power: Keys, aim: str, weapon_range: str) -> bool:
    plain = " ".join(aim.lower().split())
    if plain in ("melee or ranged weapon", "ranged weapon"):
        melee = "melee weapon or " * plain.startswith("melee")
        if weapon_range:
            plain = f"{melee}ranged {weapon_range}"
        elif melee:
            plain = "melee weapon"
        else:
            plain = "ranged sight"
            powers.add(power, "special", "The file does not give the weapon's range")
    if plain and not powers.set_range(power, plain):
        powers.add(power, "special", f"Range: {aim}")
        return False
    return True


def _attack(power: Keys, weapon: Element, said: dict[str, str]) -> None:
    """With the first weapon listed, which is the one in hand."""
    bonus, defense = number_in(text_at(weapon, "AttackBonus")), text_at(weapon, "Defense")
    hit, dice = _AT_A_LEVEL.sub("", said.get("hit", "")), text_at(weapon, "Damage")
    if bonus is not None and defense.lower() in DEFENSES:
        power["attack"] = f"{bonus:+} vs {defense}"
    if "attack" in power and powers.accepts(parse_dice, dice):
        formula = _FORMULA.match(hit)
        words = f"{formula[0] if formula else ''} {text_at(weapon, 'DamageType')}".lower()
        kinds = " and ".join(kind for kind in DAMAGE_TYPES if kind in words)
        if formula or not hit:
            hit = f"{dice} {kinds} damage{hit[formula.end() :] if formula else ''}"
    powers.add(power, "hit", hit)
    if "attack" not in power:
        return
    critical = re.fullmatch(r"\d+\+(\d+d\d+)", text_at(weapon, "CritDamage").partition(",")[0])
    power |= {"crit": critical[1]} if critical else {}
    lowest = number_in(text_at(weapon, "CritRange").partition("-")[0])
    power |= {"crit-range": lowest} if lowest and lowest < 20 else {}


def _now_and_then(sheet: Element) -> list[str]:
    """The bonuses that the builder could not add up. It repeats them under every power."""
    lines = []
    for weapon in sheet.iterfind("PowerStats/Power/Weapon[1]"):
        lines += text_at(weapon, "Conditions").splitlines()
        if more := text_at(weapon, "CritDamage").partition(",")[2]:
            lines.append(f"on a critical hit with {weapon.get('name')}: {more}")
    return list(dict.fromkeys(filter(None, map(str.strip, lines))))
