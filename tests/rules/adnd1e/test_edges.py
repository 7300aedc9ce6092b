"""Each number in a rule, just inside its limit and just outside."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of, sequence
from tests.support import modifiers, of, play, refusal, the

FAR = orc(at="AX12")
POTION, OIL = ["potion of healing"], ["oil of warding"]


@pytest.mark.rule("1e.act.stand")
@pytest.mark.parametrize(("legs", "timing"), [(4, "complex"), (5, "simple")])
def test_five_legs_make_standing_simple(legs, timing):
    fight = duel(hero(), orc(legs=legs, conditions=["prone"]))
    assert f"({timing}:" in play(fight, "Orc: stand")[-1]["text"]


@pytest.mark.rule("1e.act.stand")
@pytest.mark.parametrize(
    ("posture", "order", "segment"),
    [
        ("sitting", "stand from sitting", 8),
        ("prone", "stand and pick up sword", 8),
        ("prone", "pick up sword, stand", 8),
        ("prone", "stand, pick up sword, pick up rope", 11),
        ("kneeling", "stand, pick up sword", 11),
    ],
)
def test_rising_from_prone_takes_in_one_object(posture, order, segment):
    fight = duel(hero(conditions=[posture]), FAR)
    assert the(round_of(fight, 5, 2, f"Ann: {order}"), "condition")["segment"] == segment
    assert not fight.creature("Ann").conditions


@pytest.mark.rule("1e.act.several")
def test_two_delaying_activities_are_complex():
    events = round_of(duel(hero(), FAR), 5, 2, "Ann: pick up rope, ready shield")
    assert sequence(events, "activity") == [("Ann", 11)] * 2


@pytest.mark.rule("1e.charge.move")
def test_the_next_charge_is_ten_rounds_after_the_last():
    fight = duel(hero(), orc(at="K5"))
    round_of(fight, 6, 1, "Ann: charge Orc")
    play(fight, "gm: move Orc Z5", *["next"] * 8)
    assert "until round 11" in refusal(fight, "Ann: charge Orc").message
    play(fight, "next")
    assert blows(round_of(fight, 6, 1, "Ann: charge Orc"))


@pytest.mark.rule("1e.potion.administer", "1e.state.immobile")
def test_one_who_gives_a_potion_is_attacked_as_motionless():
    fight = duel([hero(items=POTION), hero("Bo", "A5", hp="-2/9")], orc())
    events = round_of(fight, 6, 1, "Ann: give potion to Bo", "Orc: attack Ann")
    assert needs(events, "Orc") == 19 - 5 - 4


@pytest.mark.rule("1e.potion.race")
@pytest.mark.parametrize(("target", "segment"), [("Bo", 1 + 4), ("Di", 9)])
def test_an_oil_is_measured_against_a_spell_at_its_recipient(target, segment):
    party = [hero(items=OIL), hero("Bo", "C6"), hero("Di", "C12")]
    fight = duel(party, orc(at="K5", spells=["magic missile"]))
    lines = ("Ann: sprinkle oil on Bo", f"Orc: cast magic missile at {target}", "roll Ann effect 1")
    assert the(round_of(fight, 6, 1, *lines), "item")["segment"] == segment


@pytest.mark.rule("1e.missile.melee")
@pytest.mark.parametrize(("size", "faces"), [("S", 2 + 1), ("M", 2 + 2), ("L", 2 + 3)])
def test_the_weights_of_a_shot_into_melee(size, faces):
    fight = duel([hero(weapons=["sling"]), hero("Bo", "J5")], orc(at="K5", size=size))
    assert f"(d{faces} " in the(round_of(fight, 6, 1, "Ann: shoot Orc"), "into-melee")["text"]


@pytest.mark.rule("1e.morale.check")
def test_a_friend_who_has_fled_counts_for_fifteen_and_a_foe_for_five():
    foes = [orc(at="T5", morale=50), orc("Chief", "T1", leader=True)]
    fight = duel([hero(), hero("Bo", "A1")], foes)
    events = round_of(fight, 6, 1, "Chief: flee", "Bo: flee", "roll foes morale 1")
    assert modifiers(the(events, "morale")) == {"1e.morale.check": 30 + 15 - 5}


@pytest.mark.rule("1e.morale.check")
@pytest.mark.parametrize(
    ("count", "added"), [(2, [15 + 10]), (3, [5 + 10]), (4, [5 + 10]), (5, [])]
)
def test_one_slain_is_a_trigger_at_a_quarter_and_at_a_half(count, added):
    fight = duel(hero(), orc(at="T5", count=count, morale=50))
    checks = of(round_of(fight, 6, 1, "gm: damage Orc 1 99"), "morale")
    assert [modifiers(check)["1e.morale.check"] for check in checks] == added


@pytest.mark.rule("1e.morale.result")
@pytest.mark.parametrize(
    ("over", "result"),
    [
        *((0, None), (1, "withdrawing"), (15, "withdrawing"), (16, "retreating")),
        *((30, "retreating"), (31, "fleeing"), (50, "fleeing"), (51, "surrendered")),
    ],
)
def test_the_bands_of_a_failed_morale_check(over, result):
    fight = duel(hero(), orc(at="T5", morale=20))
    play(fight, f"roll foes morale {20 + over}", "gm: morale Orc")
    assert list(fight.creature("Orc").conditions) == [result] * bool(result)


@pytest.mark.rule("1e.turn")
@pytest.mark.parametrize(
    ("at", "turned"), [("W5", True), ("X5", False), ("C9", True), ("B9", False)]
)
def test_turning_reaches_a_hundred_feet_in_the_forward_half(at, turned):
    fight = duel(hero(cls="cleric", level=4), orc("Skeleton", at))
    round_of(fight, 6, 1, "Ann: turn undead")
    assert ("turned" in fight.creature("Skeleton").conditions) == turned


@pytest.mark.rule("1e.melee.parry")
def test_a_parry_is_no_help_against_a_shot():
    fight = duel(hero(str=17), [orc(), orc("Imp", "K9", weapons=["sling"])])
    lines = ("Ann: parry", "Orc: attack Ann", "Imp: shoot Ann", "roll Imp effect 1")
    events = round_of(fight, 6, 1, *lines)
    assert (needs(events, "Orc"), needs(events, "Imp")) == (19 - 5 + 1, 19 - 5)


@pytest.mark.rule("1e.hit.mods")
@pytest.mark.parametrize(("at", "change"), [("M5", 0), ("N5", -2), ("W5", -2), ("X5", -5)])
def test_the_ends_of_short_and_medium_range(at, change):
    fight = duel(hero(weapons=["short bow"]), orc(at=at))
    assert needs(round_of(fight, 6, 1, "Ann: shoot Orc")) == 20 - 6 - change


@pytest.mark.rule("1e.potion.administer", "1e.potion.oil")
@pytest.mark.parametrize("order", ["give potion to", "apply oil to"])
def test_a_vial_reaches_ten_feet(order):
    fight = duel([hero(items=POTION + OIL), hero("Bo", "E5"), hero("Di", "F5")], FAR)
    assert "over 10 ft" in refusal(fight, f"Ann: {order} Di").message
    assert the(round_of(fight, 6, 1, f"Ann: {order} Bo"), "item")["target"] == "Bo"


@pytest.mark.rule("1e.hit.backstab")
@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (8, 3), (9, 4), (13, 5)])
def test_a_backstab_grows_every_four_levels(level, times):
    fight = duel(hero(cls="thief", level=level), orc(facing="east"))
    events = round_of(fight, 6, 1, "Ann: backstab Orc", "roll Ann attack 20", "roll Ann damage 3")
    assert the(events, "damage")["amount"] == 3 * times


@pytest.mark.rule("1e.special.breath")
def test_a_line_of_breath_starts_at_the_breather():
    dragon = {"monster": "Blue Dragon", "name": "Wyrm", "at": "M5"}
    fight = duel([hero(hp=200), mage(at="H5", hp=200), hero("Di", "H9")], dragon)
    events = round_of(fight, 1, 6, "Wyrm: breathe at Ann")
    assert [wound["target"] for wound in of(events, "damage")] == ["Ann", "Cy"]
