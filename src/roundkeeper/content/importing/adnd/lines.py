"""Blocks that run on in a line, as modules print them: `Orcs (6): AC 6; MV 9"; HD 1; ...`."""

import re

from roundkeeper.content.importing.adnd.blocks import (
    LABELS,
    LONGEST_VALUE,
    Block,
    any_of,
    field_of,
)
from roundkeeper.content.importing.drafts import ROLL_THE_COUNT
from roundkeeper.content.importing.text import is_unfinished, one_of, outside_brackets

CLASSES = {
    "fighter": "f|ftr|fighter",
    "cleric": "c|cl|clr|cleric|pr|priest",
    "magic-user": "mu|m-u|m|w|magic[- ]user|mage|wizard",
    "thief": "t|th|thf|thief",
    "paladin": "p|pal|paladin",
    "ranger": "r|rgr|ranger",
    "druid": "dr|druid",
    "illusionist": "i|ill|illusionist",
    "assassin": "a|asn|assassin",
    "bard": "b|bard",
}
ABILITIES = {"str": "s|str", "int": "i|int", "wis": "w|wis", "dex": "d|dex"}
ABILITIES |= {"con": "c|co|con", "cha": "ch|cha"}
_UP_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_UP_TO_TWENTY.split(), 1)}
NUMBERS |= {f"twenty-{word}": 20 + NUMBERS[word] for word in list(NUMBERS)[:9]}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "pair of": 2, "dozen": 12}
NUMBERS |= {"half a dozen": 6, "two dozen": 24, "three dozen": 36}
LONGEST_HEAD = 200

