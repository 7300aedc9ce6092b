"""Declared, undeclared and minor moves, charges, and the ground."""

import pytest

from tests.rules.adnd1e.scenes import (
    blows,
    duel,
    hero,
    mage,
    needs,
    orc,
    round_of,
    sequence,
    squares_after,
)
from tests.support import modifiers, of, play, refusal, the

FAR = orc(at="AX12")
LEGEND = {"w": "water", "c": "cliff", "_": "gap", "n": "narrow", "o": "crawlway", "e": "earth"}


def corridor(row, **keys):
    drawn = f"{row}\n{'#' * len(row)}\n{'.' * len(row)}"
    return duel(hero(at="A1", **keys), orc(at="A3"), map=drawn, legend=LEGEND)


@pytest.mark.rule("1e.grid.pace", "1e.grid.balance", "1e.move.declared", "1e.move.speed")
@pytest.mark.parametrize(
    ("speed", "style", "ticks", "squares"),
    [
        (90, "sheet", (8, 9, 10), [16, 18, 18]),
        (20, "sheet", (1, 8, 10), [0, 4, 4]),
        (30, "sheet", (9, 10), [4, 6]),
        (60, "sheet", (9, 10), [9, 12]),
        (120, "sheet", (7, 8), [21, 24]),
        (120, "alternate", (9, 10), [22, 24]),
        (40, "sheet", (2, 3), [2, 2]),
        (120, "even", (1, 2), [2, 5]),
    ],
)
def test_cases_1_and_2_the_paces(speed, style, ticks, squares):
    fight = duel(hero(move=f"{speed} ft"), FAR, options={"grid-pace": style})
    assert squares_after(fight, round_of(fight, 1, 6, "Ann: move AX5"), *ticks) == squares


@pytest.mark.rule("1e.act.time-other", "1e.act.simple")
def test_opening_a_door_starts_the_move_a_segment_late():
    fight = corridor(".+......", move=6)
    assert "open B1" in refusal(fight, "Ann: move H1").message
    assert squares_after(fight, round_of(fight, 1, 6, "Ann: open door, move H1"), 1, 2, 3) == [
        0,
        1,
        2,
    ]


@pytest.mark.rule("1e.move.stop", "1e.melee.close", "1e.melee.range")
@pytest.mark.parametrize(("reach", "stop"), [("10", "H5"), ("5", "I5")])
def test_a_move_ends_on_entering_melee_and_no_blows_follow(reach, stop):
    fight = duel(hero(), orc(at="J5"), options={"melee-range": reach})
    events = round_of(fight, 6, 1, "Ann: move J5", "Orc: attack Ann")
    assert (fight.creature("Ann").at, blows(events)) == (stop, [])
    assert blows(round_of(fight, 6, 1, "Orc: same")) == [("Orc", 9)]


@pytest.mark.rule("1e.move.stop", "1e.grid.measure")
def test_a_path_takes_the_nearest_step_and_goes_north_round_a_friend():
    fight = duel([hero(), hero("Bo", "D5")], FAR)
    assert the(round_of(fight, 6, 1, "Ann: move F5"), "move")["path"] == ["D4", "E5", "F5"]


@pytest.mark.rule("1e.charge.move", "1e.charge.set", "1e.charge.contact")
def test_case_11_a_charge_meets_a_set_spear():
    fight = duel(hero(move=6), orc(at="M5", weapons=["spear"]))
    events = round_of(
        fight, 6, 1, "Ann: charge Orc", "Orc: set", "roll Orc attack 13", "roll Orc damage 4"
    )
    assert blows(events) == [("Orc", 3), ("Ann", 3)]
    assert (needs(events, "Orc"), needs(events)) == (19 - 6, 20 - 6 - 2)
    assert the(events, "damage", target="Ann")["amount"] == 8
    play(fight, "gm: place Ann C5")
    assert refusal(fight, "Ann: charge Orc").rule == "1e.charge.move"


@pytest.mark.rule("1e.charge.contact")
@pytest.mark.parametrize(
    ("weapon", "order"), [("halberd", ["Orc", "Ann"]), ("mace", ["Ann", "Orc"])]
)
def test_on_contact_the_longer_weapon_is_first_and_the_routine_is_spent(weapon, order):
    fight = duel(hero(move=6), orc(at="M5", weapons=[weapon]))
    events = round_of(fight, 6, 1, "Ann: charge Orc", "Orc: attack Ann")
    assert blows(events) == [(name, 3) for name in order]


@pytest.mark.rule("1e.move.minor", "1e.move.minor-late", "1e.move.speed")
def test_case_15_the_minor_move():
    fight = duel([mage("fireball"), hero(at="C9")], [orc(at="D9", hp=1), orc("Imp", "T1")])
    assert (
        "over 10 ft is a major action" in refusal(fight, "Cy: cast fireball at T1, move F5").message
    )
    assert refusal(fight, "Ann: attack Orc, move B9").rule == "1e.move.minor"
    assert refusal(fight, "Cy: move C7, attack Orc").rule == "1e.move.minor-late"
    events = round_of(fight, 4, 3, "Cy: cast fireball at T1, move E5")
    assert sequence(events, "cast", "move") == [("Cy", 3), ("Cy", 3)]
    assert fight.creature("Cy").at == "E5"


