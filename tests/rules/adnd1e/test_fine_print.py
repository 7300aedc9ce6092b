"""The exceptions within rules, and the figures of spells and items."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of
from tests.support import modifiers, of, play, refusal, the

FAR = orc(at="AX12")
TRADE = ("Ann: attack Orc", "Orc: attack Ann")


def strikers(events):
    return [name for name, _ in blows(events)]


@pytest.mark.rule("1e.charge.set")
def test_a_set_weapon_doubles_its_dice_and_not_their_bonus():
    pike = {"name": "boar spear", "damage": "1d6+1", "set": True}
    fight = duel(hero(weapons=[pike]), orc(at="K5"))
    lines = ("Ann: set", "Orc: charge Ann", "roll Ann attack 20", "roll Ann damage 4")
    assert the(round_of(fight, 6, 1, *lines), "damage", target="Orc")["amount"] == 2 * 4 + 1


@pytest.mark.rule("1e.hit.state")
@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ({"conditions": ["off-balance"]}, 19 - (2 + 2) - 2),
        ({"conditions": ["stunned"]}, 19 - (2 + 2 + 1) - 4),
        ({"conditions": ["prone", "off-balance"], "facing": "west"}, 19 - (2 + 2 + 1) - 4),
        ({"conditions": ["warded"]}, 19 - (2 - 2)),
        ({"conditions": ["surprised"]}, 19 - 2),
    ],
)
def test_what_a_state_costs_one_with_a_shield_and_a_dexterity_bonus(keys, needed):
    fight = duel(hero(ac=2, shield=True, dex=16, **keys), orc())
    assert needs(round_of(fight, 1, 6, TRADE[1]), "Orc") == needed


@pytest.mark.rule("1e.hit.state")
def test_a_shot_at_the_helpless_is_still_rolled():
    fight = duel(hero(weapons=["sling"]), [orc(at="K5", conditions=["held"]), orc("Imp", "AX12")])
    assert not the(round_of(fight, 6, 1, "Ann: shoot Orc", "roll Ann attack 1"), "attack")["hit"]


@pytest.mark.rule("1e.melee.extra")
@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [("short sword", 13, 3), ("staff", 13, 2), ("mace", 12, 2), ("mace", 11, 1)],
)
def test_gaps_of_five_and_ten_in_weapon_speed(ours, theirs, count):
    maul = {"name": "maul", "damage": "1d6", "speed": theirs}
    fight = duel(hero(weapons=[ours]), orc(weapons=[maul]))
    assert strikers(round_of(fight, 3, 3, *TRADE)).count("Ann") == count


@pytest.mark.rule("1e.melee.extra")
def test_an_extra_blow_needs_a_foe_who_strikes_back():
    fight = duel([hero(weapons=["dagger"]), hero("Bo", "D6")], orc(weapons=["pike"]))
    assert strikers(round_of(fight, 3, 3, TRADE[0], "Orc: attack Bo")) == ["Ann", "Orc"]


@pytest.mark.rule("1e.missile.volley")
@pytest.mark.parametrize(("conditions", "shots"), [([], 2), (["hasted"], 4)])
def test_haste_doubles_the_rate_of_fire(conditions, shots):
    fight = duel(hero(weapons=["long bow"], conditions=conditions), orc(at="K5"))
    assert len(blows(round_of(fight, 6, 1, "Ann: shoot Orc"))) == shots


@pytest.mark.rule("1e.morale.check")
@pytest.mark.parametrize("keys", [{"leader": True}, {"mindless": True}, {"undead": "ghoul"}])
def test_who_never_checks_morale(keys):
    fight = duel(hero(), [orc(at="T5", morale=50, **keys), orc("Imp", "T7")])
    assert not of(round_of(fight, 6, 1, "gm: damage Imp 99"), "morale")


@pytest.mark.rule("1e.morale.check")
def test_a_sleeping_leader_adds_ten_and_only_once():
    foes = [orc(at="T5", count=5, morale=50), orc("Chief", "T1", leader=True)]
    fight = duel(hero(), foes)
    events = round_of(fight, 6, 1, "gm: condition Chief asleep", "roll foes morale 1")
    assert modifiers(the(events, "morale")) == {"1e.morale.check": 10}
    assert not of(round_of(fight, 6, 1), "morale")


@pytest.mark.rule("1e.move.special")
@pytest.mark.parametrize(("start", "jumps"), [("A1", True), ("B1", False)])
def test_a_ten_foot_jump_needs_a_ten_foot_run(start, jumps):
    fight = duel(hero(at=start), orc(at="L1"), map="...__.......", legend={"_": "gap"})
    if jumps:
        assert the(round_of(fight, 6, 1, "Ann: move F1"), "move")["to"] == "F1"
    else:
        assert "no way" in refusal(fight, "Ann: move F1").message


@pytest.mark.rule("1e.turn")
def test_a_second_turning_passes_over_the_group_already_tried():
    fight = duel(hero(cls="cleric", level=1), [orc("Skeleton", "K5"), orc("Zombie", "AX5")])
    round_of(fight, 6, 1, "Ann: turn undead", "roll Ann check 1")
    round_of(fight, 6, 1, "gm: move Zombie K7", "Ann: turn undead", "roll Ann check 20")
    assert [c.name for c in fight.view().creatures if "turned" in c.conditions] == ["Zombie"]


def test_a_wound_wakes_a_sleeper():
    fight = duel(hero(), [orc(conditions=["asleep"]), orc("Imp", "AX12")])
    round_of(fight, 6, 1, TRADE[0])
    assert not fight.creature("Orc").conditions


@pytest.mark.rule("1e.melee.withdraw")
def test_a_foe_who_is_in_melee_with_another_does_not_follow():
    fight = duel([hero(), hero("Bo", "E5")], orc())
    events = round_of(fight, 6, 1, "Orc: always follow", "Ann: withdraw")
    assert [move["actor"] for move in of(events, "move")] == ["Ann"]


@pytest.mark.rule("1e.charge.contact")
@pytest.mark.parametrize(("size", "first"), [("S", "Ann"), ("M", "Orc")])
def test_a_daggers_length_against_natural_weapons(size, first):
    bite = {"weapons": [], "attacks": [{"name": "bite", "damage": "1d4"}]}
    fight = duel(hero(weapons=["dagger"]), orc(at="K5", size=size, **bite))
    assert strikers(round_of(fight, 3, 3, "Ann: charge Orc", TRADE[1]))[0] == first


@pytest.mark.rule("1e.table.spells")
@pytest.mark.parametrize(
    ("spell", "segment", "dice"),
    [
        ("magic missile", 1, 3),
        ("shocking grasp", 1, 1),
        ("lightning bolt", 3, 5),
        ("cone of cold", 5, 5),
        ("flame strike", 8, 6),
    ],
)
def test_the_time_and_dice_of_a_fifth_level_casters_spell(spell, segment, dice):
    fight = duel(mage(spell), orc(at="E5"))
    events = round_of(fight, 6, 1, f"Cy: cast {spell} at Orc", "roll Cy attack 20")
    wound = the(events, "damage", target="Orc")
    assert (wound["segment"], len(wound["faces"])) == (segment, dice)


@pytest.mark.rule("1e.table.spells")
def test_a_blessing_adds_one_to_hit():
    events = round_of(duel(hero(conditions=["blessed"]), orc()), 6, 1, TRADE[0])
    assert needs(events) == 20 - 6 - 1


@pytest.mark.rule("1e.table.items")
def test_no_potion_heals_above_the_maximum():
    fight = duel(hero(hp="59/60", items=["potion of healing"]), FAR)
    round_of(fight, 6, 1, "Ann: drink")
    assert fight.creature("Ann").hp == 60


@pytest.mark.rule("1e.act.feign")
def test_pretending_to_fall_unconscious_is_done_at_once():
    assert of(play(duel(hero(), orc()), "Ann: pretend to fall unconscious"), "feign")
