import pytest

from tests.rules.adnd2e.kit import a_round, duel, hero, monster, needed, phases
from tests.support import modifiers, of, play, refusal, the

rule = pytest.mark.rule
UNARMED = {"weapons": None}


@rule("2e.unarmed.punch")
@pytest.mark.parametrize(("mailed", "dice"), [(False, "1d2"), (True, "1d3")])
def test_a_punch(mailed, dice):
    fight = duel(hero(str=18, mailed_fist=mailed), monster(**UNARMED))
    wound = the(
        a_round(fight, "roll Ann attack 19", "roll Ann damage 2", "Ann: punch Orc"), "damage"
    )
    assert (wound["dice"], wound["amount"], wound["cause"]) == (
        dice,
        4,
        "non-lethal: 1 real, 3 temporary",
    )


@rule("2e.hit.stacking")
def test_an_unarmed_creature_that_is_not_brawling_gives_no_bonus():
    assert modifiers(the(a_round(duel(orc=monster(**UNARMED)), "Ann: attack Orc"), "attack")) == {}


def pack(**target):
    goblins = monster(count=3, size="S", hd="1-1", at=["F4", "F5", "F6"], **UNARMED)
    return duel(hero(**{"ac": 0, "dex": 15, "protection": 1, **UNARMED, **target}), goblins)


@rule("2e.unarmed.overbear", "2e.unarmed.opposed")
def test_a_pack_overbears_with_one_roll_then_pins():
    fight = pack()
    rolls = ("roll Orc attack 10", "roll Orc check 6", "roll Ann check 5")
    events = a_round(fight, *rolls, "Orc: overbear Ann")
    attack = the(events, "attack", hit=True)
    assert (modifiers(attack), needed(attack)) == ({"2e.unarmed.overbear": 2}, 20 - 8)
    # STR 1 + 7 for its size, -4 for being a size smaller, +2 for the others.
    assert [check["needs"] for check in of(events, "check")] == ["6 or less", "10 or less"]
    assert set(fight.creature("Ann").conditions) == {"prone", "grappled", "overborne"}
    assert refusal(fight, "Ann: punch Orc 2").rule == "2e.unarmed.overbear"

    def contest(theirs, hers):
        a_round(fight, f"roll Orc check {theirs}", f"roll Ann check {hers}")
        return set(fight.creature("Ann").conditions) - {"prone", "grappled"}

    assert contest(4, 11) == {"overborne", "pinned"}
    assert contest(4, 4) == contest(7, 11) == {"overborne", "pinned"}
    assert contest(4, 5) == {"overborne"}
    assert contest(7, 1) == set()
    assert fight.creature("Ann").conditions == ("prone",)


@rule("2e.unarmed.overbear")
def test_overbearing_waits_for_the_slowest_and_four_legs_are_harder():
    fight = duel(
        hero(legs=4, **UNARMED),
        monster(**UNARMED),
        foes=[monster("Ogre", at="F6", size="L", hd=4, **UNARMED)],
    )
    events = a_round(fight, "roll Ogre attack 19", "foes: overbear Ann")
    assert phases(events) == [3]
    assert the(events, "check", actor="Ogre")["needs"] == f"{4 + 14 + 4 + 1 - 4} or less"


@rule("2e.unarmed.wrestle", "2e.unarmed.opposed")
@pytest.mark.parametrize(
    ("hers", "his", "grappled"),
    [(11, 12, True), (12, 11, False), (11, 11, False), (19, 2, True), (2, 3, False)],
)
def test_the_lower_successful_die_wins_a_wrestle(hers, his, grappled):
    fight = duel(hero(str=16), monster(**UNARMED))
    rolls = (f"roll Ann attack 10 {hers}", f"roll Orc attack {his}", "roll Ann damage 2")
    events = a_round(fight, *rolls, "Ann: wrestle Orc")
    assert ("grappled" in fight.creature("Orc").conditions) == grappled
    assert [wound["amount"] for wound in of(events, "damage")] == [3] * grappled


@rule("2e.unarmed.wrestle", "2e.grid.reach")
def test_what_the_grappled_can_do():
    fight = duel(orc=monster(weapons=["long sword", "dagger"]), party=[hero("Bo", at="E6")])
    play(fight, "Orc: never opportunity-attack")
    a_round(
        fight,
        "roll Ann attack 10 11",
        "roll Orc attack 2",
        "Ann: wrestle Orc",
    )
    for order in ("move K5", "attack Ann with long sword", "attack Bo with dagger"):
        assert refusal(fight, f"Orc: {order}").rule == "2e.unarmed.wrestle"
    events = a_round(
        fight, "Orc: always opportunity-attack", "Orc: attack Ann with dagger", "Bo: move A6"
    )
    assert modifiers(the(events, "attack")) == {"2e.unarmed.wrestle": -2}
    a_round(fight, "roll Ann attack 15", "roll Orc attack 12", "Orc: escape")
    assert fight.creature("Orc").conditions == ()
