"""Making printed wording plain enough for a small grammar."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from roundkeeper.names import typewritten
from roundkeeper.rules.dnd4e.powers.model import ABILITIES, DAMAGE_TYPES, DEFENSES, SIZES, SKILLS

Word = tuple[str, str]
"""The grammar's name for a kind of word, or "" for a keyword, and its plain spelling."""

CONDITIONS = (
    "blinded", "dazed", "deafened", "dominated", "grabbed", "helpless", "immobilized",
    "insubstantial", "invisible", "marked", "petrified", "prone", "removed", "restrained",
    "slowed", "stunned", "surprised", "unconscious", "weakened",
)  # fmt: skip
CREATURE_KINDS = (
    "angel", "aquatic", "construct", "demon", "devil", "dragon", "giant", "ooze", "plant",
    "reptile", "shapechanger", "spider", "undead",
)  # fmt: skip
BONUS_TYPES = ("armor", "enhancement", "feat", "item", "power", "proficiency", "racial", "shield")

_KINDS = {
    word: kind
    for kind, words in (
        ("CONDITION_NAME", CONDITIONS),
        ("TYPE", DAMAGE_TYPES),
        ("ABILITY_NAME", ABILITIES),
        ("DEFENSE_NAME", DEFENSES),
        ("SKILL", SKILLS),
        ("SIZE_NAME", SIZES),
        ("BONUS_TYPE", BONUS_TYPES),
        ("SIGN", "+-"),
    )
    for word in words
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 1)},
    **{ability[:3]: ability for ability in ABILITIES},
    **dict.fromkeys(("are", "becomes", "become", "being"), "is"),
    **dict.fromkeys(("they", "he", "she", "them", "him", "itself"), "it"),
    **dict.fromkeys(("their", "his", "her"), "its"),
    "has": "have", "does": "do", "yourself": "you", "self": "you", "then": "and", "begins": "start",
    "begin": "start", "beginning": "start", "flies": "fly", "bloodies": "bloody", "who": "that",
    "fort": "fortitude", "ref": "reflex", "mod": "modifier", "heals": "regain", "gets": "gain",
    "defence": "defense", "defences": "defense", "immobilised": "immobilized", "every": "each",
    # The words of the open retro-clones.
    "staggered": "bloodied", "persistent": "ongoing", "grappled": "grabbed",
    "immobile": "immobilized", "recovery": "surge", "grapple": "grab",
    "shunted": "slid", "shunts": "slide", "refreshes": "recharge", "grappling": "grabbing",
}  # fmt: skip
# The first string is in every match: looking for it is much quicker than trying the pattern.
_PHRASES = [
    (cue, re.compile(pattern), plain)
    for cue, pattern, plain in (
        ("", r"^(in addition|additionally|also),? ", ""),
        ("as a free", r"\bas a free action\b", " "),
        ("up to", r"\bup to\b", " "),
        ("his or her", r"\bhis or her\b", "its"),
        (" choice", r"\bof (your|its|their|his|her) choice\b", " "),
        ("from play", r"\bfrom play\b", " "),
        ("can't", r"\bcan't\b", "cannot"),
        ("doesn't", r"\bdoesn't\b", "does not"),
        ("twice", r"\btwice\b", "2 times"),
        ("once", r"\bonce\b(?! per)", "1 time"),
        ("half", r"\bone[- ]half( of)?\b", "half"),
        ("each time", r"\beach time\b", "whenever"),
        ("turns in", r"\bturns invisible\b", "is invisible"),
        ("do", r"\b(do|does) (?=\d)", "deal "),
        ("shunt", r"\bshunt\b", "slide"),
        ("(", r"\((usually |either by this attack)[^()]{0,40}\)", " "),
        ("cannot", r"^cannot target creatures within (\d+) squares",
         r"1 creature more than \1 squares away"),
        ("pulled", r"\bpulled (in)?to an adjacent square\b", "pulled adjacent to you"),
        ("without", r"\bwithout the (\w+) (?:tag|keyword)\b", r"that is non-\1"),
        ("resolved", r"\bafter (all|the) attacks? (are|is) resolved\b", "after attack"),
        ("crit", r"\((\d[\dd+ ]{0,20})(?:damage )?on a crit(?:ical hit)?\)", r"crit \1"),
        ("damage (", r"(?<=damage) \(\+ ?([\dd]{1,8})( \w+)? damage (if [^()]{1,80})\)",
         r", \1 extra\2 damage \3"),
        ("damage (", r"(?<=damage) \((\d[\dd+ ]{0,20}(?:damage )?)(?:vs\.?|against) ",
         r" or \1 against "),
        ("damage (", r"(?<=damage) \((\d[\dd+ ]{0,20}(?:damage )?(?:while|if) )", r" or \1"),
        ("vulnerable", r"\bvulnerable to (\w+) (\d+)", r"vulnerable \2 \1"),
        (" of ", r"\b(each|any) of (your|its) (allies|enemies)\b", r"\3"),
    )
]  # fmt: skip
_SILENT = frozenset(("the", "a", "an", "also", "immediately", "can", "may", "(", ")", "*"))
_TOKEN = re.compile(r"@\d+|\d*\[w\]|\d*d\d+|\d+|[^\W\d_]+(?:-[^\W\d_]{2,})*(?:'s|(?<=s)')?|\S")

