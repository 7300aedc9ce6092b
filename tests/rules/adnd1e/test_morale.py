"""Morale scores, checks and results, turning, and the end of a fight."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, orc, round_of
from tests.support import modifiers, of, refusal, the


@pytest.mark.rule("1e.morale.result")
@pytest.mark.parametrize(("hd", "score"), [("1/2", 50), ("1", 50), ("2", 55), ("4+3", 68)])
def test_the_score_by_hit_dice(hd, score):
    fight = duel(hero(), {"name": "Orc", "hd": hd, "at": "T5"})
    assert f"morale {score}" in fight.creature("Orc").sheet[1]


@pytest.mark.rule("1e.morale.check")
def test_each_trigger_comes_once_and_the_slain_of_the_whole_fight_count():
    fight = duel(hero(), orc(at="T5", count=8, morale=200))
    added = []
    for number in range(1, 6):
        checks = of(round_of(fight, 6, 1, f"gm: damage Orc {number} 99"), "morale")
        added.append([modifiers(check)["1e.morale.check"] for check in checks])
    assert added == [[], [5 + 20], [], [15 + 40], []]


@pytest.mark.rule("1e.morale.check")
def test_the_helpless_are_dropped_but_not_slain():
    fight = duel(hero(), [orc(at="T5", morale=200), orc("Imp", "T7")])
    events = round_of(fight, 6, 1, "gm: condition Imp held")
    assert modifiers(the(events, "morale")) == {"1e.morale.check": 15}


@pytest.mark.rule("1e.morale.check")
def test_one_die_serves_a_side_and_each_has_its_own_score():
    foes = [orc(at="T5", morale=50), orc("Hob", "T3", morale=49), orc("Imp", "T7")]
    fight = duel(hero(), foes)
    round_of(fight, 6, 1, "gm: damage Imp 99", "roll foes morale 35")
    assert [fight.creature(name).conditions for name in ("Orc", "Hob")] == [(), ("withdrawing",)]


@pytest.mark.rule("1e.morale.check")
def test_characters_do_not_check():
    fight = duel([hero(), hero("Bo", "A1")], orc(at="T5"))
    assert not of(round_of(fight, 6, 1, "gm: damage Bo 99"), "morale")


@pytest.mark.rule("1e.morale.result")
@pytest.mark.parametrize(("result", "free_blows"), [("withdrawing", 0), ("retreating", 1)])
def test_a_result_replaces_orders(result, free_blows):
    fight = duel(hero(), orc(conditions=[result]))
    assert refusal(fight, "Orc: attack Ann").rule == "1e.morale.result"
    events = round_of(fight, 6, 1, "roll Ann attack 1")
    assert (len(blows(events)), bool(of(events, "move", actor="Orc"))) == (free_blows, True)


@pytest.mark.rule("1e.round.end")
@pytest.mark.parametrize(
    ("condition", "winner"),
    [
        *(("asleep", "party"), ("held", "party"), ("surrendered", "party")),
        *(("stunned", None), ("prone", None)),
    ],
)
def test_the_fight_ends_with_the_round_that_leaves_one_side(condition, winner):
    fight = duel(hero(), orc(at="T5"))
    round_of(fight, 6, 1, f"gm: condition Orc {condition}")
    assert (fight.finished, fight.winner) == (bool(winner), winner)


def having(fight, condition):
    return [each.name for each in fight.view().creatures if condition in each.conditions]


@pytest.mark.rule("1e.turn")
@pytest.mark.parametrize(
    ("die", "turned"), [(9, []), (10, ["Skeleton"]), (13, ["Skeleton", "Zombie"])]
)
def test_one_die_is_read_against_every_type(die, turned):
    fight = duel(hero(cls="cleric", level=1), [orc("Skeleton", "K5"), orc("Zombie", "K6")])
    round_of(fight, 6, 1, "Ann: turn undead", f"roll Ann check {die}")
    assert having(fight, "turned") == turned


@pytest.mark.rule("1e.turn")
@pytest.mark.parametrize(("kind", "dice", "number"), [("skeleton", "6 1", 7), ("fiend", "2", 2)])
def test_how_many_flee_and_for_how_long(kind, dice, number):
    level = 4 if kind == "skeleton" else 8
    fight = duel(hero(cls="cleric", level=level), orc("Foe", "K5", count=8, undead=kind))
    lines = ("Ann: turn undead", "roll Ann check 20", f"roll Ann effect {dice} 4 4 4")
    round_of(fight, 6, 1, *lines)
    assert len(turned := having(fight, "turned")) == number
    assert "turned: 11 rounds left" in fight.creature(turned[0]).sheet


@pytest.mark.rule("1e.turn", "1e.order.key")
def test_turning_comes_in_the_slot_and_a_wound_does_not_spoil_it():
    fight = duel(hero(cls="cleric", level=4), orc("Skeleton"))
    lines = ("Ann: turn undead", "Skeleton: attack Ann", "roll Skeleton attack 20")
    assert the(round_of(fight, 2, 5, *lines), "turn-undead")["segment"] == 8
    assert having(fight, "turned") == ["Skeleton"]


@pytest.mark.rule("1e.turn")
@pytest.mark.parametrize(("cls", "level"), [("fighter", 9), ("paladin", 2)])
def test_who_cannot_turn(cls, level):
    fight = duel(hero(cls=cls, level=level), orc("Skeleton", "K5"))
    assert refusal(fight, "Ann: turn undead").rule == "1e.turn"
