"""What creatures do when nobody gives them orders."""

import pytest

from roundkeeper import Fight
from tests.dnd4e.kit import (
    BOW,
    CLUB,
    SWORD,
    begun,
    foe,
    hero,
    power,
    room,
    whose_turn,
)
from tests.support import modifiers, of, play, scene, the


def first_turn(*entries, **keys):
    fight = begun(*entries, auto=True, **keys)
    return fight, play(fight, "next")


def targets(events, actor):
    return [attack["target"] for attack in of(events, "attack", actor=actor)]


def test_it_walks_round_to_flank():
    fight, events = first_turn(foe(at="F5"), foe("Imp", "B3"), hero(at="C3"))
    assert fight.creature("Orc").at == "D3"
    assert modifiers(the(events, "attack"))["4e.flanking"] == 2


def test_it_goes_for_the_weakest_unless_it_is_marked():
    heroes = [hero(), hero("Bo", "D3", hp="5/30")]
    assert targets(first_turn(foe(), *heroes)[1], "Orc") == ["Bo"]
    assert targets(first_turn(foe(conditions=["marked by Ann"]), *heroes)[1], "Orc") == ["Ann"]


def test_an_archer_shifts_clear_before_shooting():
    _, events = first_turn(foe(powers=[{**BOW, "hit": "9 damage"}, CLUB]), hero())
    assert (the(events, "move")["verb"], the(events, "attack")["weapon"]) == ("shifts", "Bow")


def test_an_area_is_placed_on_enemies_and_off_friends():
    burst = power(range="area burst 1 within 10", hit="9 damage")
    heroes = [hero(at="F3"), hero("Bo", "H3"), hero("Cy", "C9")]
    _, events = first_turn(foe("Orc", "A1", burst), foe("Imp", "G2"), *heroes)
    assert targets(events, "Orc") == ["Ann", "Bo"]


@pytest.mark.parametrize(("orc", "used"), [({"rank": "elite"}, "Trick"), ({"hp": 1}, "Sword")])
def test_a_daily_power_is_kept_for_a_foe_worth_it(orc, used):
    _, events = first_turn(hero("Ann", "B3", power(usage="daily", hit="3d10 damage")), foe(**orc))
    assert of(events, "attack", actor="Ann")[0]["weapon"] == used


def test_a_hero_near_death_takes_its_second_wind():
    assert first_turn(hero(hp="6/30"), foe())[0].creature("Ann").hp == 13


@pytest.mark.parametrize(("off", "hp"), [((), 7), ("power-exchange", 0)])
def test_a_healer_buys_back_its_cure_for_a_dying_friend(off, hp):
    cure = power(
        "Cure",
        usage="encounter",
        level=1,
        action="minor",
        range="ranged 5",
        effect="The target spends a healing surge",
    )
    spare = power("Spare", usage="encounter", level=2, effect="You shift 1 square")
    party = [hero("Ann", "A1", cure, spare, spent=["Cure"]), hero("Bo", "A2", hp="0/30")]
    assert first_turn(*party, foe(at="J9"), off=off)[0].creature("Bo").hp == hp


@pytest.mark.parametrize(("off", "victim"), [((), "Bo"), ("overrun", "Ann")])
def test_an_ogre_overruns_the_front_line_to_reach_a_softer_mark(off, victim):
    passage = "\n".join(["." * 10] * 2)
    ogre = foe("Ogre", "A1", size="large")
    _, events = first_turn(ogre, hero(at="D1"), hero("Bo", "G1", hp="9/30"), map=passage, off=off)
    assert targets(events, "Ogre") == [victim]


def test_a_hidden_foe_changes_nothing_that_it_does():
    def deeds(at):
        _, events = first_turn(foe(at="A1"), hero(at="A9"), hero("Bo", at, hidden=True, hp="1/30"))
        return [event["text"] for event in events]

    assert deeds("C1") == deeds("J9")


def test_monsters_played_by_tactics_take_their_turns_unasked():
    fight = begun(hero(), foe(tactics=True))
    assert targets(play(fight, "next"), "Orc") == ["Ann"]
    assert whose_turn(fight) == "Ann"


@pytest.mark.parametrize(
    "role", ["artillery", "brute", "controller", "lurker", "skirmisher", "soldier"]
)
def test_monsters_made_from_a_role_fight_to_a_finish(role):
    sides = {
        "red": [{"name": "Chief", "role": role, "rank": "elite"}],
        "blue": [{"name": "Mob", "role": role, "rank": "minion", "count": 3}],
    }
    assert scene("4e", sides, auto=True).play_out() in sides


@pytest.mark.parametrize("keys", [{}, {"resist": {"fire": 10}}])
def test_it_crosses_a_fire_when_there_is_no_other_way(keys):
    burning = room(**{f"E{row}": "f" for row in range(1, 11)})
    fight = begun(foe(at="G3", tactics=True, **keys), hero("Ann", "A3"), map=burning)
    assert fight.creature("Orc").at[0] == "B"


def test_it_slips_into_a_flank_with_a_power():
    slip = power(action="move", usage="encounter", effect="You shift 3 squares")
    fight = begun(
        hero("Ann", "C3", tactics=True, powers=[SWORD, slip]), hero("Bo", "C4"), foe(at="D4")
    )
    assert fight.creature("Ann").at == "E4"


@pytest.mark.parametrize(("die", "used"), [(14, True), (15, False)])
def test_a_ward_is_kept_unless_it_would_turn_the_blow(die, used):
    ward = power(
        usage="encounter",
        action="immediate interrupt",
        trigger="You are hit by an attack",
        effect="You gain a +4 bonus to AC until the end of your next turn",
    )
    fight = begun(foe(), hero("Ann", "B3", ward, tactics=True))
    assert bool(of(play(fight, f"roll Orc attack {die}", "Orc: attack Ann"), "power")) is used


def test_an_area_is_kept_off_a_dying_friend():
    burst = power(range="area burst 1 within 10", hit="9 damage")
    foes = [foe(name, at) for name, at in (("Orc", "F3"), ("Imp", "F5"))]
    ann = hero("Ann", "A3", tactics=True, powers=[burst], action_points=0)
    fight = begun(ann, hero("Bo", "F4", hp="-9/30"), *foes)
    assert not of(fight.events(), "attack", actor="Ann", target="Bo")


def test_either_side_may_win_the_solo_example():
    winners = set()
    for seed in range(12):
        fight = Fight.open("wyrm-4e", seed=seed, auto=True)
        fight.play_out()
        winners.add(fight.view().winner)
    assert winners == {"party", "lair"}
