"""Taking a creature's order, and those orders that are carried out at once."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from roundkeeper.engine.orders.edits import whom
from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.engine.rule import GM_RULING, Modifier
from roundkeeper.errors import Refused
from roundkeeper.grid.squares import square_name
from roundkeeper.names import pick
from roundkeeper.rules.adnd import gm
from roundkeeper.rules.adnd.declaring import carry_out, record, reread, spelt_out
from roundkeeper.rules.adnd1e import activities, legality, moves, tactics, timeline
from roundkeeper.rules.adnd1e.conditions import FEIGNING, feign, lose_spell
from roundkeeper.rules.adnd1e.draft import Draft
from roundkeeper.rules.adnd1e.health import saving_throw
from roundkeeper.rules.adnd1e.initiative import low_segment
from roundkeeper.rules.adnd1e.morale import CHECK, roll_morale
from roundkeeper.rules.adnd1e.orders import VERBS
from roundkeeper.rules.adnd1e.round import DECLARE, NextAct, set_going
from roundkeeper.rules.adnd1e.rulings import GM_QUESTIONS
from roundkeeper.rules.adnd1e.showing import plan_in_words, timing_in_words
from roundkeeper.rules.adnd1e.state import (
    COMPLEX,
    DELAYING,
    NEVER,
    SIMPLE,
    Battle,
    Combatant,
    Plan,
    Table1e,
)
from roundkeeper.rules.adnd1e.trails import tell_trail

AT_ONCE: Verbs[Callable[[Table1e, Clause, Combatant], None]] = Verbs()
GM_VERBS: Verbs[Callable[[Table1e, Clause], None]] = Verbs()


def take_order(table: Table1e, creatures: Sequence[Combatant], clauses: Sequence[Clause]) -> None:
    if len(creatures) > 1:
        # An order to a group is for those who could take one.
        creatures = [each for each in creatures if each.can_act] or creatures[:1]
    carry_out(table, creatures, clauses, AT_ONCE, partial(_declare, table))


def _declare(
    table: Table1e, subjects: Subjects, clauses: Sequence[Clause], creature: Combatant
) -> None:
    state, draft, waived = table.state, Draft(table, subjects, creature), len(table.waived)
    clauses = spelt_out(table, VERBS, creature, clauses)
    had = creature.declared
    adds = all(clause.verb.name in ("shift", "face") for clause in clauses)
    if had and adds:
        # These add to the order that it has, and do not replace it.
        clauses = [*reread(table, VERBS, creature.this_order), *clauses]
    for clause in clauses:
        clause.verb.run(draft, clause)
    plan = draft.plan
    if had and _keeps_its_ruling(had, plan):
        plan.activities, plan.ruled, adds = had.activities, had.ruled, True
    legality.check_able(table, creature, plan)
    if state.playing and _adds_a_move(table, creature, plan):
        return
    typed = [] if draft.by_tactics else [plan, *plan.also]
    notes = [legality.check(table, creature, each) for each in typed]
    notes += [tactics.NO_WAY] * (tactics.NO_WAY in plan.manner)
    # After a move, warnings measured from where it stands now would mislead.
    words = _in_words(table, creature, plan, notes[:1] if plan.action == "move" else notes)
    for each in typed:
        # The path is planned again when orders close, after any edits of the GM's.
        each.path, each.waived = [], list(table.waived)[waived:]
    if had and had.action and not (adds or plan.action or creature.order_is_players):
        text = (
            f"{creature.name} will no longer {plan_in_words(creature, had)}: a comma joins orders"
        )
        table.tell(DECLARE, text, secret=True)
    record(table, DECLARE, creature, clauses, words)
    if state.playing:
        lose_spell(table, creature, "the casting is given up")
        tell_trail(table, creature)
        state.strike_out(creature)
        creature.this_round.prepared = False
        set_going(table, creature, plan)
        timeline.put_in_order(table, [creature])
    else:
        creature.declared = plan


def _keeps_its_ruling(had: Plan, plan: Plan) -> bool:
    """Activities that the GM has ruled simple stay so when a major action is added to them."""
    are_the_same = not (had.action or plan.activities) or plan.activities == had.activities
    is_ruled = had.ruled == SIMPLE and bool(had.activities)
    return is_ruled and are_the_same and plan.action not in activities.CLASS_OF_ACTION


def _in_words(table: Table1e, creature: Combatant, plan: Plan, notes: Sequence[str] = ()) -> str:
    timing = timing_in_words(table.state, creature, plan)
    return "; ".join(filter(None, [f"{plan_in_words(creature, plan)} ({timing})", *notes]))


def _adds_a_move(table: Table1e, creature: Combatant, plan: Plan) -> bool:
    """Once the dice are thrown, only a move or a waiting creature's activity can be ordered."""
    state, name, had = table.state, creature.name, creature.plan
    if not any(isinstance(step, NextAct) for step in table.agenda):
        raise Refused("The segments of this round are over: give the order next round", DECLARE)
    if _is_an_undeclared_activity(state, creature, plan):
        if not plan.action:
            # A simple activity leaves it the move that it was waiting for.
            plan.action, plan.minor = had.action, had.minor
        return False
    may_move = plan.action == "move" and plan.way and state.initiative
    if not may_move or creature.this_round.moved or creature.this_round.moving:
        left = "a move to a square, or if it waited a simple or delaying activity"
        table.refuse(DECLARE, f"Orders are closed: all that {name} can add now is {left}")
        return False
    whole = structs.replace(
        had, action=had.action or ("" if had.activities else "wait"), minor=plan.way[-1]
    )
    waived = len(table.waived)
    legality.check_minor(table, creature, whole, in_melee=bool(creature.this_round.began_with))
    had.action, had.minor = whole.action, whole.minor
    had.waived = [*had.waived, *table.waived[waived:]]
    if not any(act.who == name and act.kind in ("wait", "minor") for act in state.timeline):
        timeline.add_move(state, creature, "wait" if had.action == "wait" else "minor")
    rule = moves.UNDECLARED if had.action == "wait" else moves.MINOR
    text = f"{name} will move to {square_name(plan.way[-1])}"
    table.tell(rule, text, creature, kind="declared", secret=True)
    return True


