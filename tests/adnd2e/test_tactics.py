import pytest

from tests.adnd2e.kit import a_round, actors, duel, hero, monster, wizard
from tests.support import of, play, the


def by_tactics(fight, *lines):
    return a_round(fight, "tactics Ann", *lines)


@pytest.mark.parametrize(
    ("at", "moves", "attacks"),
    [("F5", [], 1), ("K5", ["moves"], 1), ("P5", ["charges"] * 2, 1), ("Z5", ["moves"] * 2, 0)],
)
def test_a_swordsman_strikes_closes_charges_or_advances(at, moves, attacks):
    events = by_tactics(duel(orc=monster(at=at)))
    assert ([move["verb"] for move in of(events, "move")], len(of(events, "attack"))) == (
        moves,
        attacks,
    )


def test_an_archer_shoots_from_where_it_is_but_not_into_a_friends_melee():
    fight = duel(
        hero(weapons=["long bow"]),
        monster(at="K5"),
        party=[hero("Bo", at="J5")],
        foes=[monster("Far", at="Z9")],
    )
    events = by_tactics(fight)
    assert ({attack["target"] for attack in of(events, "attack")}, of(events, "move")) == (
        {"Far"},
        [],
    )


def test_an_archer_in_melee_draws_a_blade_and_provokes_nothing():
    events = by_tactics(duel(hero(weapons=["long bow", "short sword"])))
    assert the(events, "attack")["weapon"] == "short sword"


def test_a_fireball_is_placed_so_that_it_spares_friends():
    fight = duel(
        wizard("fireball"), monster(count=3, at=["P4", "P5", "P6"]), party=[hero("Bo", at="N5")]
    )
    hurt = {wound["target"] for wound in of(by_tactics(fight), "damage")}
    assert hurt
    assert hurt <= {"Orc 1", "Orc 2", "Orc 3"}


def test_a_healer_goes_to_the_dying():
    fight = duel(
        hero(class_="cleric", spells=["cure light wounds"]),
        monster(at="Z5"),
        party=[hero("Bo", at="A8", hp="-1/9")],
    )
    by_tactics(fight)
    assert the(a_round(fight), "cast")["aim"] == "Bo"


def test_a_sleeper_is_left_while_others_stand():
    fight = duel(orc=monster(conditions=["asleep"]), foes=[monster("Rat", at="E9")])
    assert [attack["target"] for attack in of(by_tactics(fight), "attack")] == ["Rat"]


def test_tactics_know_nothing_of_a_hidden_enemy():
    fight = duel(orc=monster(at="E7", hidden=True), foes=[monster("Rat", at="K5")])
    assert [attack["target"] for attack in of(by_tactics(fight), "attack")] == ["Rat"]


def test_an_order_beats_tactics_and_tactics_can_be_taken_back():
    fight = duel()
    assert actors(by_tactics(fight, "Ann: parry")) == []
    assert actors(a_round(fight)) == ["Ann"]
    play(fight, "tactics Ann off")
    assert actors(a_round(fight)) == []


def test_a_stuck_door_is_forced_when_there_is_no_other_way():
    fight = duel(
        hero(at="A1", str=18),
        monster(at="G1", hp=1),
        map="...s...",
        legend={"s": "stuck door"},
        auto=True,
    )
    assert fight.play_out() is not None
