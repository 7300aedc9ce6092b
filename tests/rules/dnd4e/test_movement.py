"""The grid: moving, terrain, sizes, opportunity attacks and forced movement."""

import pytest

from tests.rules.dnd4e.kit import (
    CLUB,
    amounts,
    begun,
    foe,
    has,
    hero,
    land,
    power,
    room,
    score,
    swing,
    unbegun,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule


FAR = foe(at="J10")


def cost(events):
    return sum(move["cost"] for move in of(events, "move"))


@rule("4e.distance", "4e.move")
def test_a_diagonal_costs_one_and_a_walk_goes_as_far_as_speed():
    fight = begun(hero(at="A1"), FAR)
    assert "G7 is as far as it gets" in refusal(fight, "Ann: move H8").message
    assert cost(play(fight, "Ann: move G7")) == 6


@rule("4e.move", "4e.terrain")
def test_the_same_move_twice_running_pools_its_movement():
    fight = begun(hero(at="A1", speed=3), FAR, map="\n".join([".~~~......"] * 10))
    assert refusal(fight, "Ann: move C1").rule == "4e.move"
    assert cost(play(fight, "Ann: move B1", "Ann: move D1")) == 6


@rule("4e.terrain", "4e.size")
def test_a_big_creature_pays_only_for_difficult_squares_that_it_newly_enters():
    fight = begun(foe(at="A1", size="large"), hero(at="J10"), map=room(C2="~"))
    assert cost(play(fight, "Orc: move B1, C1, D1")) == 4
    assert fight.creature("Orc").span == 2


@rule("4e.terrain")
def test_nobody_cuts_the_corner_of_a_wall():
    fight = begun(hero(at="A1"), FAR, map=room(B1="#"))
    assert refusal(fight, "Ann: shift B2").rule == "4e.move"


@rule("4e.terrain")
def test_fire_burns_whoever_enters_and_routes_keep_out_of_it():
    fight = begun(hero(at="A1"), FAR, map=room(B1="f"))
    assert not amounts(play(fight, "Ann: move C1"))
    assert amounts(play(fight, "roll Ann damage 7", "Ann: move B1")) == [7]


CORRIDOR = "\n".join(["#" * 10, "." * 10, "#" * 10])


@rule("4e.occupancy")
@pytest.mark.parametrize(
    ("other", "passes", "stops"),
    [
        (hero("Bo", "B2"), True, False),
        (hero("Bo", "B2", conditions=["prone"]), True, True),
        (foe(at="B2"), False, False),
        (foe(at="B2", conditions=["prone"]), False, False),
        (foe(at="B2", conditions=["helpless"]), True, True),
        (foe(at="B2", size="tiny"), True, False),
        (foe(at="B2", swarm=True), True, True),
    ],
)
def test_whose_square_may_be_passed_through_or_stopped_in(other, passes, stops):
    for square, allowed in (("C2", passes), ("B2", stops)):
        fight = begun(hero(at="A2"), other, foe("Imp", "J2"), map=CORRIDOR, off="overrun")
        if allowed:
            play(fight, f"Ann: move {square}")
            assert fight.creature("Ann").at == square
        else:
            assert refusal(fight, f"Ann: move {square}").rule == "4e.occupancy"


def snare(condition):
    return foe(at="D3", powers=[{**CLUB, "hit": f"the target is {condition} (save ends)"}])


@rule("4e.sharing", "4e.mid-turn")
def test_a_mover_halted_in_an_allys_square_goes_back_to_its_last_legal_one():
    walls = room(A1="#", B1="#", C1="#", D1="#", A3="#", B3="#")
    fight = begun(hero(at="A2"), hero("Bo", "C2"), snare("immobilized"), map=walls)
    play(fight, "roll Orc attack 19", "Ann: move B2, C2, D2")
    assert fight.creature("Ann").at == "B2"


@rule("4e.slowed")
def test_slowed_is_speed_two_and_stops_a_move_that_has_gone_that_far():
    fight = begun(hero(at="A2"), snare("slowed"))
    play(fight, "roll Orc attack 19", "Ann: move B2, C2, D2, E2")
    assert fight.creature("Ann").at == "C2"
    assert refusal(fight, "Ann: move C5").rule == "4e.slowed"
    play(fight, "Ann: run C6")


@rule("4e.run")
def test_running_goes_two_further_at_a_price_until_the_next_turn():
    fight = begun(hero(at="A1"), foe(at="J1"))
    play(fight, "Ann: run I1")
    assert score(swing(fight, 10)) == 10
    play(fight, "next")
    assert score(swing(fight, 10, "Orc: attack Ann")) == 18
    play(fight, "next")
    assert score(swing(fight, 10)) == 15


@rule("4e.prone", "4e.move", "4e.stand")
def test_the_prone_crawl_at_half_speed_or_stand_up():
    fight = begun(hero(at="A1", conditions=["prone"]), FAR)
    assert refusal(fight, "Ann: move A2").rule == "4e.prone"
    assert refusal(fight, "Ann: crawl A5").rule == "4e.move"
    play(fight, "Ann: crawl A4, stand")
    assert not has(fight, "Ann")
    assert refusal(fight, "Ann: move A5").rule == "4e.actions"


@rule("4e.stand")
def test_standing_in_a_shared_space_takes_a_shift():
    fight = begun(hero(at="C3", conditions=["prone"]), foe(size="large"))
    assert not of(play(fight, "Ann: stand B4"), "attack")
    assert fight.creature("Ann").at == "B4"
    pinned = begun(hero(at="C3", conditions=["prone", "immobilized"]), foe(size="large"))
    assert refusal(pinned, "Ann: stand").rule == "4e.stand"


@rule("4e.squeeze")
def test_an_ogre_squeezes_down_a_passage_at_half_speed():
    passage = "\n".join(["..###.....", "..........", "..###....."])
    fight = begun(foe(at="A1", size="large"), hero(at="F2"), map=passage)
    assert "no way" in refusal(fight, "Orc: move H1").message
    play(fight, "Orc: squeeze E2")
    assert score(swing(fight, 10, "Orc: attack Ann")) == 11
    assert "no room" in refusal(fight, "Orc: expand").message
    play(fight, "next")
    assert score(swing(fight, 10)) == 17


CHASM = "\n".join([".v~......."] * 10)


@rule("4e.fly")
def test_a_flyer_skims_pits_and_rubble_but_must_land():
    fight = begun(foe(at="A1", fly=8), hero(at="J10"), map=CHASM)
    assert cost(play(fight, "Orc: move I1")) == 8
    assert amounts(play(fight, "roll Orc damage 3 4", "Orc: fly B1")) == [7]


@rule("4e.hover")
def test_one_that_hovers_stays_over_a_pit_until_it_is_knocked_prone():
    fight = begun(foe(at="A1", fly=8, hover=True), hero(at="J10"), map=CHASM)
    assert not amounts(play(fight, "Orc: move B1"))
    assert amounts(play(fight, "roll Orc damage 3 4", "gm: condition Orc prone")) == [7]


@rule("4e.opportunity")
def test_leaving_a_square_beside_an_enemy_provokes_once_a_turn_and_shifting_never():
    fight = begun(hero(), foe())
    assert not of(play(fight, "Ann: shift B2"), "attack")
    play(fight, "next", "next")
    events = play(fight, "Ann: move C2, D2, D3", "Ann: attack Orc with Bow")
    assert len(of(events, "attack", actor="Orc", opportunity=True)) == 1
    assert of(play(fight, "next", "next", "Ann: attack Orc with Bow"), "attack", actor="Orc")


@rule("4e.opportunity")
@pytest.mark.parametrize(("threatening", "attacks"), [(False, 0), (True, 1)])
def test_only_threatening_reach_extends_opportunity_attacks(threatening, attacks):
    pike = foe(at="D3", powers=[{**CLUB, "range": "melee 2"}], threatening_reach=threatening)
    assert len(of(play(begun(hero(), pike), "Ann: move A3"), "attack")) == attacks


@rule("4e.trigger-order")
def test_competing_opportunity_attacks_go_in_initiative_order():
    fight = unbegun(hero(), foe(), foe("Imp", "C2"))
    play(fight, "roll Ann initiative 20", "roll Imp initiative 10", "roll Orc initiative 5")
    assert [a["actor"] for a in of(play(fight, "Ann: move A3"), "attack")] == ["Imp", "Orc"]


def test_a_reaction_can_be_set_to_never_or_to_ask():
    fight = begun(hero(), foe(), foe("Imp", "C2"), ask=True)
    play(fight, "Orc: never opportunity attack", "Imp: ask opportunity-attack", "Ann: move A3")
    assert fight.prompt.actors == ("Imp",)
    assert the(play(fight, "yes"), "attack")["actor"] == "Imp"


@rule("4e.charge")
def test_case_21_a_charge_is_at_plus_one_and_ends_the_turns_actions():
    fight = begun(hero(at="A1"), foe(at="E1"))
    attack = swing(fight, 10, "Ann: charge Orc")
    assert (score(attack), attack["hit"], fight.creature("Ann").at) == (16, True, "D1")
    assert refusal(fight, "Ann: drop-prone").rule == "4e.charge"
    assert refusal(begun(hero(at="C1"), foe(at="E1")), "Ann: charge Orc").rule == "4e.charge"


@rule("4e.charge")
def test_every_step_of_a_charge_must_come_nearer():
    fight = begun(hero(at="A1"), foe(at="E1"), map=room(B1="#", B2="#"))
    assert refusal(fight, "Ann: charge Orc").rule == "4e.charge"


def shover(words):
    return hero("Ann", "B3", power(hit=words, range="melee 3"))


@rule("4e.forced", "4e.terrain")
@pytest.mark.parametrize(("save", "at", "damage"), [(10, "D3", []), (9, "E3", [10])])
def test_case_22_a_save_stops_a_push_at_the_edge_of_a_pit(save, at, damage):
    fight = begun(shover("you push the target 3 squares"), foe(), map=room(D3="~", E3="v"))
    play(fight, f"roll Orc save {save}", "roll Orc damage 4 6")
    assert amounts(land(fight)) == damage
    assert (fight.creature("Orc").at, has(fight, "Orc")) == (at, {"prone"})


@rule("4e.forced")
@pytest.mark.parametrize(
    ("words", "to", "at"),
    [("push", "", "G3"), ("pull", "", "C3"), ("push", "to G5", "G5"), ("slide", "to E5", "E5")],
)
def test_forced_movement_goes_straight_unless_told_where(words, to, at):
    fight = begun(shover(f"you {words} the target 2 squares"), foe(at="E3"), hero("Bo", "E2"))
    assert len(of(land(fight, f"Ann: attack Orc with Trick {to}"), "attack")) == 1
    assert fight.creature("Orc").at == at


@rule("4e.forced", "4e.restrained")
def test_a_push_must_go_away_and_cannot_move_the_restrained():
    fight = begun(shover("the target is pushed 2 squares"), foe())
    play(fight, "roll Ann attack 19")
    assert refusal(fight, "Ann: attack Orc with Trick to C4").rule == "4e.forced"
    play(fight, "gm: condition Orc restrained", "Ann: attack Orc with Trick", "next")
    assert fight.creature("Orc").at == "C3"
    assert refusal(fight, "Orc: shift D3").rule == "4e.restrained"
    assert score(swing(fight, 10, "Orc: attack Ann")) == 14


@rule("4e.teleport", "4e.immobilized")
def test_a_teleport_provokes_nothing_breaks_a_grab_and_leaves_you_prone():
    blink = power("Blink", action="move", effect="You teleport 5 squares")
    fight = begun(hero("Ann", "B3", blink, conditions=["prone", "immobilized"]), foe())
    play(fight, "gm: condition Ann grabbed by Orc")
    assert refusal(fight, "Ann: use Blink to H3").rule == "4e.move"
    assert not of(play(fight, "Ann: use Blink to G3", "Ann: stand"), "attack")
    assert (fight.creature("Ann").at, has(fight, "Ann")) == ("G3", {"immobilized"})
    play(fight, "next", "next")
    assert refusal(fight, "Ann: shift G4").rule == "4e.immobilized"


def grabbed():
    fight = begun(hero("Bo", level=2, str=16), foe(skills={"athletics": 0}))
    attack = swing(fight, 10, "Bo: grab Orc")
    assert (score(attack), has(fight, "Orc")) == (14, {"grabbed"})
    return fight


@rule("4e.grab", "4e.escape", "4e.grabbed")
def test_case_23_a_grab_holds_until_athletics_reaches_the_grabbers_fortitude():
    fight = grabbed()
    play(fight, "next", "roll Orc check 14 15", "Orc: escape athletics")
    assert refusal(fight, "Orc: shift D3").rule == "4e.grabbed"
    play(fight, "Orc: escape athletics to D3")
    assert (has(fight, "Orc"), fight.creature("Orc").at) == (set(), "D3")


@rule("4e.grab", "4e.grabbed", "4e.sustain")
@pytest.mark.parametrize(
    ("lines", "holds"),
    [
        (["Bo: sustain", "next"], True),
        (["next"], False),
        (["gm: condition Bo stunned"], False),
        (["Bo: shift A3"], False),
        (["roll Bo check 11", "Bo: drag Orc to B6"], True),
    ],
)
def test_a_grab_needs_its_grabber_near_able_and_sustaining(lines, holds):
    fight = grabbed()
    play(fight, "next", "next", *lines)
    assert ("grabbed" in has(fight, "Orc")) == holds


@rule("4e.bull-rush")
def test_a_bull_rush_pushes_one_and_follows():
    fight = begun(hero(str=14), foe(), foe("Giant", "A4", size="huge"))
    assert refusal(fight, "Ann: bull-rush Giant").rule == "4e.bull-rush"
    assert swing(fight, 13, "Ann: bull rush Orc")["hit"]
    assert (fight.creature("Ann").at, fight.creature("Orc").at) == ("C3", "D3")


def test_a_door_is_opened_with_a_minor_action():
    fight = begun(hero(at="A2"), foe(at="J2"), map=CORRIDOR.replace("..", ".+", 1))
    assert refusal(fight, "Ann: attack Orc with Bow").rule == "4e.line"
    assert of(play(fight, "Ann: open B2, move C2, attack Orc"), "attack")
