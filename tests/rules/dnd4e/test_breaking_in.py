"""What breaks in on an action: interrupts, the GM's edits and overrulings, and hidden creatures."""

import pytest

from tests.rules.dnd4e.kit import (
    CLUB,
    begun,
    foe,
    has,
    hero,
    land,
    power,
    response,
    score,
    swing,
    turns,
    unbegun,
    wielding,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule
SHOVE = power(hit="You push the target 2 squares")


# Interrupts


@rule("4e.immediate")
def test_a_shot_is_lost_if_the_opportunity_attack_pushes_the_archer_out_of_range():
    dart = power(range="ranged 3", hit="3 damage")
    orc = foe(at="B4", powers=[{**CLUB, "hit": "You push the target 2 squares"}])
    fight = wielding(dart, orc=orc, more=[foe("Imp", "B6")])
    events = play(fight, "roll Orc attack 19", "Ann: attack Imp with Trick")
    assert of(events, "lost")
    assert not of(events, "attack", actor="Ann")


@rule("4e.immediate")
def test_an_attack_that_is_lost_leaves_no_effect():
    dodge = response("immediate interrupt", "An enemy attacks you", effect="You shift 2 squares")
    taunt = power(hit="3 damage", effect="The target is marked until the end of your next turn")
    fight = wielding(taunt, orc=foe("Orc", "C3", dodge))
    assert of(land(fight), "lost")
    assert "marked" not in has(fight, "Orc")


@rule("4e.immediate")
def test_an_interrupts_penalty_counts_against_the_roll_that_set_it_off():
    jinx = response(
        "immediate interrupt",
        "An enemy hits you",
        range="ranged 5",
        effect="The target takes a -2 penalty to attack rolls until the end of your next turn",
    )
    attack = swing(wielding(orc=foe("Orc", "C3", jinx)), 11)
    assert (score(attack), attack["hit"]) == (14, False)


@rule("4e.immediate")
def test_a_response_that_helps_goes_to_the_ally_and_not_to_its_attacker():
    shelter = response(
        "immediate reaction",
        "An enemy hits an ally",
        range="ranged 5",
        target="the triggering ally",
        effect="The target gains 5 temporary hit points",
    )
    fight = begun(foe(), hero(), hero("Bo", "B6", shelter))
    assert the(land(fight, "Orc: attack Ann"), "temporary-hp")["actor"] == "Ann"


def test_nobody_strikes_back_at_a_friend():
    riposte = response("immediate reaction", "You are hit by an attack", hit="3 damage")
    fight = begun(hero(), hero("Bo", "B4", riposte), foe(at="J9"))
    assert not of(land(fight, "Ann: attack Bo"), "attack", actor="Bo")


def test_a_death_throe_may_be_an_attack_by_name():
    throe = response("free", "You drop to 0 hit points", effect="You make a Club attack")
    fight = wielding(orc=foe("Orc", "C3", throe, hp=2))
    assert of(land(fight, "Ann: attack Orc"), "attack", actor="Orc")


@rule("4e.ready")
def test_a_readied_push_to_a_square_that_will_not_do_never_blocks_the_foes_move():
    fight = wielding(SHOVE, orc=foe(at="E3"))
    play(fight, "Ann: ready attack Orc with Trick to A9 when Orc moves adjacent", "next")
    play(fight, "roll Ann attack 19", "Orc: move C3")
    assert fight.creature("Orc").at == "C3"


@rule("4e.forced")
def test_a_wrong_square_for_a_push_is_refused_whatever_the_die_would_show():
    fight = wielding(SHOVE)
    play(fight, "roll Ann attack 2")
    assert refusal(fight, "Ann: attack Orc with Trick to A3").rule == "4e.forced"


# While a die or an answer is awaited


def test_an_interrupt_can_be_ordered_while_the_die_is_awaited_but_no_action_of_a_turn():
    guard = power(
        action="immediate interrupt",
        trigger="The moon is full",
        effect="You gain a +4 bonus to AC until the end of your next turn",
    )
    rally = power("Rally", effect="You gain 5 temporary hit points")
    fight = begun(hero("Ann", "B3", rally, real_dice=True), foe("Orc", "C3", guard), ask=True)
    play(fight, "Ann: attack Orc")
    assert "Answer the question first" in refusal(fight, "Ann: use Rally").message
    play(fight, "Orc: use Trick", "14")
    assert not the(fight.events(), "attack")["hit"]


@pytest.mark.parametrize("edit", ["kill Orc", "place Orc J9", "condition Ann stunned"])
def test_an_attack_is_checked_again_after_an_edit_at_its_die(edit):
    fight = begun(hero(real_dice=True), foe(), foe("Imp", "J1"), ask=True)
    play(fight, "Ann: attack Orc", f"gm: {edit}", "15")
    assert of(fight.events(), "lost")
    assert not of(fight.events(), "attack")


@rule("4e.dying")
def test_one_who_is_healed_while_its_death_save_is_awaited_does_not_die_of_it():
    ann = hero(hp="-2/30", death_failures=2, real_dice=True)
    fight = begun(ann, foe(), hero("Bo", "J9"), ask=True)
    play(fight, "next", "gm: heal Ann 5", "3")
    assert (fight.creature("Ann").hp, has(fight, "Ann")) == (5, {"prone"})


@rule("4e.initiative")
def test_one_who_is_added_while_initiative_is_awaited_gets_a_turn():
    fight = unbegun(hero(real_dice=True), foe(), ask=True)
    play(fight, "roll Orc initiative 5", "begin", "gm: add {name: Imp, hp: 5}", "20")
    assert "Imp" in turns(play(fight, "next", "next", "next"))


@pytest.mark.parametrize(
    ("entries", "order", "answer"),
    [
        ((hero("Ann", "B3", SHOVE), foe()), "Ann: attack Orc with Trick", "E3"),
        ((hero("Ann", "B3", power(effect="You shift 3 squares")), foe()), "Ann: use Trick", "E3"),
        ((foe("Ogre", "A2", size="large"), hero("Ann", "D2")), "Ogre: move C2", "E3"),
    ],
)
def test_nobody_is_sent_to_a_square_that_the_gm_has_just_filled(entries, order, answer):
    fight = begun(*entries, foe("Imp", "J9"), ask=True)
    play(fight, "roll Ann attack 19", order, "gm: place Imp E3", answer)
    assert [token.name for token in fight.view().creatures if token.at == "E3"] == ["Imp"]


def test_an_opportunity_attack_is_not_made_by_one_stunned_while_it_was_asked():
    fight = begun(hero(), foe(policies={"opportunity-attack": "ask"}), ask=True)
    play(fight, "Ann: move A3", "gm: condition Orc stunned", "yes")
    assert not of(fight.events(), "attack")


def test_a_thrown_die_stands_though_the_rest_of_the_line_makes_no_sense():
    fight = begun(hero(real_dice=True), foe(), ask=True)
    for line in ("Ann: attack Orc, stand", "2"):
        fight.order(line)
    assert the(fight.events(), "attack")["die"] == 2


# Overruling


def test_a_refusal_shows_all_that_allow_would_overrule():
    fight = begun(foe(at="E3"), hero())
    message = refusal(fight, "Ann: attack Orc with Sword").message
    assert "Orc's turn" in message
    assert "3 squares away" in message
    assert len(of(play(fight, "allow"), "overruled")) == 2


def test_a_move_allowed_for_its_length_still_stops_at_a_hidden_foe():
    lurker = foe(at="I1", hidden=True, policies={"opportunity-attack": "never"})
    fight = begun(hero("Ann", "A1"), lurker, foe("Imp", "J9"))
    play(fight, "allow Ann: move I1")
    assert fight.creature("Ann").at != "I1"


def test_an_attack_allowed_out_of_range_is_not_lost_to_an_interrupt_that_changes_nothing():
    brace = response(
        "immediate interrupt", "An enemy attacks you", effect="You gain 1 temporary hit point"
    )
    fight = wielding(orc=foe("Orc", "E3", brace))
    assert of(play(fight, "allow Ann: attack Orc with Sword"), "attack")


def test_an_allowed_push_goes_where_it_was_told():
    fight = wielding(SHOVE)
    play(fight, "roll Ann attack 19", "allow Ann: attack Orc with Trick to A9")
    assert fight.creature("Orc").at == "A9"


# Hidden creatures


def seen_by_ann(lurks_at, trick, *lines):
    lurker = foe("Lurker", lurks_at, hidden=True, policies={"opportunity-attack": "never"})
    fight = begun(hero("Ann", "B3", trick, real_dice=True), foe(), lurker, ask=True)
    seen = []
    for line in lines:
        fight.order(line)
        seen.append((fight.view(seat=["Ann"]), fight.events(seat=["Ann"])))
    return seen


@pytest.mark.parametrize(
    ("trick", "lines"),
    [
        (SHOVE, ["Ann: attack Orc with Trick", "19"]),
        (power(effect="You teleport 3 squares"), ["Ann: use Trick"]),
        (power(range="close burst 2", hit="1d6 damage"), ["Ann: use Trick", "2"]),
        (power(range="close burst 2", target="one enemy", hit="1 damage"), ["Ann: use Trick"]),
    ],
)
def test_no_question_gives_a_hidden_creature_away(trick, lines):
    assert seen_by_ann("D2", trick, *lines) == seen_by_ann("J9", trick, *lines)


@rule("4e.forced")
def test_a_push_stops_short_of_a_hidden_creature():
    fight = wielding(SHOVE, more=[foe("Lurker", "E3", hidden=True)])
    land(fight, "Ann: attack Orc with Trick to E3")
    assert fight.creature("Orc").at[0] == "D"


def test_an_order_given_at_a_die_is_not_blamed_for_the_rest_of_the_order_that_asked():
    fight = wielding(ask=True)
    play(fight, "real Ann", "Ann: attack Orc, attack Orc")
    events = fight.order("roll party attack 1").events
    assert "no standard action" in the(events, "refused")["message"]
    assert the(events, "attack")["die"] == 1


def test_giving_up_the_attack_for_defense_on_the_way_to_it_keeps_the_move():
    fight = begun(foe(at="F3"), hero(hp="10/30"), ask=True)
    play(fight, "Orc: ready attack Ann when Ann moves adjacent", "next", "roll Orc attack 1")
    play(fight, "Ann: attack nearest with Sword")
    assert "Give up the next standard action" in fight.prompt.text
    assert "no standard action" in the(fight.order("yes").events, "refused")["message"]
    assert fight.creature("Ann").at.startswith("E")
