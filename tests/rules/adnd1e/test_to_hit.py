"""What a blow or a shot needs, what it deals, and what a wound then does."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, needs, orc, round_of
from tests.support import modifiers, of, play, refusal, the

FAR = orc("Far", "AX12")
NIMBLE = {"ac": 2, "shield": True, "dex": 16}
HIT = ("Ann: attack Orc", "roll Ann attack 20")


@pytest.mark.rule("1e.hit.need")
@pytest.mark.parametrize(
    ("level", "ac", "die", "hit"),
    [(1, 6, 14, True), (1, 6, 13, False), (17, 3, 1, True), (1, -1, 19, False), (1, -1, 20, True)],
)
def test_the_die_must_reach_the_number_and_a_one_is_not_special(level, ac, die, hit):
    fight = duel(hero(level=level), orc(ac=ac))
    assert of(round_of(fight, 6, 1, HIT[0], f"roll Ann attack {die}"), "attack")[0]["hit"] == hit


@pytest.mark.rule("1e.hit.mods")
@pytest.mark.parametrize(
    ("key", "penalties"),
    [
        ("cover", {25: 2, 50: 4, 75: 7, 90: 10}),
        ("concealment", {25: 1, 50: 2, 75: 3, 100: 4}),
    ],
)
def test_every_degree_of_cover_and_concealment(key, penalties):
    foes = [orc(f"Orc{n}", f"K{row}", **{key: n}) for row, n in enumerate(penalties, 1)]
    fight = duel(hero(weapons=["sling"]), foes)
    for degree, penalty in penalties.items():
        shot = the(round_of(fight, 6, 1, f"Ann: shoot Orc{degree}"), "attack")
        assert modifiers(shot) == {"1e.hit.mods": -penalty}


@pytest.mark.rule("1e.hit.mods", "1e.damage")
@pytest.mark.parametrize(
    ("weapon", "order", "at", "to_hit", "damage"),
    [
        ("long sword +2", "attack", "D5", 2 + 3, 2 + 6),
        ("spear +2", "shoot", "F5", 2 + 3 + 2 - 2, 2 + 6),
        ("light crossbow +2", "shoot", "F5", 2 + 2, 2),
    ],
)
def test_what_magic_strength_and_dexterity_each_add(weapon, order, at, to_hit, damage):
    fight = duel(hero(weapons=[weapon], str="18/00", dex=17), orc(at=at))
    events = round_of(fight, 6, 1, f"Ann: {order} Orc", HIT[1], "roll Ann damage 1")
    assert (needs(events), the(events, "damage")["amount"]) == (20 - 6 - to_hit, 1 + damage)


@pytest.mark.rule("1e.damage")
@pytest.mark.parametrize(("size", "most"), [("S", 8), ("M", 8), ("L", 12)])
def test_the_dice_go_by_the_targets_size(size, most):
    fight = duel(hero(), [orc(size=size, conditions=["held"]), FAR])
    assert the(round_of(fight, 6, 1, HIT[0]), "damage")["amount"] == most


@pytest.mark.rule("1e.melee.facing")
@pytest.mark.parametrize(
    ("at", "needed"),
    [
        *(("E7", 18), ("F7", 18), ("F6", 18), ("F5", 17), ("F4", 15), ("F3", 15), ("E3", 15)),
        *(("D3", 13), ("B5", 17)),
    ],
)
def test_the_side_struck_from_ten_feet(at, needed):
    fight = duel(hero(at=at), orc(facing="south", **NIMBLE))
    assert needs(round_of(fight, 6, 1, HIT[0])) == needed


@pytest.mark.rule("1e.melee.facing", "1e.melee.reposition")
def test_a_shot_ignores_facing_and_turns_nobody():
    fight = duel(hero(at="T5", weapons=["sling"]), orc(at="K5", **NIMBLE))
    assert needs(round_of(fight, 6, 1, "Ann: shoot Orc")) == 18
    assert [each.facing for each in fight.view().creatures] == ["east", "west"]


@pytest.mark.rule("1e.hit.state")
@pytest.mark.parametrize(
    ("conditions", "facing", "needed"),
    [(["motionless"], "west", 15 - 4), (["prone"], "east", 15 - 4), (["off-balance"], "east", 13)],
)
def test_only_the_best_of_a_state_and_the_rear_counts(conditions, facing, needed):
    fight = duel(hero(), orc(conditions=conditions, facing=facing, **NIMBLE))
    assert needs(round_of(fight, 6, 1, HIT[0])) == needed


@pytest.mark.rule("1e.hit.state", "1e.order.live")
@pytest.mark.parametrize("condition", ["asleep", "unconscious"])
def test_one_who_was_helpless_when_named_is_kept_and_takes_the_most(condition):
    fight = duel(hero(str=16), [orc(conditions=[condition]), orc("Imp", "D4")])
    events = round_of(fight, 6, 1, HIT[0], "roll Ann attack 1")
    assert the(events, "damage", target="Orc")["amount"] == 8 + 1


@pytest.mark.rule("1e.hit.backstab")
@pytest.mark.parametrize(("cls", "facing"), [("fighter", "east"), ("thief", "northeast")])
def test_a_backstab_needs_a_thief_at_the_rear(cls, facing):
    fight = duel(hero(cls=cls), orc(facing=facing))
    assert refusal(fight, "Ann: backstab Orc").rule == "1e.hit.backstab"


@pytest.mark.rule("1e.hit.backstab")
def test_a_backstab_multiplies_the_dice_alone():
    fight = duel(hero(cls="thief", level=12, str=16, weapons=["mace +1"]), orc(facing="east"))
    events = round_of(fight, 6, 1, "Ann: backstab Orc", HIT[1], "roll Ann damage 3")
    assert the(events, "damage")["amount"] == 4 * 3 + 1 + 1 + 1


@pytest.mark.rule("1e.hit.oil")
def test_one_flask_a_round_burns_for_two_rounds_and_no_more():
    fight = duel(hero(str=16, items=["flask of oil x3"]), orc(at="G5"))
    events = round_of(fight, 6, 1, "Ann: throw oil at Orc", HIT[1], "roll Ann damage 6 6 6")
    assert len(blows(events)) == 1
    play(fight, "next", "next")
    assert fight.creature("Orc").hp == 60 - 12 - 6


@pytest.mark.rule("1e.melee.parry")
def test_a_parry_counts_before_its_slot_and_leaves_no_blow():
    fight = duel(hero(str="18/00"), orc())
    events = round_of(fight, 1, 6, "Ann: parry", "Orc: attack Ann")
    assert (blows(events), needs(events, "Orc")) == ([("Orc", 5)], 19 - 5 + 3)


@pytest.mark.rule("1e.hp.down")
@pytest.mark.parametrize(
    ("damage", "condition"), [(59, None), (60, "unconscious"), (69, "unconscious"), (70, "dead")]
)
def test_a_character_falls_at_nought_and_dies_at_minus_ten(damage, condition):
    fight = duel([hero(), hero("Bo", "A1")], FAR)
    play(fight, f"gm: damage Ann {damage}")
    assert next(iter(fight.creature("Ann").conditions), None) == condition


@pytest.mark.rule("1e.hp.down")
def test_under_minus_3_bleeding_is_no_blow():
    fight = duel([hero(hp="-3/9"), hero("Bo", "A1")], FAR, options={"death-blow": "minus-3"})
    play(fight, "next")
    assert (fight.creature("Ann").hp, "dead" in fight.creature("Ann").conditions) == (-4, False)


@pytest.mark.rule("1e.hp.down", "1e.table.activities")
def test_a_bandage_from_the_next_square_stops_the_bleeding():
    fight = duel([hero(hp="-3/9"), hero("Bo", "C6"), hero("Di", "C7")], FAR)
    assert refusal(fight, "Di: bandage Ann").rule == "1e.table.activities"
    play(fight, "Bo: bandage Ann", "next", "next")
    assert (fight.creature("Ann").hp, fight.creature("Ann").conditions) == (-3, ("unconscious",))


@pytest.mark.rule("1e.save")
@pytest.mark.parametrize(("die", "saved"), [(13, True), (12, False)])
def test_a_save_must_reach_the_table_with_its_modifiers(die, saved):
    events = play(duel(hero(), FAR), f"roll Ann save {die}", "Ann: save poison +1")
    assert the(events, "save")["saved"] == saved


@pytest.mark.rule("1e.special.needs-plus")
@pytest.mark.parametrize(("plus", "wounds"), [("+1", 0), ("+2", 1)])
def test_a_weapon_must_have_the_plus_that_is_needed(plus, wounds):
    fight = duel(hero(weapons=[f"mace {plus}"]), orc(**{"needs-plus": 2}))
    assert len(of(round_of(fight, 6, 1, *HIT), "damage")) == wounds
