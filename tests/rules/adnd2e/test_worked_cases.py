"""Twenty cases, each worked out by hand from the rules."""

import pytest

from tests.rules.adnd2e.kit import (
    a_round,
    actors,
    duel,
    field,
    hero,
    monster,
    needed,
    phases,
    wizard,
)
from tests.support import modifiers, of, play, refusal, the

rule = pytest.mark.rule


def attack_phases(ann, order="attack Orc", dice=(5, 6), **keys):
    return phases(a_round(duel(ann, **keys), f"Ann: {order}", dice=dice), actor="Ann")


@rule("2e.init.roll", "2e.phase.formula")
def test_1_a_dagger_on_a_die_of_one_strikes_in_phase_one_and_never_earlier():
    assert attack_phases(hero(weapons=["dagger"]), dice=(1, 6)) == [1]
    assert attack_phases(hero(weapons=["dagger"], conditions=["hasted"]), dice=(1, 6))[0] == 1


@rule("2e.phase.item", "2e.init.roll")
@pytest.mark.parametrize("conditions", [[], ["slowed"]])
def test_2_a_scroll_on_a_die_of_ten_is_read_in_phase_six_and_never_later(conditions):
    fight = duel(wizard(items=["scroll of magic missile"], conditions=conditions))
    assert phases(a_round(fight, "Ann: read scroll at Orc", dice=(10, 6)), "item") == [6]


@rule("2e.init.tie", "2e.init.detail", "2e.table.events", "2e.init.order")
def test_3_a_tie_is_rerolled_and_brings_a_critical_event():
    orders = ("roll gm effect 18", "Ann: attack Orc", "Orc: attack Ann")
    events = a_round(duel(), *orders, dice=("1 7", "1 4"))
    assert actors(events) == ["Orc", "Ann"]
    assert phases(events) == [3, 3]
    assert "slip" in the(events, "critical-event")["text"]


@rule("2e.phase.base", "2e.phase.weapon")
def test_4_an_ogre_is_slower_than_its_club():
    ogre = monster(size="L", move=9, weapons=["club"])
    events = a_round(duel(orc=ogre), "Ann: attack Orc", "Orc: attack Ann", dice=(10, 9))
    assert list(zip(actors(events), phases(events), strict=True)) == [("Orc", 3), ("Ann", 4)]


@rule("2e.phase.magic-weapon")
def test_5_weapon_magic_is_quicker_but_not_than_the_base_phase():
    assert attack_phases(hero(weapons=["two-handed sword +4"])) == [2]
    assert attack_phases(hero(weapons=["dagger +3"])) == [2]


@rule("2e.phase.move-start", "2e.phase.half-move")
@pytest.mark.parametrize(("option", "moves", "strikes"), [("fast", 2, 3), ("base-phase", 3, 4)])
def test_6_a_dwarf_with_a_dagger(option, moves, strikes):
    assert attack_phases(hero(race="dwarf", weapons=["dagger"])) == [3]
    fight = duel(hero(race="dwarf", weapons=["dagger"], at="B5"), options={"move-start": option})
    events = a_round(fight, "Ann: move E5, attack Orc")
    assert (phases(events, "move"), phases(events)) == ([moves], [strikes])


@rule("2e.phase.half-move", "2e.action.half-move")
@pytest.mark.parametrize(("weapon", "phase"), [("dagger", 3), ("long sword", 3), ("halberd", 4)])
def test_7_an_attack_after_a_half_move(weapon, phase):
    fight = duel(hero(weapons=[weapon]), monster(at="L5"))
    events = a_round(fight, "Ann: move K5, attack Orc")
    assert (phases(events, "move"), phases(events)) == ([2], [phase])
    too_far = duel(hero(weapons=[weapon]), monster(at="M5"))
    assert refusal(too_far, "Ann: move L5, attack Orc").rule == "2e.action.half-move"


@rule("2e.attacks.rate", "2e.phase.repeat")
def test_8_three_attacks_in_two_rounds():
    fight = duel(hero(level=7))
    assert phases(a_round(fight, "Ann: attack Orc")) == [3]
    assert phases(a_round(fight, "Ann: same")) == [3, 4]


@rule("2e.phase.overflow", "2e.attacks.rate")
def test_9_attacks_pushed_past_phase_six_are_not_lost():
    fight = duel(hero(level=13, weapons=["halberd"], specialist="halberd"), monster(hp=200))
    a_round(fight)
    assert phases(a_round(fight, "Ann: attack Orc", dice=(10, 6))) == [5, 6, 6]


@rule("2e.phase.haste", "2e.phase.wading", "2e.phase.called-shot")
def test_10_shifts_add_up():
    ground = {"map": field(E5="w"), "legend": {"w": "waist-deep"}}
    ann = hero(conditions=["hasted"])
    assert attack_phases(ann, "attack Orc, called shot", (10, 6), **ground)[0] == 4


@rule("2e.action.cast", "2e.phase.spell")
@pytest.mark.parametrize(("dice", "lost"), [((6, 5), True), ((5, 6), False)])
def test_11_a_wound_before_the_spell_loses_it(dice, lost):
    fight = duel(wizard("fireball"), monster(weapons=["dagger"]))
    orders = (
        "roll Orc attack 19",
        "roll Orc damage 1",
        "Orc: attack Ann",
        "Ann: cast fireball at T5",
    )
    events = a_round(fight, *orders, dice=dice)
    assert phases(events, "spell-lost", spell="fireball") == ([2] if lost else [])
    assert phases(events, "cast", spell="fireball") == ([] if lost else [2])
    assert refusal(fight, "Ann: cast fireball at T5").can_allow


