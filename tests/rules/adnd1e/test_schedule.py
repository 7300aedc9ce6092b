"""The place in the round of each kind of event, clause by clause."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of, sequence
from tests.support import of, play, refusal, scene, the

FAR = orc("Far", "AX12")
TRADE = ("Ann: attack Orc", "Orc: attack Ann")
BITE = {"weapons": [], "attacks": [{"name": "bite", "damage": "1d4"}]}
POTION, OIL = ["potion of healing"], ["oil of warding"]


def actors(events, *kinds):
    return [name for name, _ in sequence(events, *kinds or ["attack"])]


@pytest.mark.rule("1e.order.key")
def test_one_slot_goes_by_step_whatever_the_roster():
    party = [hero("Eve", "A9"), hero(), hero("Cy", "A1", cls="cleric", level=4)]
    party.append(hero("Di", "A11", weapons=["sling"]))
    fight = duel(party, [orc(), orc("Skeleton", "K1"), orc("Imp", "K11")])
    events = round_of(fight, 5, 2, "Eve: drop torch", TRADE[0], "Cy: turn undead", "Di: shoot Imp")
    assert actors(events, "attack", "turn-undead", "activity") == ["Di", "Cy", "Ann", "Eve"]


@pytest.mark.rule("1e.order.key", "1e.act.time")
def test_weapon_speed_and_activities_change_nothing_but_a_tie():
    fight = duel([hero(weapons=["pike"]), hero("Bo", "C4", weapons=["dagger"])], orc())
    events = round_of(fight, 5, 2, "Bo: attack Orc", "Ann: drop torch, fetch flask, attack Orc")
    assert blows(events) == [("Ann", 3), ("Bo", 3)]


@pytest.mark.rule("1e.act.delaying")
def test_on_tied_dice_a_delaying_activity_follows_the_blows():
    fight = duel([hero("Bo", "A1", items=POTION), hero()], orc())
    events = round_of(fight, 4, 4, "Bo: drink", *TRADE)
    assert sequence(events, "attack", "item") == [("Ann", 6), ("Orc", 6), ("Bo", 6)]


@pytest.mark.rule("1e.init.sides")
def test_two_sides_that_share_a_low_die_are_tied():
    sides = {"a": [hero(hp=1)], "b": [orc(hp=1)], "c": [FAR]}
    rolls = [f"roll {side} initiative {die}" for side, die in zip(sides, (2, 2, 6), strict=True)]
    events = play(scene("1e", sides, map="50x12"), *rolls, *TRADE, "roll Ann attack 20", "next")
    assert blows(events) == [("Ann", 8), ("Orc", 8)]


@pytest.mark.rule("1e.order.tied")
def test_a_quick_weapon_does_not_cost_a_bite():
    fight = duel(hero(weapons=[{"name": "pin", "damage": "9", "speed": 0}]), orc(hp=1, **BITE))
    assert actors(round_of(fight, 3, 3, *TRADE, "roll Ann attack 20")) == ["Ann", "Orc"]


@pytest.mark.rule("1e.order.live")
def test_the_dropped_lose_their_later_events():
    fight = duel(hero(), [orc(hp=1), FAR])
    assert actors(round_of(fight, 4, 3, *TRADE, "roll Ann attack 20")) == ["Ann"]


@pytest.mark.rule("1e.order.live", "1e.round.declare")
def test_a_blow_at_one_out_of_reach_goes_to_the_nearest_and_moves_nobody():
    fight = duel(hero(), [orc(at="K5"), orc("Hob", "E6"), orc("Imp", "D4")])
    assert the(round_of(fight, 6, 1, TRADE[0]), "attack")["target"] == "Imp"
    assert fight.creature("Ann").at == "C5"


@pytest.mark.rule("1e.melee.extra")
@pytest.mark.parametrize(
    ("ann", "foe", "order", "dice", "strikes"),
    [
        ({"weapons": ["dagger"]}, {}, "drop torch, attack Ann", (3, 3), 2),
        ({"weapons": ["dagger"]}, {"weapons": ["pike"]}, "attack Ann", (4, 3), 1),
        ({"weapons": ["dagger"], "level": 13}, {"weapons": ["pike"]}, "attack Ann", (3, 3), 2),
        (BITE, {"weapons": ["pike"]}, "attack Ann", (3, 3), 1),
    ],
)
def test_extra_blows_are_for_tied_weapons_with_one_routine(ann, foe, order, dice, strikes):
    events = round_of(duel(hero(**ann), orc(**foe)), *dice, TRADE[0], f"Orc: {order}")
    assert actors(events).count("Ann") == strikes


@pytest.mark.rule("1e.melee.extra")
def test_the_third_blow_does_not_stop_the_slowers():
    fight = duel(hero(weapons=["dagger"]), orc(hp=1, weapons=["pike"]))
    events = round_of(fight, 3, 3, *TRADE, "roll Ann attack 1 1 20")
    assert (actors(events), fight.winner) == (["Ann", "Ann", "Ann", "Orc"], "party")


@pytest.mark.rule("1e.melee.routines")
@pytest.mark.parametrize(
    ("keys", "segments"),
    [
        ({"level": 12}, [[0, 11], [5], [0, 11]]),
        ({"level": 7, "cls": "ranger"}, [[0, 11]]),
        ({"level": 13, "cls": "cleric"}, [[5]]),
        ({"level": 13, "conditions": ["hasted"]}, [[0, 5, 5, 11]]),
    ],
)
def test_the_segments_of_routines_round_by_round(keys, segments):
    fight = duel(hero(**keys), orc(hp=200))
    assert [[s for _, s in blows(round_of(fight, 6, 1, TRADE[0]))] for _ in segments] == segments


@pytest.mark.rule("1e.missile.moving", "1e.missile.clamp")
@pytest.mark.parametrize(
    ("order", "segment"),
    [("move AX5", 6), ("crawl Z6", 6), ("charge Bo", 6), ("wait", 8), ("pick up rope", 8)],
)
def test_the_formula_serves_against_every_mover(order, segment):
    party = [hero(dex=17, weapons=["sling"]), hero("Bo", "AX1")]
    fight = duel(party, orc(at="Z5", move=3))
    assert blows(round_of(fight, 2, 6, "Ann: shoot Orc", f"Orc: {order}")) == [("Ann", segment)]


@pytest.mark.rule("1e.missile.slot", "1e.missile.clamp")
@pytest.mark.parametrize(
    ("dex", "dice", "first", "segment"),
    [(16, (3, 3), "Ann", 7), (5, (3, 3), "Orc", 7), (5, (4, 3), "Ann", 1)],
)
def test_dexterity_settles_a_tie_between_shots(dex, dice, first, segment):
    sides = {"foes": [orc(at="K5", weapons=["sling"])], "party": [hero(dex=dex, weapons=["sling"])]}
    sides = sides if first == "Ann" else dict(reversed(sides.items()))
    events = round_of(scene("1e", sides, map="20x9"), *dice, *TRADE)
    assert blows(events)[0] == (first, segment)


@pytest.mark.rule("1e.missile.volley")
@pytest.mark.parametrize(
    ("weapon", "at", "shots"), [("dart", "L5", 3), ("dart", "M5", 0), ("dagger", "I5", 2)]
)
def test_a_volley_is_one_event_within_long_range(weapon, at, shots):
    fight = duel(hero(weapons=[weapon]), orc(at=at))
    assert blows(round_of(fight, 6, 1, "Ann: shoot Orc")) == [("Ann", 5)] * shots


@pytest.mark.rule("1e.missile.volley")
def test_one_who_is_in_melee_by_then_cannot_shoot():
    fight = duel(hero(weapons=["sling"]), orc(at="K5"))
    assert blows(round_of(fight, 1, 6, "Ann: shoot Orc", "Orc: close Ann")) == []


@pytest.mark.rule("1e.missile.melee")
@pytest.mark.parametrize(("die", "victim"), [(3, "Di"), (6, "Orc"), (7, "Imp")])
def test_a_chain_of_melee_is_counted_in_roster_order(die, victim):
    party = [hero(weapons=["sling"]), hero("Bo", "M5"), hero("Di", "Q5"), hero("Eve", "Z9")]
    fight = duel(party, [orc(at="K5"), orc("Imp", "O5")])
    events = round_of(fight, 6, 1, "Ann: shoot Orc", f"roll Ann effect {die}")
    assert the(events, "attack")["target"] == victim


@pytest.mark.rule("1e.grid.measure")
@pytest.mark.parametrize(("row", "shots"), [("........", 1), (".....#..", 0)])
def test_a_wall_blocks_a_shot_and_a_creature_does_not(row, shots):
    fight = duel([hero(at="A1", weapons=["sling"]), hero("Bo", "C1")], orc(at="H1"), map=row)
    events = round_of(fight, 6, 1, "Ann: shoot Orc")
    assert [shot["modifiers"] for shot in of(events, "attack")] == [[]] * shots


@pytest.mark.rule("1e.spell.race", "1e.spell.place")
@pytest.mark.parametrize(
    ("theirs", "order"),
    [
        (2, [("Ann", 3), ("Orc", 3)]),
        (3, [("Orc", 3), ("Ann", 3)]),
        (4, [("Orc", 3), ("Ann", 9)]),
    ],
)
def test_a_low_shot_races_by_the_casters_die(theirs, order):
    fight = duel(hero(weapons=["sling"]), orc(at="K5", spells=["fireball"]))
    lines = ("Ann: shoot Orc", "Orc: cast fireball at Z5", "roll Ann attack 1")
    assert sequence(round_of(fight, 1, theirs, *lines), "attack", "cast") == order


@pytest.mark.rule("1e.spell.race")
def test_a_low_weapon_races_by_the_gap_either_way():
    fight = duel(hero(weapons=["dagger"]), orc(spells=["sleep"]))
    events = round_of(fight, 5, 6, TRADE[0], "Orc: cast sleep at K5")
    assert sequence(events, "attack", "cast") == [("Orc", 1), ("Ann", 5)]


@pytest.mark.rule("1e.spell.race")
def test_a_routine_in_go_first_is_before_any_spell_and_the_second_does_not_race():
    fight = duel(hero(level=13), orc(spells=["sleep"]))
    events = round_of(fight, 1, 6, TRADE[0], "Orc: cast sleep at K5", "roll Ann attack 1")
    assert sequence(events, "attack", "cast") == [("Ann", 0), ("Orc", 1), ("Ann", 11)]


@pytest.mark.rule("1e.spell.race")
def test_a_charge_does_not_race():
    fight = duel(hero(), orc(at="P5", spells=["sleep"]))
    events = round_of(fight, 6, 1, "Ann: charge Orc", "Orc: cast sleep at W5")
    assert actors(events, "attack", "cast") == ["Orc", "Ann"]


@pytest.mark.rule("1e.spell.place")
def test_a_hit_together_with_a_spell_does_not_spoil_it():
    fight = duel(hero(), orc(spells=["cone of cold"]))
    events = round_of(fight, 3, 3, TRADE[0], "Orc: cast cone of cold at Z5", "roll Ann attack 20")
    assert sequence(events, "attack", "cast", "spell-lost") == [("Orc", 5), ("Ann", 5)]


@pytest.mark.rule("1e.spell.place")
def test_moved_attacks_keep_their_sorted_order():
    party = [hero(), hero("Di", "K9", weapons=["sling"])]
    fight = duel(party, orc(spells=["sleep"]))
    lines = (TRADE[0], "Di: shoot Orc", "Orc: cast sleep at K1")
    assert blows(round_of(fight, 6, 1, *lines)) == [("Di", 1), ("Ann", 1)]


@pytest.mark.rule("1e.spell.time")
def test_with_group_a_long_spell_keeps_its_own_segment():
    fight = duel(mage("hold person"), orc(at="K5"), options={"spell-timing": "with-group"})
    assert sequence(round_of(fight, 5, 2, "Cy: cast hold person at Orc"), "cast") == [("Cy", 5)]


@pytest.mark.rule("1e.potion.race")
@pytest.mark.parametrize("order", ["Cy: cast burning hands at Ann", "Orc: cast fireball at Z5"])
def test_a_potion_is_not_measured_against_a_friends_spell_or_one_aimed_elsewhere(order):
    party = [hero(items=POTION), mage("burning hands", at="B5")]
    fight = duel(party, orc(at="K5", spells=["fireball"]))
    assert the(round_of(fight, 6, 1, "Ann: drink", order), "item")["segment"] == 9


@pytest.mark.rule("1e.potion.oil", "1e.potion.administer")
@pytest.mark.parametrize("order", ["apply oil to Orc", "give potion to Orc"])
def test_a_recipient_must_be_willing(order):
    assert "not willing" in refusal(duel(hero(items=POTION + OIL), orc()), f"Ann: {order}").message


@pytest.mark.rule("1e.potion.oil", "1e.state.immobile")
def test_the_recipient_of_an_oil_is_immobile_until_it_is_done():
    fight = duel([hero(), hero("Bo", "A5", items=OIL)], hero("Orc", "D5", level=13))
    events = round_of(fight, 6, 1, "Bo: apply oil to Ann", TRADE[1])
    first, last = of(events, "attack")
    assert (needs([first], "Orc"), needs([last], "Orc")) == (8 - 5 - 4, 8 - 3)


@pytest.mark.rule("1e.potion.oil")
def test_out_of_melee_an_oil_makes_nobody_immobile():
    fight = duel(hero(items=OIL), orc(at="K5", weapons=["sling"]))
    assert needs(round_of(fight, 1, 6, "Ann: apply oil", "Orc: shoot Ann"), "Orc") == 19 - 5


@pytest.mark.rule("1e.act.feign-effect")
def test_one_who_plays_dead_is_struck_as_merely_prone():
    fight = duel([hero(), hero("Bo", "A1")], orc())
    play(fight, "Ann: feign")
    assert needs(round_of(fight, 6, 1, TRADE[1]), "Orc") == 19 - 5 - 4
