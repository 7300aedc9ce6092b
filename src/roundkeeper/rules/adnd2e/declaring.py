"""Taking a creature's order: before initiative as a declaration, after it as a change of plan."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from roundkeeper.engine.orders.grammar import Clause
from roundkeeper.engine.orders.subjects import Subjects
from roundkeeper.errors import Refused
from roundkeeper.rules.adnd.declaring import carry_out, record, reread, spelt_out
from roundkeeper.rules.adnd2e import legal_moves, legality, movement, moves, timeline
from roundkeeper.rules.adnd2e.at_once import AT_ONCE
from roundkeeper.rules.adnd2e.movement import HALF, STEP
from roundkeeper.rules.adnd2e.orders import VERBS, Draft
from roundkeeper.rules.adnd2e.round import STEPS, NextAct, set_going
from roundkeeper.rules.adnd2e.showing import plan_in_words, plan_with_phases
from roundkeeper.rules.adnd2e.state import LAST_PHASE, RUSHING, Act, Combatant, Plan, Table2e


def take_order(table: Table2e, creatures: Sequence[Combatant], clauses: Sequence[Clause]) -> None:
    if len(creatures) > 1:
        # An order to a group is for those who could take one.
        able = [each for each in creatures if each.can_act and not each.rider]
        creatures = able or creatures[:1]
    carry_out(table, creatures, clauses, AT_ONCE, partial(_declare, table, len(creatures) > 1))


def _declare(
    table: Table2e,
    in_a_group: bool,
    subjects: Subjects,
    clauses: Sequence[Clause],
    creature: Combatant,
) -> None:
    state, draft = table.state, Draft(table, subjects, creature)
    table.waived = []
    clauses = spelt_out(table, VERBS, creature, clauses)
    if creature.declared and all(clause.verb.name in ("hold", "face") for clause in clauses):
        # These add to the order that it has, and do not replace it.
        clauses = [*reread(table, VERBS, creature.this_order), *clauses]
    for clause in clauses:
        clause.verb.run(draft, clause)
    plan = draft.plan
    if state.initiative and _adjusts_the_round(table, creature, plan):
        return
    plan.action = plan.action or "wait"
    if in_a_group and plan.action in ("move", "run", "sprint"):
        plan.manner.append("toward")

    legality.check_able(table, creature, plan)
    typed = [] if draft.by_tactics else [plan, *plan.also]
    warnings = [legality.check(table, creature, each) for each in typed]
    for each in typed:
        each.waived = _waived(table, creature)
    if state.initiative:
        _swap(table, creature, plan, clauses)
    else:
        creature.declared = plan
        words = "; ".join(filter(None, [plan_with_phases(state, creature, plan), *warnings]))
        record(table, STEPS, creature, clauses, words)


def _waived(table: Table2e, creature: Combatant) -> list[str]:
    conditions = [*creature.conditions, *table.state.body_of(creature).conditions]
    return table.waived + conditions if table.waived else []


def _adjusts_the_round(table: Table2e, creature: Combatant, plan: Plan) -> bool:
    """Hold what it has still to do, or add the half-move that may follow what it has done."""
    state = table.state
    if not any(isinstance(step, NextAct) for step in table.agenda):
        raise Refused(
            "The phases of this round are over: give the order next round", timeline.CHANGE
        )
    if not plan.action and plan.hold is not None:
        acts = timeline.strike_out(state, creature)
        if not acts:
            raise Refused(f"{creature.name} has nothing left to hold", timeline.CHANGE)
        later = max(1, plan.hold - acts[0].phase)
        for act in acts:
            act.phase = min(LAST_PHASE, act.phase + later)
            timeline.put(state, act)
        text = f"{creature.name} holds until phase {acts[0].phase}"
    elif plan.action == "move" and plan.way and creature.this_round.acted:
        whole = structs.replace(creature.plan, way=[], afterward=plan.way[-1])
        legality.check_able(table, creature, plan)
        legal_moves.check_afterward(table, creature, whole)
        legal_moves.check_mobile(table, creature, whole)
        creature.plan.afterward = whole.afterward
        creature.plan.waived += _waived(table, creature)
        timeline.put(state, Act(creature.name, LAST_PHASE, "afterward"))
        text = f"{creature.name} will move in phase {LAST_PHASE}"
    else:
        return False
    table.tell(timeline.CHANGE, text, creature, kind="declared", secret=True)
    return True


def _swap(table: Table2e, creature: Combatant, plan: Plan, clauses: Sequence[Clause]) -> None:
    so_far, before = creature.this_round, creature.plan
    half_move = movement.allowance(table.state, movement.move_rate(table.state, creature), HALF)
    whole_action = before.action in (*RUSHING, "withdraw") or so_far.moved > half_move
    if so_far.acted or (so_far.moved and whole_action and plan.action != before.action):
        table.refuse(timeline.CHANGE, f"{creature.name} has acted this round already")
    elif so_far.moved and before.pace != STEP and plan.action not in timeline.ONLY_MOVES:
        if plan.action not in (*legal_moves.AFTER_A_HALF_MOVE, "wait"):
            table.refuse(moves.NO_MOVE, f"{creature.name} has moved too far to do that")
        plan.pace = HALF
    timeline.strike_out(table.state, creature)
    creature.this_round.acted = creature.this_round.stopped = False
    plan.phase = LAST_PHASE
    words = f"{plan_in_words(table.state, creature, plan)} instead, in phase {LAST_PHASE}"
    record(table, timeline.CHANGE, creature, clauses, words)
    set_going(table, creature, plan)
