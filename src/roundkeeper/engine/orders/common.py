"""Orders about how a fight is run: dice, policies, and who plays whom. They start nothing."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from roundkeeper.dice import MOST_DICE, parse_dice
from roundkeeper.engine.muster import POLICIES
from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.engine.prompts import check_face, face_value
from roundkeeper.engine.rule import DICE, ORDER
from roundkeeper.engine.state import GM, Creature
from roundkeeper.engine.table import Table
from roundkeeper.errors import InputError, Refused
from roundkeeper.names import exactly, fold, listed, pick

PURPOSES = ("initiative", "surprise", "attack", "damage", "save", "check", "morale", "effect")

TABLE_VERBS: Verbs[Callable[[Table[Any], Clause], None]] = Verbs()
POLICY_VERBS: Verbs[Callable[[Table[Any], Sequence[Creature], Clause], None]] = Verbs()


def require_seat(table: Table[Any], creatures: Sequence[Creature]) -> None:
    if table.seat is not None and any(c.name not in table.seat for c in creatures):
        raise Refused(f"you play only {listed(table.seat)}")


def require_gm(table: Table[Any]) -> None:
    if table.seat is not None:
        raise Refused("only the GM can do that")


@TABLE_VERBS.add(
    "roll CREATURE PURPOSE FACES",
    f"""Give the faces of real dice ahead of time, for a creature, group, side or the GM. They are
    kept for its next rolls of that purpose: {listed(PURPOSES, "or")}.""",
)
def _roll(table: Table[Any], clause: Clause) -> None:
    found = re.fullmatch(r"(.+?) ([^\d\s,]+)((?:[ ,]+\d{1,5})+)", clause.rest)
    if re.fullmatch(r"(?i)\d*d[\d%].*", clause.rest) and not found:
        _dice(table, clause)
        return
    if not found:
        raise clause.misused()
    roller, purpose = _roller(table, found[1]), pick(found[2], PURPOSES, "purpose")
    faces = [face_value(face) for face in re.findall(r"\d+", found[3])]
    if sides := table.rules.usual_dice.get(purpose):
        faces = [check_face(face, sides) for face in faces]
    queue = table.state.queued.setdefault(f"{roller}|{purpose}", [])
    if len(queue) + len(faces) > MOST_DICE:
        raise InputError(f"the limit is {MOST_DICE:,} faces kept for one roller and purpose")
    queue += faces
    kept = f"Kept for {roller}'s {purpose}: {' '.join(map(str, queue))}"
    table.tell(DICE, kept, table.state.creatures.get(roller), kind="kept", secret=True)


def _roller(table: Table[Any], text: str) -> str:
    if fold(text) == fold(GM):
        require_gm(table)
        return GM
    creatures = Subjects(table, absent_too=True).named(text)
    side = exactly(text, table.state.sides)
    if side and table.seat and side == table.state.creatures[table.seat[0]].side:
        return side
    require_seat(table, creatures)
    first = creatures[0]
    if side or len(creatures) == 1:
        return str(side or first.name)
    for shared in ("group", "side"):
        if all(getattr(each, shared) == getattr(first, shared) for each in creatures):
            return str(getattr(first, shared))
    raise InputError("name one creature, group or side")


@TABLE_VERBS.add("dice DICE", "A free roll, such as `dice 3d6`.")
def _dice(table: Table[Any], clause: Clause) -> None:
    dice = parse_dice(clause.need())
    # A purpose of its own, so that a free roll never shifts or uses up the dice of the fight.
    roll = table.roll(dice, "free", GM)
    faces = f" ({', '.join(map(str, roll.faces))})" if 1 < len(roll.faces) <= 20 else ""
    table.tell(DICE, f"{dice} = {roll.total}{faces}", kind="dice", secret=table.seat is None)


@TABLE_VERBS.add(
    "real CREATURE [off]", "Ask for real dice whenever these creatures or sides roll.", "real-dice"
)
def _real(table: Table[Any], clause: Clause) -> None:
    names = _hand_over(table, clause, "real_dice")
    how = "the program's dice" if clause.flags else "real dice"
    table.tell(DICE, f"{names}: {how} from now on", secret=True)


@TABLE_VERBS.add(
    "tactics CREATURE [off]",
    "Hand these creatures or sides to tactics, which give any orders that you do not.",
    "auto",
)
def _tactics(table: Table[Any], clause: Clause) -> None:
    names = _hand_over(table, clause, "tactics")
    table.tell(ORDER, f"{names}: played by {'hand' if clause.flags else 'tactics'}", secret=True)


def _hand_over(table: Table[Any], clause: Clause, habit: str) -> str:
    state = table.state
    creatures = Subjects(table, absent_too=True).named(re.sub(r"(?i) on$", "", clause.need()))
    require_seat(table, creatures)
    for creature in creatures:
        setattr(creature, habit, not clause.flags)
    names = {creature.name: creature.side for creature in creatures}
    shown = []
    for side in dict.fromkeys(names.values()):
        whole = all(c.name in names for c in state.creatures.values() if c.side == side)
        if whole:
            setattr(state.sides[side], habit, not clause.flags)
        shown += [side] if whole else [name for name in names if names[name] == side]
    return listed(shown)


def _set_policy(table: Table[Any], creatures: Sequence[Creature], clause: Clause) -> None:
    reactions = table.rules.reactions
    words = next((r.name for r in reactions if exactly(clause.need(), r.also)), clause.need())
    for creature in creatures:
        names = [each.name for each in reactions] + table.rules.words(creature, "REACTION")
        # `reroll` stands for reroll-attack, reroll-save and the rest.
        family = [name for name in names if name.startswith(f"{words.lower()}-")]
        for name in family if len(family) > 1 else [pick(words, names, "reaction")]:
            creature.policies[name] = clause.verb.name
            table.tell(ORDER, f"{creature.name}: {clause.verb.name} {name}", creature, secret=True)


for _policy, _help in zip(
    POLICIES,
    ("Take this reaction unasked.", "Ask each time.", "Let this reaction go unasked."),
    strict=True,
):
    POLICY_VERBS.add(f"{_policy} REACTION", _help, starts=False)(_set_policy)


@POLICY_VERBS.add(
    "when QUESTION ANSWER",
    "Answer a mid-round question in advance. The answer `ask` takes that back.",
    starts=False,
)
def _when(table: Table[Any], creatures: Sequence[Creature], clause: Clause) -> None:
    questions = {question.name: question for question in table.rules.questions}
    asked, _, said = clause.need().rpartition(" ")
    question = questions[pick(asked or said, questions, "question")]
    answer = pick(said if asked else "", [*question.answers, "ask"], "answer")
    for creature in creatures:
        creature.policies[question.name] = answer
        if answer == "ask":
            del creature.policies[question.name]
        table.tell(ORDER, f"{creature.name}: when {question.name} {answer}", creature, secret=True)
