"""Making printed wording plain enough for a small grammar."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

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
_PHRASES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^(in addition|additionally|also),? |\bas a free action\b|\bup to\b", " "),
        (r"\bof (your|its|their|his|her) choice\b|\bfrom play\b", " "),
        (r"\bcan(no|')t\b", "cannot"),
        (r"\bdoesn't\b", "does not"),
        (r"\btwice\b", "2 times"),
        (r"\bonce\b(?! per)", "1 time"),
        (r"\bone[- ]half( of)?\b", "half"),
        (r"\beach time\b", "whenever"),
        (r"\bturns invisible\b", "is invisible"),
        (r"\b(do|does) (?=\d)", "deal "),
        (r"\bshunt\b", "slide"),
        (r"\bhis or her\b", "its"),
        (r"\((usually |either by this attack)[^()]{0,40}\)", " "),
        (r"^cannot target creatures within (\d+) squares", r"1 creature more than \1 squares away"),
        (r"\bpulled (in)?to an adjacent square\b", "pulled adjacent to you"),
        (r"\bwithout the (\w+) (?:tag|keyword)\b", r"that is non-\1"),
        (r"\bafter (all|the) attacks? (are|is) resolved\b", "after attack"),
        (r"\((\d[\dd+ ]{0,20})(?:damage )?on a crit(?:ical hit)?\)", r"crit \1"),
        (
            r"(?<=damage) \(\+ ?([\dd]{1,8})( \w+)? damage (if [^()]{1,80})\)",
            r", \1 extra\2 damage \3",
        ),
        (r"(?<=damage) \((\d[\dd+ ]{0,20}(?:damage )?)(?:vs\.?|against) ", r" or \1 against "),
        (r"\bvulnerable to (\w+) (\d+)", r"vulnerable \2 \1"),
        (r"\b(each|any) of (your|its) (allies|enemies)\b", r"\3"),
    )
]
_SILENT = frozenset(("the", "a", "an", "also", "immediately", "can", "may", "(", ")", "*"))
_TOKEN = re.compile(r"@\d+|\d*\[w\]|\d*d\d+|\d+|[^\W\d_]+(?:-[^\W\d_]{2,})*(?:'s|(?<=s)')?|\S")


@dataclass(frozen=True)
class Owner:
    """What the grammar must know of the creature whose power it reads."""

    name: str = ""
    powers: tuple[str, ...] = ()
    level: int = 1
    modifiers: Mapping[str, int] = field(default_factory=dict)
    weapon: str = ""
    """The dice of 1[W]."""


def plain_words(text: str, owner: Owner, keywords: Collection[str]) -> tuple[Word, ...] | None:
    """The text as the grammar's words, or None if it has one that the grammar does not know."""
    text = _with_powers_marked(" ".join(typewritten(text).lower().split()), owner)
    for phrase, plain in _PHRASES:
        text = phrase.sub(plain, text)
    words: list[Word] = []
    for token in _as_you(_TOKEN.findall(text), owner, keywords):
        if token in _SILENT:
            continue
        word = _word(token, owner, keywords)
        if word is None:
            return None
        if word[1] in ("and", "or"):
            while words and words[-1][1] in (",", "and"):
                words.pop()
        if words or word[1] != "and":
            words.append(word)
    return tuple(_without_stray_then(words))


def _word(token: str, owner: Owner, keywords: Collection[str]) -> Word | None:
    token = _SPELLINGS.get(token, token)
    if re.fullmatch(r"@\d{1,3}", token) and int(token[1:]) < len(owner.powers):
        return "POWER", owner.powers[int(token[1:])]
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


def _with_powers_marked(text: str, owner: Owner) -> str:
    """A power's name counts only where one is expected: a power may be called Fire, or Shift."""
    names = sorted(enumerate(owner.powers), key=lambda pair: -len(pair[1]))
    for number, power in names:
        if (name := typewritten(power).lower()) not in text:
            continue
        name = rf"\*?\b{re.escape(name)}\b\*?"
        after = rf"(\b(?:uses?|recharges?|use of)|@\d+(?: twice| once)? and) {name}"
        text = re.sub(after, rf"\1 @{number}", text)
        before = (
            rf"(?<!basic ){name}(?= (?:attacks?\b|recharges\b|refreshes\b|and an? [\w @*]+ attack))"
        )
        if power.lower() not in ("melee", "ranged", "basic", "charge", "melee basic"):
            text = re.sub(before, f"@{number}", text)
    return text


def _as_you(tokens: list[str], owner: Owner, keywords: Collection[str]) -> Iterator[str]:
    """A stat block calls its creature by any run of the words of its name."""
    name = set(_TOKEN.findall(typewritten(owner.name).lower())) - _SILENT
    name = {word for word in name if word[0].isalpha()}
    # To a spider, `the spider` is itself.
    own_kinds = name & set(CREATURE_KINDS)
    start = 0
    while start < len(tokens):
        end = start
        while end < len(tokens) and re.sub("'s?$", "", tokens[end]) in name:
            end += 1
            if "'" in tokens[end - 1]:
                break
        run = tokens[start:end]
        is_adjective = tokens[end : end + 1] in (["creature"], ["creatures"], ["allies"])
        is_own_kind = own_kinds & set(run) and not is_adjective
        if is_own_kind or any(_word(token, owner, keywords) is None for token in run):
            yield "your" if "'" in run[-1] else "you"
            start = end
        else:
            yield tokens[start]
            start += 1


def _without_stray_then(words: list[Word]) -> Iterator[Word]:
    """In `the target then makes`, the `then` joins nothing."""
    for place, word in enumerate(words):
        if not (place == 1 and word[1] == "and" and words[0][1] in ("you", "it", "target")) or (
            words[2:3] and words[2][1] in ("each", "all", "1", "your", "ally", "allies", "enemies")
        ):
            yield word