_BEFORE_A_POWER = re.compile(r"(?:\b(?:uses?|recharges?|use of)|@\d+(?: twice| once)? and) $")
_AFTER_A_POWER = re.compile(r" (?:attacks?\b|recharges\b|refreshes\b|and an? [\w @*]+ attack)")
_KINDS_OF_ATTACK = ("melee", "ranged", "basic", "charge", "melee basic")


@dataclass(frozen=True)
class Owner:
    """What the grammar must know of the creature whose power it reads."""

    name: str = ""
    powers: tuple[str, ...] = ()
    level: int = 1
    modifiers: Mapping[str, int] = field(default_factory=dict)
    weapon: str = ""
    """The dice of 1[W]."""


def plain_words(text: str, owner: Owner, keywords: frozenset[str]) -> tuple[Word, ...] | None:
    """The text as the grammar's words, or None if it has one that the grammar does not know."""
    text = _with_powers_marked(" ".join(typewritten(text).lower().split()), owner)
    for cue, phrase, plain in _PHRASES:
        if cue in text:
            text = phrase.sub(plain, text)
    words: list[Word] = []
    for token in _as_you(_TOKEN.findall(text), owner, keywords):
        if token in _SILENT:
            continue
        word = _word(token, keywords)
        if word is None:
            return None
        if word[0] == "POWER":
            if int(word[1]) >= len(owner.powers):
                return None
            word = "POWER", owner.powers[int(word[1])]
        elif word[1] in ("and", "or"):
            while words and words[-1][1] in (",", "and"):
                words.pop()
        if words or word[1] != "and":
            words.append(word)
    return tuple(_without_stray_then(words))


@lru_cache(maxsize=8192)
def _word(token: str, keywords: frozenset[str]) -> Word | None:
    token = _SPELLINGS.get(token, token)
    if re.fullmatch(r"@[0-9]{1,3}", token):
        return "POWER", token[1:]
    for kind, pattern in (
        ("COUNT", "[0-9]{1,6}"),
        ("DICE", r"\d*d\d+"),
        ("WEAPON_DICE", r"\d*\[w\]"),
    ):
        if re.fullmatch(pattern, token):
            return kind, token
    if token.startswith("non-") and token[4:] in CREATURE_KINDS:
        return "NOT_KIND", token[4:]
    if token in CREATURE_KINDS:
        return "KIND", token
    if token in _KINDS:
        return _KINDS[token], token
    stems = (token, token.removesuffix("s"), token.removesuffix("es"))
    return next((("", stem) for stem in stems if stem in keywords), None)


@lru_cache(maxsize=64)
def _longest_first(powers: tuple[str, ...]) -> list[tuple[int, str]]:
    names = enumerate(typewritten(power).lower() for power in powers)
    return sorted(names, key=lambda pair: -len(pair[1]))


def _with_powers_marked(text: str, owner: Owner) -> str:
    """A power's name counts only where one is expected: a power may be called Fire, or Shift."""
    for number, name in _longest_first(owner.powers):
        at = text.find(name)
        while at >= 0:
            before, after = text[:at], text[at + len(name) :]
            is_whole = not (before[-1:].isalnum() or after[:1].isalnum())
            before, after = before.removesuffix("*"), after.removeprefix("*")
            is_named = name not in _KINDS_OF_ATTACK and not before.endswith("basic ")
            if is_whole and (
                _BEFORE_A_POWER.search(before[-20:]) or (is_named and _AFTER_A_POWER.match(after))
            ):
                text = f"{before}@{number}{after}"
            at = text.find(name, at + 1 + len(str(number)))
    return text


@lru_cache(maxsize=64)
def _words_of(name: str) -> frozenset[str]:
    words = set(_TOKEN.findall(typewritten(name).lower())) - _SILENT
    return frozenset(word for word in words if word[0].isalpha())


def _as_you(tokens: list[str], owner: Owner, keywords: frozenset[str]) -> Iterator[str]:
    """A stat block calls its creature by any run of the words of its name."""
    name = _words_of(owner.name)
    start = 0
    while start < len(tokens):
        end = start
        while end < len(tokens) and tokens[end].removesuffix("'s").removesuffix("'") in name:
            end += 1
            if "'" in tokens[end - 1]:
                break
        if end > start and _is_a_name(tokens[start:end], tokens[end : end + 1], keywords):
            yield "your" if "'" in tokens[end - 1] else "you"
            start = end
        else:
            yield tokens[start]
            start += 1


def _is_a_name(run: list[str], following: list[str], keywords: frozenset[str]) -> bool:
    # To a spider, `the spider` is itself.
    is_adjective = following in (["creature"], ["creatures"], ["allies"])
    is_own_kind = not is_adjective and any(token in CREATURE_KINDS for token in run)
    return is_own_kind or any(_word(token, keywords) is None for token in run)


def _without_stray_then(words: list[Word]) -> Iterator[Word]:
    """In `the target then makes`, the `then` joins nothing."""
    for place, word in enumerate(words):
        if not (place == 1 and word[1] == "and" and words[0][1] in ("you", "it", "target")) or (
            words[2:3] and words[2][1] in ("each", "all", "1", "your", "ally", "allies", "enemies")
        ):
            yield word
