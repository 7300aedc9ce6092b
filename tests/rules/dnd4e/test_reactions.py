"""Triggered powers."""

import pytest

from tests.rules.dnd4e.kit import (
    amounts,
    foe,
    hero,
    land,
    power,
    response,
    swing,
    wielding,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule


SHIELD = response(
    "immediate interrupt",
    "You are hit by an attack",
    usage="encounter",
    effect="You gain a +4 power bonus to AC until the end of your next turn",
)


@rule("4e.immediate")
@pytest.mark.parametrize(("policy", "hit"), [("always", False), ("ask", True), ("never", True)])
def test_an_interrupt_can_turn_a_hit_into_a_miss_but_is_not_spent_unasked(policy, hit):
    fight = wielding(SHIELD)
    play(fight, f"Ann: {policy} Answer", "next")
    assert swing(fight, 12, "Orc: attack Ann")["hit"] == hit


def test_a_limited_reaction_is_asked_about_and_its_policy_survives_an_edit():
    fight = wielding(SHIELD, ask=True)
    play(fight, "next", "roll Orc attack 12", "Orc: attack Ann")
    assert fight.prompt.text.startswith("Orc hits Ann")
    assert not the(play(fight, "yes"), "attack")["hit"]
    play(fight, "Ann: never Answer", "gm: set Ann speed 5")


@rule("4e.immediate")
@pytest.mark.parametrize(
    "keys", [{"effect": "You teleport 3 squares"}, {"hit": "the target is stunned (save ends)"}]
)
def test_an_interrupted_attack_is_checked_again_and_may_be_lost(keys):
    fight = wielding(response("immediate interrupt", "An enemy attacks you", **keys))
    events = play(fight, "next", "roll Ann attack 19", "Orc: attack Ann")
    assert (of(events, "attack", actor="Orc"), len(of(events, "lost"))) == ([], 1)
    assert refusal(fight, "Orc: total-defense").rule in ("4e.actions", "4e.stunned")


@rule("4e.immediate")
def test_one_immediate_action_between_turns_and_none_on_your_own():
    riposte = response(
        "immediate reaction",
        "An enemy hits or misses you",
        effect="The triggering enemy takes 1 damage",
    )
    fight = wielding(riposte, orc=foe(rank="elite"))
    assert not amounts(play(fight, "Ann: move B2"), "Orc")
    assert amounts(play(fight, "next", "Orc: attack Ann, ap, attack Ann"), "Orc") == [1]
    assert amounts(play(fight, "next", "next", "Orc: attack Ann"), "Orc") == [1]


@pytest.mark.parametrize(
    ("trigger", "lines", "fires"),
    [
        ("An enemy adjacent to you shifts", ["Orc: shift D3"], True),
        ("An enemy adjacent to you shifts", ["Orc: move D3"], False),
        ("An enemy moves adjacent to you", ["gm: place Orc F3", "Orc: move C3"], True),
        ("An enemy moves adjacent to you", ["Orc: shift C2"], False),
        ("An enemy leaves a square adjacent to you", ["Orc: shift D3"], True),
        ("An enemy ends its turn adjacent to you", ["next"], True),
        (
            "An enemy saves",
            ["gm: condition Orc slowed save ends", "roll Orc save 10", "next"],
            True,
        ),
        (
            "An ally within 5 squares of you is hit by a melee attack",
            ["roll Orc attack 19", "Orc: attack Bo"],
            True,
        ),
        ("An ally drops to 0 hit points", ["gm: damage Bo 30"], True),
        (
            "An enemy scores a critical hit against you",
            ["roll Orc attack 19", "Orc: attack Ann"],
            False,
        ),
        (
            "An enemy scores a critical hit against you",
            ["roll Orc attack 20", "Orc: attack Ann"],
            True,
        ),
        ("You take fire damage", ["gm: damage Ann 1 cold"], False),
        ("You take fire damage", ["gm: damage Ann 1 fire"], True),
        ("You are pushed, pulled, or slid", ["roll Orc attack 19", "Orc: bull-rush Ann"], True),
        (
            "An enemy marked by you makes an attack that doesn't include you",
            ["gm: condition Orc marked by Ann", "Orc: attack Bo"],
            True,
        ),
        (
            "An enemy marked by you makes an attack that doesn't include you",
            ["gm: condition Orc marked by Ann", "Orc: attack Ann"],
            False,
        ),
    ],
)
def test_triggers(trigger, lines, fires):
    fight = wielding(
        response("immediate reaction", trigger, effect="You gain 5 temporary hit points"),
        more=[hero("Bo", "C4")],
    )
    assert bool(of(play(fight, "next", *lines), "temporary-hp")) == fires


def test_a_reroll_a_death_throe_and_a_resistance_against_one_attack():
    luck = response("free", "You miss with an attack", effect="Reroll the attack roll")
    throe = response(
        "no action",
        "The orc drops to 0 hit points",
        effect="Each enemy adjacent to the orc takes 9 damage",
    )
    tough = power(
        "Tough",
        action="immediate interrupt",
        trigger="The orc takes damage from an attack",
        effect="The orc gains resist 3 all against the triggering attack",
    )
    fight = wielding(luck, orc=foe("Orc", "C3", throe, tough, hp=5))
    assert amounts(
        play(fight, "roll Ann attack 2 19 19", "roll Ann damage 1 1", "Ann: attack Orc")
    ) == [1]
    assert amounts(play(fight, "Ann: ap, attack Orc")) == [4, 9]


def test_an_attached_trigger_watches_its_target():
    fight = wielding(
        power(hit="If the target moves before the end of your next turn, it takes 5 damage"),
        more=[foe("Imp", "J9")],
    )
    land(fight)
    assert amounts(play(fight, "next", "Orc: shift C2, shift B2", "next", "Imp: shift J8")) == [5]


@rule("4e.actions")
def test_only_one_free_attack_a_turn():
    fight = wielding(power(action="free", hit="1 damage"))
    play(fight, "Ann: use Trick on Orc")
    assert refusal(fight, "Ann: use Trick on Orc").rule == "4e.actions"
    assert of(play(fight, "next", "Ann: use Trick on Orc"), "attack")


@pytest.mark.parametrize(
    "keys",
    [
        {
            "action": "no action",
            "trigger": "You take damage",
            "effect": "Each creature within 5 squares of you takes 1 damage",
        },
        {"effect": "You use Trick ten times"},
    ],
)
def test_a_loop_of_powers_is_stopped_with_a_message(keys):
    loop = power(**keys)
    fight = wielding(
        loop, hp=9999, orc=foe("Orc", "C3", loop, hp=9999), more=[foe("Imp", "C2", loop, hp=9999)]
    )
    events = play(fight, "Ann: use Trick" if "action" not in keys else "gm: damage Orc 1")
    assert any("Reactions stop here" in event["text"] for event in events)
    assert len(events) < 2000


def test_a_resistance_against_one_blow_ends_with_it_even_if_it_was_no_attack():
    words = "You gain resist 3 all against the triggering attack"
    fight = wielding(response("immediate interrupt", "You take damage", effect=words))
    assert amounts(play(fight, "next", "gm: damage Ann 5", "gm: damage Ann 5")) == [2, 5]