@rule("2e.hit.roll", "2e.hit.rear", "2e.hit.higher-ground")
@pytest.mark.parametrize(("die", "hit"), [(10, True), (9, False)])
def test_12_from_behind_and_above(die, hit):
    fight = duel(hero(thac0=16), monster(ac=3, facing="east"), map=field(E5="^"))
    attack = the(a_round(fight, f"roll Ann attack {die}", "Ann: attack Orc"), "attack")
    assert modifiers(attack) == {"2e.hit.rear": 2, "2e.hit.higher-ground": 1}
    assert (needed(attack), attack["hit"]) == (13, hit)


@rule("2e.hit.natural")
def test_13_natural_twenty_hits_and_natural_one_misses():
    far = duel(hero(weapons=["spear"]), monster(ac=-2, at="T5"))
    attack = the(a_round(far, "roll Ann attack 20", "Ann: attack Orc"), "attack", hit=True)
    assert modifiers(attack) == {"2e.hit.range": -5}
    sure = duel(hero(thac0=5), monster(ac=10))
    assert not the(a_round(sure, "roll Ann attack 1", "Ann: attack Orc"), "attack")["hit"]


@rule("2e.hit.two-weapons", "2e.hit.hands", "2e.phase.together")
def test_14_two_weapons():
    fight = duel(hero(dex=17, weapons=["long sword", "dagger"]))
    attacks = of(a_round(fight, "Ann: attack Orc with long sword and dagger"), "attack")
    assert [(sum(modifiers(a).values()), a["phase"]) for a in attacks] == [(0, 3), (-2, 3)]


@rule("2e.move.mounted", "2e.phase.charge", "2e.damage.charge", "2e.hit.charge", "2e.damage.order")
def test_15_a_lance_from_a_charging_horse():
    rider = hero(str=17, weapons=["medium lance"], mount="Horse", at=None)
    horse = monster("Horse", size="L", move=18, weapons=None, at="A5", facing="east")
    fight = duel(rider, monster(at="O5"), party=[horse])
    events = a_round(fight, "roll Ann attack 15", "roll Ann damage 4", "Ann: charge Orc")
    assert [(e["phase"], e["to"]) for e in of(events, "move")] == [(2, "J5"), (3, "M5")]
    assert sum(modifiers(the(events, "attack", phase=3)).values()) == 4
    assert the(events, "damage")["amount"] == 11


@rule("2e.action.guard")
@pytest.mark.parametrize(("dice", "order"), [((3, 7), ["Ann", "Orc"]), ((7, 3), ["Orc", "Ann"])])
def test_16_a_set_spear_meets_a_charge(dice, order):
    fight = duel(hero(weapons=["spear"]), monster(at="K5"))
    rolls = ("roll Ann attack 19", "roll Ann damage 5", "roll Orc attack 2")
    events = a_round(fight, *rolls, "Ann: guard", "Orc: charge Ann", dice=dice)
    assert actors(events) == order
    assert the(events, "damage")["amount"] == 10


@rule("2e.hit.flat", "2e.damage.nonlethal", "2e.unarmed.types")
def test_17_the_flat_of_the_blade():
    fight = duel(hero(str=16))
    events = a_round(fight, "roll Ann attack 19", "roll Ann damage 7", "Ann: attack Orc flat")
    assert modifiers(the(events, "attack")) == {"2e.hit.flat": -4}
    assert "1 real, 4 temporary" in the(events, "damage", amount=5)["text"]
    for _ in range(5):
        a_round(fight)
    assert fight.creature("Orc").hp == 59


@rule("2e.hit.vs-unarmed", "2e.aoo.trigger")
def test_18_punching_a_swordsman():
    rolls = ("roll Orc attack 8", "roll Orc damage 3", "roll Ann attack 2")
    events = a_round(duel(hero(ac=7)), *rolls, "Ann: punch Orc")
    assert actors(events) == ["Orc", "Ann"]
    assert the(events, "attack", actor="Orc", opportunity=True)["hit"]
    assert the(events, "damage")["amount"] == 7


@rule("2e.damage.dying", "2e.action.bind")
@pytest.mark.parametrize("bound", [True, False])
def test_19_bleeding(bound):
    fight = duel(hero(hp=3), party=[hero("Bo", at="D5")])
    a_round(fight, "roll Orc attack 19", "roll Orc damage 7", "Orc: attack Ann")
    assert fight.creature("Ann").hp == -5
    a_round(fight, *["Bo: bind Ann"] * bound)
    for _ in (3, 4, 5):
        a_round(fight)
    assert "dead" not in fight.creature("Ann").conditions
    a_round(fight)
    ann = fight.creature("Ann")
    assert (ann.hp, "dead" in ann.conditions) == ((-5, False) if bound else (-10, True))


@rule("2e.save.roll", "2e.save.modifiers", "2e.cp.reroll", "2e.cp.detail")
@pytest.mark.parametrize(
    ("faces", "policy", "amount"),
    [("9", "ask", 10), ("8", "ask", 21), ("8 9", "always", 10), ("8 7 20", "always", 21)],
)
def test_20_a_dwarf_saves_against_a_fireball(faces, policy, amount):
    dwarf = hero(race="dwarf", level=5, con=15, items=["ring of protection +1"], points=2)
    fight = duel(dwarf, wizard("fireball", name="Orc", at="P5"))
    play(fight, f"Ann: {policy} reroll-save", f"roll Ann save {faces}", "roll Orc damage 5 4 4 4 4")
    events = a_round(fight, "Orc: cast fireball at E5")
    assert the(events, "damage")["amount"] == amount
    assert f"character points: {1 if policy == 'always' else 2}" in fight.order("show Ann").text