_A_CLASS = "|".join(CLASSES.values())
_SPELLINGS = {
    key: "|".join(filter(None, spellings)).replace(" ", r"\s") for key, spellings in LABELS.items()
}
# A label is a whole word, though its figure may follow with no space.
_LABEL = re.compile(
    rf"(?=[\w#%])(?<![\w'/-])(?:(?:{any_of(_SPELLINGS)})(?![^\W\d]|['-][^\W\d])"
    r"|(?P<ability>s|str|wis|dex|co|con|ch|cha)(?=:?\s?\d)"
    rf"|(?P<class>)(?=(?:level|lvl):?\s?[\do]\b|(?:{_A_CLASS})(?:/(?:{_A_CLASS}))*:?\s?\d"
    r"|\d\d?(?:st|nd|rd|th)?[- ]level\b)\w)",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[:.=]?\s{0,9}[-(]?\d")
_FIGURES = ("ac", "aac", "hd", "hp", "thac0", "move", "attacks", "damage", "xp", "morale")
_PROSE = ("special attacks", "special defenses", "special weaknesses", "spells", "equipment")
_SEPARATOR = (";", ",", ":", "(", "[", ".", "|", "\u2022")
_STOP = re.compile(
    r"\n[ \t]*\n|(?<!\bvs)(?<!\bft)(?<!\blbs)(?<!\brd)(?<!\bmax)\.(?=\s+(?-i:[A-Z\d\"]))|[()\[\]]",
    re.IGNORECASE,
)
# Prose, or the number of the next room or creature in a list.
_AFRESH = re.compile(r" ?(?:[A-Z][a-z ]|\d{1,3}[a-z]?$)")
_HOLDS_A_BLOCK = re.compile(
    r"(?=(?:[^()]|\([^()]*\))*?\bAC\b)(?:[^()]|\([^()]*\))*?\b(?:HD|hp)\b", re.IGNORECASE
)
_HOW_MANY = re.compile(
    rf"(?:^|\s)(\d{{1,3}}|{'|'.join(sorted(NUMBERS, key=len, reverse=True))}"
    r"|an?|the|their|its|his|her)(?: ?x)?(?= [^\W\d])",
    re.IGNORECASE,
)
_A_LEVEL = rf"(?i:{_A_CLASS}) ?\d\d?"
# `Orrin, C5:`, `Orrin (C5):` or `Guards, male human F1 (8):`.
_CLASS_AFTER = re.compile(
    rf"(?<=\w)(?:, | \()(?:[a-z-]{{1,12}} ){{0,3}}({_A_LEVEL}(?:/{_A_LEVEL}){{0,2}})\)?"
    r"(?=(?: \(\d{1,3}\))?: ?$)"
)
_SENTENCE_END = re.compile(r"(?<!\b(?:St|Mr|Dr|Lt))(?<!\b(?:Mrs|Sgt|Cpl))(?<!\bCapt)[.!?:;] ")
_ROLL = r"\d{0,2}d\d{1,3}(?: ?\+ ?\d\d?)?|\d\d?(?:-| to )\d{1,3}"
_ROLLED_COUNT = re.compile(
    rf"(?:(?<!\S)({_ROLL}) ((?:[^\W\d][\w',-]* ?){{1,4}}+)| ?\(({_ROLL})\))[\s:(,-]*$"
)
# Fields of another game, between the name and the first label that is known.
_STRANGE_FIELDS = re.compile(r"(?<=[\w)]): ((?:[A-Z][a-z]{1,9} [^;:.\n]*\d[^;:.\n]*; ){1,4})$")
_COUNT_AFTER = re.compile(r"(.+?),? ?(?:[(\[] ?x? ?(\d{1,3}) ?[)\]]| x ?(\d{1,3}))", re.IGNORECASE)


def line_blocks(text: str) -> list[Block]:
    return _Scanner(text).blocks()


class _Scanner:
    """One pass over the labels. Nothing looks more than a fixed distance from the latest."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found: list[Block] = []
        self.block: Block | None = None
        self.key = ""
        self.start = 0
        """Where the open field's value begins."""
        self.free = 0
        """Where the last block ended."""
        self.punctuated = False

    def blocks(self) -> list[Block]:
        for label in _LABEL.finditer(self.text):
            self._meet(label)
        self._close(len(self.text))
        return self.found

    def _meet(self, label: re.Match[str]) -> None:
        at, key = label.start(), self._key(label)
        before = self.text[max(0, at - 12) : at]
        separated = before.rstrip().endswith(_SEPARATOR)
        has_figure = key in _FIGURES and bool(_FIGURE.match(self.text, label.end()))
        # `AC 5` needs no punctuation before it; `d 5` or `size 5` might be prose.
        stands_out = has_figure and (len(label[0]) in (2, 3, 5) or label[0][0].isupper())
        on_new_line = not before.strip() or before.rstrip(" \t").endswith("\n")
        stands_out |= self.block is not None and self.key in ABILITIES and key in ABILITIES
        if not (separated or stands_out or (on_new_line and label[0][0].isupper())):
            return
        if self.block and self._has_ended(at):
            self._close(at)
        if self.block:
            if not self._divides(label, key, separated):
                return
            if self._begins_another(key, at):
                self._close(at, before_a_name=True)
            else:
                self._keep(self.text[self.start : at])
                self.punctuated |= separated
        if not self.block:
            if not self._opens(label, key, has_figure):
                return
            self.block, self.punctuated = Block(at), False
            self.block.name = self.text[max(self.free, at - LONGEST_HEAD) : at]
        self.key, self.start = key, at if key == "class" else label.end()
        if key in ABILITIES and field_of(label) == "class":
            self.start = at + 1

    def _key(self, label: re.Match[str]) -> str:
        """In `S 16, D 13, C 15`, D is not damage and C is not a cleric."""
        key, word = field_of(label), label[0].lower()
        among_scores = self.block is not None and self.key in ABILITIES
        is_score = re.match(r":?\s?\d\d?(?![\dd/+-])", self.text[label.end() : label.end() + 6])
        if key == "ability" or (among_scores and is_score):
            fitting = (name for name, each in ABILITIES.items() if word in each.split("|"))
            return next(fitting, key)
        return key

    def _opens(self, label: re.Match[str], key: str, has_figure: bool) -> bool:
        if key in ("class", "intelligence", "alignment", "size", *ABILITIES):
            # A room may be called `T1` or `Level 2`: only a list of fields follows with ; or ,
            ahead = self.text[label.end() : label.end() + 40]
            return bool(re.match(r"[^:\n.]{0,30}[;,]", ahead)) and not ahead.startswith(",")
        return has_figure or key == "ac"

    def _has_ended(self, at: int) -> bool:
        if at - self.start > LONGEST_VALUE:
            return True
        value = self.text[self.start : at]
        end = _end_of(value)
        return bool(value[end:].strip(" \t\n.")) or value[end:].count("\n") > 1

    def _divides(self, label: re.Match[str], key: str, separated: bool) -> bool:
        """Whether the label ends the open value, rather than being one of its words."""
        value = self.text[self.start : label.start()]
        if not value.strip(" \t\n:.="):
            return False
        if value.count("(") > value.count(")"):
            opening = self.start + value.rindex("(") + 1
            if ")" in self.text[label.end() : label.end() + LONGEST_HEAD]:
                return bool(_HOLDS_A_BLOCK.match(self.text[opening : opening + LONGEST_HEAD]))
        if self.key == "move" and label[0].lower() in ("sw", "") and not value.endswith("; "):
            # `Sw 12` and `Cl 6` are for swimming and climbing.
            return key == "class" and self.text[label.start() : label.start() + 2].lower() != "cl"
        if key == "class" and self.block and self.block.fields.keys() & {"hd", "class"}:
            return self._after_a_name(value)
        if key == "class" and (self.key == "saves" or not separated):
            return value.rstrip().endswith((";", ","))
        if self.key in _PROSE and self.punctuated and not value.rstrip().endswith((";", ".")):
            repeats = self.block is not None and key in self.block.fields
            is_label = not label[0].islower() and separated and not repeats
            return is_label or self._after_a_name(value) or (key == "ac" and "\n" in value)
        return True

    def _begins_another(self, key: str, at: int) -> bool:
        assert self.block is not None
        if key == self.key or key in self.block.fields:
            return True
        return self.block.is_whole and self._after_a_name(self.text[self.start : at])

    def _after_a_name(self, value: str) -> bool:
        own, _, last = value.rstrip().rpartition("\n")
        return bool(own.strip(" :")) and last.endswith((":", "(")) and last[0] != "("

    def _keep(self, value: str) -> None:
        assert self.block is not None
        value = " ".join(value.split()).strip(" ;,:.=|\u2022").removesuffix("(").strip()
        if self.key not in _PROSE and ";" in (bare := outside_brackets(value)):
            value, rest = value[: bare.index(";")], value[bare.index(";") + 1 :]
            self.block.unread.append(rest)
        self.block.fields[self.key] = value

    def _close(self, limit: int, *, before_a_name: bool = False) -> None:
        if not self.block:
            return
        value = self.text[self.start : min(limit, self.start + LONGEST_VALUE)]
        end = _end_of(value)
        lines = value[:end].split("\n")
        named_here = before_a_name or (end == len(value) and self.start + end < len(self.text))
        if named_here and len(lines) > 1 and value.rstrip().endswith((":", "(")):
            lines = value.rstrip().split("\n")[:-1] or lines
        elif before_a_name and len(lines) == 1:
            lines = [re.split(r"[;,] (?=[^;,]*[:(]\s*$)| and (?=[^;,]*\(\s*$)", value)[0]]
        kept = lines[0]
        for line in lines[1:]:
            if kept.strip(" :") and not is_unfinished(kept) and _AFRESH.match(line):
                break
            kept += "\n" + line
        self._keep(kept)
        is_headed = self.block.has_armor and self.block.name.rstrip().endswith(":")
        if len(self.block.fields) >= 3 - is_headed or self.block.is_whole:
            head = self.block.name
            if trade := _CLASS_AFTER.search(head):
                self.block.fields.setdefault("class", trade[1])
                head = head[: trade.start()] + head[trade.end() :]
            if strange := _STRANGE_FIELDS.search(head):
                self.block.unread.append(strange[1])
                head = head[: strange.start()]
            if rolled := _ROLLED_COUNT.search(head):
                roll, name = rolled[1] or rolled[3], rolled[2] or head[: rolled.start()]
                self.block.unread.append(f"there are {roll} of them{ROLL_THE_COUNT}")
                self.block.name = one_of(_head(name)[0])
            else:
                self.block.name, self.block.count = _head(head)
            self.found.append(self.block)
        # A stray label in prose is no block, and must not eat the name of the next.
        if len(self.block.fields) > 1:
            self.free = self.start + len(kept)
        self.block = None


def _end_of(value: str) -> int:
    """A value ends with its paragraph, its sentence, or the bracket around the whole block."""
    depth = 0
    for stop in _STOP.finditer(value):
        if stop[0] in "([":
            depth += 1
        elif stop[0] in ")]" and depth:
            depth -= 1
        elif stop.start() and (not depth or stop[0] != "."):
            return stop.start()
    return len(value)


def _head(text: str) -> tuple[str, int | None]:
    """The name and number in whatever stands before the first label."""
    *earlier, head = text.rstrip(" \t\n:([-,;=*").split("\n")
    while earlier and head.count(")") > head.count("("):
        head = f"{earlier.pop()} {head}"
    if earlier and (head[:1].islower() or head[:1] == "("):
        head = f"{earlier.pop()} {head}"
    head = " ".join(head.split())
    if head.endswith(".") and len(head.split()) > 4:
        return "", None
    bare = outside_brackets(head)
    breaks = [found.end() for found in _SENTENCE_END.finditer(bare)]
    head = head[max(breaks, default=0) :].lstrip(" ).,;*#-\u2022")

    count = None
    if found := _COUNT_AFTER.fullmatch(head):
        head, count = found[1], int(found[2] or found[3])
    is_title = head[:1].isupper() and all(
        word[0].isupper() or word in ("of", "the") for word in head.split()
    )
    numbers = list(_HOW_MANY.finditer(outside_brackets(head)))
    numbers = [
        n for n in numbers if not re.search(r"\b(of|and)$", head[: n.start()]) or n[1] != "the"
    ]
    if numbers and not (is_title and numbers[-1][1].lower() == "the"):
        word, head = numbers[-1][1].lower(), head[numbers[-1].end() + 1 :]
        count = count or (int(word) if word.isdecimal() else NUMBERS.get(word))
    if len(outside_brackets(head).replace("~", "").split()) > 6:
        return "", count
    return one_of(head) if count and count > 1 else head, count