@pytest.mark.rule("1e.move.undeclared", "1e.move.restrict")
@pytest.mark.parametrize(("ruling", "at"), [("next", "AA5"), ("remaining", "L5"), ("none", "C5")])
def test_one_who_waited_moves_in_its_slot_as_far_as_the_gm_allows(ruling, at):
    fight = duel(hero(), FAR, ask=True)
    round_of(fight, 2, 5, "Ann: wait")
    assert fight.prompt.kind == "square"
    events = play(fight, "AA5", ruling)
    assert fight.creature("Ann").at == at
    assert {event["segment"] for event in of(events, "move")} <= {8}


@pytest.mark.rule("1e.melee.flee")
def test_fleeing_gives_a_free_routine_at_plus_four():
    events = round_of(duel(hero(shield=True), orc()), 6, 1, "Ann: move A1")
    assert the(events, "attack")["opportunity"]
    assert needs(events, "Orc") == 19 - 6 - 4


@pytest.mark.rule("1e.melee.withdraw", "1e.melee.parry")
def test_a_withdrawal_draws_no_blow_but_may_be_followed():
    fight = duel(hero(str="18/76"), orc())
    assert refusal(fight, "Ann: withdraw C3").rule == "1e.melee.withdraw"
    events = round_of(fight, 6, 1, "Ann: withdraw, parry", "Orc: always follow, attack Ann")
    assert [(t.at, t.facing) for t in fight.view().creatures] == [("A5", "east"), ("B5", "west")]
    assert modifiers(the(events, "attack")) == {"1e.melee.parry": -2}


@pytest.mark.rule("1e.melee.reposition")
def test_a_reposition_keeps_the_same_foes():
    fight = duel(hero(), orc(at="E5"))
    assert refusal(fight, "Ann: shift B5, attack Orc").rule == "1e.melee.reposition"
    round_of(fight, 6, 1, "Ann: shift D4, face south, attack Orc")
    assert (fight.creature("Ann").at, fight.creature("Ann").facing) == ("D4", "south")


@pytest.mark.rule("1e.move.crawl")
def test_a_crawl_is_ten_feet_and_never_out_of_melee():
    fight = duel(hero(conditions=["prone"]), FAR)
    assert refusal(fight, "Ann: crawl F5").rule == "1e.move.crawl"
    assert squares_after(fight, round_of(fight, 6, 1, "Ann: crawl E5"), 4, 5, 9, 10) == [0, 1, 1, 2]
    play(fight, "gm: place Orc F5")
    assert refusal(fight, "Ann: crawl C5").rule == "1e.move.crawl"


@pytest.mark.rule("1e.move.special", "1e.move.squeeze")
@pytest.mark.parametrize(
    ("row", "keys", "verb", "at"),
    [
        (".wwwwwww", {"ac": 8}, "move", "D1"),
        (".wwwwwww", {"ac": 5}, "move", None),
        (".wwwwwww", {"swim": 6}, "swim", "H1"),
        (".ccccccc", {}, "move", None),
        (".ccccccc", {}, "climb", "C1"),
        ("._......", {}, "move", "G1"),
        (".__.....", {}, "move", None),
        ("...__...", {}, "move", "G1"),
        (".______.", {"fly": 12}, "fly", "H1"),
        (".eeeeeee", {"burrow": 1}, "burrow", "C1"),
        (".~~~~~~~", {}, "move", "D1"),
        (".nnnnnnn", {}, "move", "D1"),
        (".ooooooo", {}, "move", None),
        (".ooooooo", {"size": "S"}, "move", "D1"),
    ],
)
def test_the_ground_at_speed_thirty(row, keys, verb, at):
    fight = corridor(row, move=3, **keys)
    if at is None:
        assert refusal(fight, f"Ann: {verb} H1").rule == "1e.move.stop"
    else:
        round_of(fight, 6, 1, f"Ann: {verb} H1")
        assert fight.creature("Ann").at == at


@pytest.mark.rule("1e.move.squeeze")
def test_a_large_creature_squeezes_off_balance_and_cannot_charge_through():
    fight = duel(hero(at="I1"), orc(at="A1", size="L", move=3), map="..........\n..#####...")
    assert refusal(fight, "Orc: charge Ann").rule == "1e.move.squeeze"
    round_of(fight, 6, 1, "Orc: move F1")
    assert (fight.creature("Orc").at, fight.creature("Orc").span) == ("D1", 1)
    events = round_of(fight, 6, 1, "gm: place Ann E1", "Ann: attack Orc")
    assert modifiers(the(events, "attack")) == {"1e.hit.state": 2}