def _is_an_undeclared_activity(state: Battle, creature: Combatant, plan: Plan) -> bool:
    """Only complex activities must be declared: one who waited may begin any other in time."""
    had, so_far = creature.plan, creature.this_round
    has_waited = had.action in ("", "wait") and not (had.activities or so_far.moved or so_far.blows)
    kind = activities.class_of_action(plan)
    if not plan.action and plan.activities:
        kind = activities.class_of_activities(plan)
    is_in_time = kind == SIMPLE or (kind == DELAYING and (state.moment or 0) <= low_segment(state))
    return bool(state.initiative) and has_waited and is_in_time and not plan.also


@AT_ONCE.add(
    "feign [unconscious]",
    "Play dead at once, if the GM allows.",
    *("play dead", "feign death", "pretend to fall"),
)
def _feign(table: Table1e, clause: Clause, creature: Combatant) -> None:
    if not creature.can_act:
        raise Refused(f"{creature.name} is in no state to pretend", FEIGNING)
    feign(table, creature)


@AT_ONCE.add("save CATEGORY [dodgeable]", "Roll a saving throw: `save poison -2`.", starts=False)
def _save(table: Table1e, clause: Clause, creature: Combatant) -> None:
    category, what, extra = gm.save_ordered(clause)
    saving_throw(table, creature, category, what, clause.flags, extra)


@GM_VERBS.add("save CREATURE CATEGORY", "Call for a saving throw: `save party breath -2`.")
def _call_for(table: Table1e, clause: Clause) -> None:
    gm.call_for(table, clause, AT_ONCE)


@GM_VERBS.add("morale CREATURE", "Have creatures check morale now.")
def _morale(table: Table1e, clause: Clause) -> None:
    for members in gm.sides_named(table, clause):
        if able := [creature for creature in members if not creature.helpless]:
            roll_morale(table, able, Modifier(CHECK, 0, "the GM's call"))


@GM_VERBS.add("rest CREATURE", "A day's rest: spells return, and 1 hp heals.")
def _rest(table: Table1e, clause: Clause) -> None:
    def refresh(creature: Combatant) -> None:
        creature.charged_in, creature.tried_turning = NEVER, []

    gm.rest(table, clause, refresh)


@GM_VERBS.add("reclass CREATURE CLASS", "Rule declared activities simple, delaying or complex.")
def _reclass(table: Table1e, clause: Clause) -> None:
    creatures, words = whom(table, clause)
    kind = pick(words.removeprefix("as "), activities.CLASSES, "class")
    for creature in creatures:
        plan = creature.declared
        if creature.order_is_players and not table.state.sealed:
            raise Refused("Players' orders are sealed until yours are: `gm: seal` first")
        if plan is None or not (plan.activities or plan.action in activities.CLASS_OF_ACTION):
            raise Refused(f"{creature.name} has declared no activity", activities.SEVERAL)
        plan.ruled = kind
        plan.minor = None if kind == COMPLEX else plan.minor
        if plan.activities and kind != SIMPLE and plan.action not in activities.CLASS_OF_ACTION:
            plan = creature.declared = Plan(activities=plan.activities, ruled=kind)
        creature.order = _in_words(table, creature, plan)
        text = f"The GM rules it {kind}. {creature.name}: {creature.order}"
        table.tell(activities.SEVERAL, text, creature, kind="gm", secret=True)


@GM_VERBS.add(
    "ruling RULING ANSWER",
    """Answer one of the GM's questions from now on, or `ask` to be asked again: restrict-move
    (full, remaining, none), pick-segment, play-dead or unaware (yes, no).""",
)
def _ruling(table: Table1e, clause: Clause) -> None:
    asked, _, said = clause.need().rpartition(" ")
    question = GM_QUESTIONS[pick(asked or said, GM_QUESTIONS, "question")]
    answer = pick(said if asked else "", [*question.answers, "ask"], "answer")
    table.state.rulings[question.name] = "" if answer == "ask" else answer
    table.tell(GM_RULING, f"From now on, {question.name}: {answer}", kind="gm", secret=True)
