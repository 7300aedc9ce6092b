"""Adventure Tools `.monster` files."""

import re
from xml.etree.ElementTree import Element

from roundkeeper.content.importing.dnd4e import figures, powers
from roundkeeper.content.importing.dnd4e.elements import number_in, text_at
from roundkeeper.content.importing.drafts import Draft, Keys
from roundkeeper.errors import InputError

_NAME = "ReferencedObject/Name"
_FIGURES = {
    "hp": "HitPoints",
    "xp": "Experience",
    "initiative": "Initiative",
    "action-points": "ActionPoints",
    "saves": "SavingThrows/*",
    "regeneration": "Regeneration",
}


def read_monster(root: Element) -> Draft:
    draft = Draft.named(text_at(root, "Name"))
    entry = draft.entry
    found: Keys = {"level": number_in(text_at(root, "Level"))}
    for key, tag in (("role", "Role"), ("rank", "GroupRole"), ("size", "Size")):
        word = text_at(root, f"{tag}/{_NAME}").lower()
        found[key] = None if word in ("", "no role", "standard") else word
    found |= {key: _final(root.find(path)) for key, path in _FIGURES.items()}
    entry |= {key: value for key, value in found.items() if value is not None}
    if not entry.get("regeneration"):
        entry.pop("regeneration", None)
    entry["defenses"] = _by_name(root, "Defenses")
    if "hp" not in entry or len(entry["defenses"]) != 4:
        raise InputError(f"{entry['name']} lacks its hit points or a defense")
    entry |= {name[:3]: score for name, score in _by_name(root, "AbilityScores").items()}
    entry |= {"skills": skills} if (skills := _by_name(root, "Skills")) else {}

    figures.read_kinds(draft, " ".join(text_at(e, _NAME) for e in root.iterfind("Keywords/*")))
    ways = [
        f"{text_at(way, _NAME)} {_final(way.find('Speed'))} {text_at(way, 'Details')}".strip()
        for way in root.iterfind("Speeds/*")
    ]
    if (speed := _final(root.find("LandSpeed/Speed"))) is not None:
        figures.read_speed(draft, speed, ", ".join(ways))
    else:
        draft.unread.append("no speed is given")
    for label, path in (("Senses", "Senses"), ("Immune", "Immunities")):
        if names := [text_at(each, _NAME) for each in root.iterfind(f"{path}/*")]:
            figures.read_figures(draft, f"{label} {', '.join(names)}")
    for label, path in (("Resist", "Resistances"), ("Vulnerable", "Weaknesses")):
        for each in root.iterfind(f"{path}/*"):
            amount = f"{_final(each.find('Amount')) or ''} {text_at(each, _NAME)}"
            figures.read_figures(draft, f"{label} {amount} {text_at(each, 'Details')}")
    powers.finish_powers(draft, [_power(each) for each in root.iterfind("Powers/*")])
    return draft


def _final(element: Element | None) -> int | None:
    return None if element is None else number_in(element.get("FinalValue"))


def _by_name(root: Element, tag: str) -> dict[str, int]:
    pairs = ((text_at(e, "Name").lower(), _final(e)) for e in root.iterfind(f"{tag}/Values/*"))
    return {name: number for name, number in pairs if name and number is not None}


def _power(element: Element) -> Keys:
    power: Keys = {"name": text_at(element, "Name")}
    if words := [text_at(each, _NAME).lower() for each in element.iterfind("Keywords/*")]:
        power["keywords"] = words
    if element.tag == "MonsterTrait":
        radius = _final(element.find("Range"))
        power |= {"action": "trait"} | ({"range": f"aura {radius}"} if radius else {})
        powers.add(power, "effect", text_at(element, "Details"))
        return power

    if text_at(element, "IsBasic") == "true":
        power["basic"] = True
    if (action := text_at(element, "Action")) and not powers.set_action(power, action):
        powers.add(power, "special", f"Action: {action}")
    if usage := f"{text_at(element, 'Usage')} {text_at(element, 'UsageDetails')}".strip():
        powers.set_usage(power, re.sub(r"(?i)^recharge (?=recharge)", "", usage))
    powers.add(power, "trigger", text_at(element, "Trigger"))
    powers.add(power, "requirement", text_at(element, "Requirements"))
    first, *others = element.findall("Attacks/MonsterAttack") or [Element("")]
    aim = text_at(first, "Range")
    if not aim and (kind := text_at(element, "Type").lower()) not in ("", "none", "melee"):
        aim = kind
    powers.read_line(power, "; ".join(filter(None, [aim, _attack(first)])))
    powers.add(power, "target", text_at(first, "Targets").strip("()"))
    for key in ("Hit", "Miss", "Effect"):
        powers.add(power, key.lower(), _outcome(first.find(key)))
    for attack in [*first.iterfind("*/Attacks/MonsterAttack"), *others]:
        line = [text_at(attack, "Range"), _attack(attack), _outcome(attack.find("Hit"))]
        powers.read_body(power, "Secondary Attack: " + "; ".join(filter(None, line)))
        for key in ("Miss", "Effect"):
            if text := _outcome(attack.find(key)):
                powers.add(power, "special", f"Secondary {key.lower()}: {text}")
    return power


def _attack(attack: Element) -> str:
    bonuses = (
        (_final(each), text_at(each, "Defense/ReferencedObject/DefenseName"))
        for each in attack.iterfind("AttackBonuses/*")
    )
    return ", ".join(f"{bonus:+} vs {name}" for bonus, name in bonuses if bonus is not None)


def _outcome(element: Element | None, *, nested: bool = False) -> str:
    """The tool leaves dice on a hit that was never written, so they count only with words."""
    words = text_at(element, "Description")
    if element is None or not words:
        return ""
    dice = text_at(element, "Damage/Expression")
    if text_at(element, "Damage/AverageDamage/Type") == "None":
        dice = ""
    text = f"{dice} {words}".strip().rstrip(".") + "."
    if nested:
        return text
    later = [("Aftereffect", each) for each in element.iterfind("Aftereffects/*")]
    failed = element.findall("FailedSavingThrows/*")
    later += zip(("First failed save", "Second failed save", "Third"), failed, strict=False)
    later += [
        (f"Sustain {text_at(each, 'Action') or 'minor'}", each)
        for each in element.iterfind("Sustains/*")
    ]
    return " ".join([text, *(f"{label}: {_outcome(each, nested=True)}" for label, each in later)])
