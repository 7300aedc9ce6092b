from dataclasses import replace

import pytest

from roundkeeper import Fight, InputError, replay, simulate
from tests.simulation.kit import ANN, BO, RULESETS, brute, duel, written
from tests.support import of, play

TOUGH = replace(BO, hp=200, needs=20, die=1)


def attacks(fight, actor):
    return of(fight.events(), "attack", actor=actor, opportunity=False)


def archer(ruleset, **keys):
    """It would rather use its claws, which come first and hurt more, but it can also shoot."""
    entry = brute(ruleset, replace(ANN, hp=200), **keys)
    if ruleset == "4e":
        bow = {"name": "Bow", "range": "ranged 20", "attack": "+5 vs AC", "hit": "1d4 damage"}
        return entry | {"powers": [*entry["powers"], bow]}
    del entry["attacks"]
    return entry | {"weapons": ["long sword", "short bow"]}


def first_round(file):
    fight = Fight.open(file, seed=1, auto=True)
    while fight.round < 2:
        play(fight, "next")
    return fight


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(("temperament", "victim"), [("focus fire", "Far"), ("nearest", "Near")])
def test_a_temperament_picks_between_the_nearer_and_the_worse_hurt(
    ruleset, temperament, victim, tmp_path
):
    shooter = archer(ruleset, at="A2", temperament=temperament)
    shooter |= {"powers": shooter["powers"][1:]} if ruleset == "4e" else {"weapons": ["short bow"]}
    foes = [
        brute(ruleset, TOUGH, name="Near", at="G1"),
        brute(ruleset, TOUGH, name="Far", at="J3", hp="90/200"),
    ]
    pits = ".....~.~....\n" * 3
    foes = [foe | ({"speed": 0} if ruleset == "4e" else {"move": 0}) for foe in foes]

    fight = first_round(written(tmp_path, ruleset, {"west": [shooter], "east": foes}, map=pits))

    assert attacks(fight, "Ann")[0]["target"] == victim


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(("temperament", "shoots"), [("usual", False), ("cautious", True)])
def test_the_cautious_shoot_where_others_close(ruleset, temperament, shoots, tmp_path):
    foe = brute(ruleset, TOUGH, at="F1") | ({"speed": 0} if ruleset == "4e" else {"move": 0})
    sides = {"west": [archer(ruleset, at="A1")], "east": [foe]}

    fight = first_round(written(tmp_path, ruleset, sides, temperament={"west": temperament}))

    assert ("bow" in attacks(fight, "Ann")[0]["weapon"].lower()) == shoots


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(("ally_hp", "fights"), [("200", False), ("20/200", True)])
def test_the_cautious_and_badly_hurt_leave_melee_to_a_fitter_ally(
    ruleset, ally_hp, fights, tmp_path
):
    hurt = brute(ruleset, ANN, at="E5", hp="50/200", temperament="cautious")
    ally = brute(ruleset, ANN, name="Ally", at="G5", hp=ally_hp)
    foe = brute(ruleset, TOUGH, at="F5") | ({"speed": 0} if ruleset == "4e" else {"move": 0})

    fight = first_round(written(tmp_path, ruleset, {"west": [hurt, ally], "east": [foe]}))

    assert bool(attacks(fight, "Ann")) == fights
    assert (fight.creature("Ann").at == "E5") == fights


def test_the_report_states_temperaments_and_the_narrower_name_holds():
    tactics = {"Orc 1": "nearest", "orcs": "focus-fire", "party": "Cautious"}

    stated = " ".join(simulate("ford-2e", 1, tactics=tactics, jobs=1).assumptions)

    assert "Nearest (Orc 1)" in stated
    assert "Focus fire (Orc 2, Orc 3, Orc 4, Orc 5, Orc 6, Archer and Grukk)" in stated
    assert "Cautious (party)" in stated


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_users_own_tactics_give_the_orders(ruleset, tmp_path):
    file = duel(tmp_path, ruleset)

    report = simulate(file, 5, seed=1, tactics={"west": lambda view, name: "wait"})

    assert report.failed == 0
    assert (report.wins["east"], report.creatures[0].damage_dealt) == (1, 0)
    assert "Your own tactics give the orders for west." in report.assumptions


@pytest.mark.parametrize("ruleset", RULESETS)
def test_own_tactics_that_give_no_order_leave_the_fight_as_it_was(ruleset, tmp_path):
    file, asked = duel(tmp_path, ruleset), []

    own = simulate(file, 10, seed=1, tactics={"Bo": lambda view, name: asked.append(name)})

    usual = simulate(file, 10, seed=1, jobs=1)
    assert (own.creatures, own.rounds) == (usual.creatures, usual.rounds)
    assert set(asked) == {"Bo"}


def test_own_tactics_see_only_what_their_side_can_and_their_fights_replay(tmp_path):
    def bully(view, name):
        (foe,) = [token for token in view.creatures if token.name != name]
        assert foe.hp is None
        return f"attack {foe.name}" if view.round % 2 else "parry"

    file = duel(tmp_path, "2e")
    worst = simulate(file, 10, seed=1, tactics={"Ann": bully}).worst
    fight = replay(file, worst.number, seed=1, tactics={"Ann": bully})

    assert (fight.winner, fight.events()[-1]["round"]) == (worst.winner, worst.rounds)
    assert {attack["round"] % 2 for attack in attacks(fight, "Ann")} == {1}


def test_an_order_that_is_refused_fails_the_fight_and_is_quoted(tmp_path):
    with pytest.raises(InputError, match=r"every fight failed.*fight 1 .*`Ann: attack Nobody`"):
        simulate(duel(tmp_path, "2e"), 3, tactics={"Ann": lambda view, name: "attack Nobody"})
