"""The smaller clauses of rules whose main case is tested elsewhere."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of, sequence
from tests.support import modifiers, of, play, scene, the

TRADE = ("Ann: attack Orc", "Orc: attack Ann")
BITE = {"weapons": [], "attacks": [{"name": "bite", "damage": "1d4"}]}


@pytest.mark.rule("1e.melee.extra")
def test_a_gap_of_twice_the_lower_speed_earns_an_extra_blow():
    fight = duel(hero(weapons=["dagger"]), orc(weapons=["bastard sword"]))
    assert [name for name, _ in blows(round_of(fight, 3, 3, *TRADE))] == ["Ann", "Ann", "Orc"]
    fight = duel(hero(weapons=["dagger"]), orc())
    assert [name for name, _ in blows(round_of(fight, 3, 3, *TRADE))] == ["Ann", "Orc"]


@pytest.mark.rule("1e.spell.race", "1e.act.time")
@pytest.mark.parametrize(
    ("keys", "order", "dice", "first"),
    [
        ({"weapons": ["staff"]}, "attack Orc", (3, 3), "Ann"),
        ({"weapons": ["staff"]}, "drop torch, attack Orc", (3, 3), "Orc"),
        (BITE, "attack Orc", (1, 4), "Ann"),
        (BITE, "attack Orc", (1, 6), "Orc"),
    ],
)
def test_what_is_counted_against_a_casting_time_of_five(keys, order, dice, first):
    fight = duel(hero(**keys), orc(spells=["hold person"]))
    lines = (f"Ann: {order}", "Orc: cast hold person at Ann", "roll Ann attack 1")
    assert sequence(round_of(fight, *dice, *lines), "attack", "cast")[0][0] == first


@pytest.mark.rule("1e.act.time-other", "1e.potion.race")
def test_an_activity_adds_to_a_measured_potion():
    fight = duel(hero(items=["potion of healing"]), orc(at="K5", spells=["magic missile"]))
    lines = ("Ann: drop torch, drink", "Orc: cast magic missile at Ann", "roll Ann effect 2")
    assert the(round_of(fight, 6, 1, *lines), "item")["segment"] == 2 + 4 + 1


@pytest.mark.rule("1e.hit.mods")
@pytest.mark.parametrize(
    ("weapon", "foe", "change"),
    [
        ("short bow", {"at": "X5"}, -5),
        ("short bow", {"at": "K5", "conditions": ["invisible"]}, -4),
        ("short bow", {"at": "K5", "cover": 75}, -7),
        ("short bow", {"at": "K5", "concealment": 50}, -2),
        ("spear", {"at": "F5"}, -2 + 1),
    ],
)
def test_what_changes_a_strong_archers_shot(weapon, foe, change):
    events = round_of(duel(hero(weapons=[weapon], str=17), orc(**foe)), 6, 1, "Ann: shoot Orc")
    assert modifiers(of(events, "attack")[0]) == {"1e.hit.mods": change}


@pytest.mark.rule("1e.charge.move")
@pytest.mark.parametrize(("keys", "ac"), [({"ac": 10}, 10), ({"ac": 3, "dex": 16}, 5)])
def test_a_chargers_armour_class(keys, ac):
    fight = duel(hero(**keys), orc(at="K5"))
    assert needs(round_of(fight, 6, 1, "Ann: charge Orc", TRADE[1]), "Orc") == 19 - ac


@pytest.mark.rule("1e.save")
def test_a_natural_one_fails_a_save():
    events = play(duel(hero(), orc()), "roll Ann save 1", "Ann: save spell +20")
    assert not the(events, "save")["saved"]


@pytest.mark.rule("1e.spell.spoil")
def test_a_failed_save_alone_loses_a_spell():
    fight = duel(mage("fireball"), orc(at="Z5"))
    play(fight, "Cy: cast fireball at Z5", "segment", "roll Cy save 1")
    assert the(play(fight, "gm: save Cy spell"), "spell-lost")["spell"] == "fireball"


@pytest.mark.rule("1e.hp.down")
def test_bleeding_starts_a_round_later_and_healing_leaves_one_out_for_turns():
    fight = duel([hero(hp="1/9"), hero("Bo", "A1")], orc())
    round_of(fight, 1, 6, TRADE[1], "roll Orc attack 20", "roll Orc damage 3")
    assert fight.creature("Ann").hp == -2
    round_of(fight, 1, 6)
    assert fight.creature("Ann").hp == -3
    play(fight, "roll Ann effect 2", "gm: heal Ann 5")
    assert "unconscious: 20 rounds left" in fight.creature("Ann").sheet


@pytest.mark.rule("1e.melee.routines")
@pytest.mark.parametrize(("level", "counts"), [(6, [1, 1]), (7, [2, 1]), (13, [2, 2])])
def test_a_fighters_routines_in_odd_and_even_rounds(level, counts):
    fight = duel(hero(level=level), orc())
    assert [len(blows(round_of(fight, 6, 1, TRADE[0]))) for _ in counts] == counts


@pytest.mark.rule("1e.morale.check")
def test_a_slain_leader_and_a_slain_foe_both_count():
    foes = [orc(at="T5", count=5, morale=50), orc("Chief", "T1", leader=True)]
    fight = duel([hero(), hero("Bo", "A1")], foes)
    lines = ("gm: damage Chief 99", "gm: damage Bo 99", "roll foes morale 1")
    assert modifiers(the(round_of(fight, 6, 1, *lines), "morale")) == {
        "1e.morale.check": 30 + 10 - 10
    }


@pytest.mark.rule("1e.order.tied")
def test_a_bite_does_not_cost_a_tied_weapon_its_blow():
    fight = duel(hero(hp=1), orc(**BITE))
    assert blows(round_of(fight, 3, 3, *TRADE, "roll Orc attack 20")) == [("Orc", 7), ("Ann", 7)]


@pytest.mark.rule("1e.melee.flee")
@pytest.mark.parametrize(
    ("keys", "order"), [({"conditions": ["prone"]}, "wait"), ({"spells": ["bless"]}, "cast bless")]
)
def test_the_prone_and_the_casting_get_no_free_routine(keys, order):
    events = round_of(duel(hero(), orc(**keys)), 6, 1, "Ann: move A1", f"Orc: {order}")
    assert (len(of(events, "move")), blows(events)) == (1, [])


@pytest.mark.rule("1e.order.tick")
def test_the_high_mover_goes_first_whatever_the_roster():
    events = round_of(duel(hero(), orc(at="Z5")), 1, 6, "Ann: move B5", "Orc: move Y5")
    assert sequence(events, "move") == [("Orc", 1), ("Ann", 1)]


@pytest.mark.rule("1e.turn")
def test_an_x_destroys_six_more_than_a_die():
    fight = duel(hero(cls="cleric", level=8), orc("Skeleton", "M5", count=9))
    round_of(fight, 6, 1, "Ann: turn undead", "roll Ann effect 1 1")
    assert sum("dead" in token.conditions for token in fight.view().creatures) == 7


@pytest.mark.rule("1e.table.spells")
@pytest.mark.parametrize(("whom", "shift"), [("Orc", -2), ("Orc, Imp", -1)])
def test_hold_person_is_harder_to_resist_with_fewer_targets(whom, shift):
    fight = duel(mage("hold person"), [orc(at="K5"), orc("Imp", "K6")])
    events = round_of(fight, 6, 1, f"Cy: cast hold person at {whom}")
    assert modifiers(the(events, "save", actor="Orc")) == {"1e.table.spells": shift}


@pytest.mark.rule("1e.table.spells")
def test_bless_passes_over_those_in_melee():
    fight = duel([hero(), mage("bless", at="A1")], orc())
    round_of(fight, 6, 1, "Cy: cast bless")
    assert [token.conditions for token in fight.view().creatures] == [(), ("blessed",), ()]


@pytest.mark.rule("1e.init.sides")
def test_a_shot_is_timed_as_if_its_two_sides_were_alone():
    sides = {"a": [hero(weapons=["sling"])], "b": [orc(at="K5")], "c": [orc("Imp", "Z9")]}
    rolls = [f"roll {side} initiative {die}" for side, die in zip(sides, (4, 1, 6), strict=True)]
    events = play(scene("1e", sides, map="30x9"), *rolls, TRADE[0], "next")
    assert blows(events) == [("Ann", 4 - 1)]


@pytest.mark.rule("1e.move.stop")
def test_a_move_that_is_cut_short_says_where():
    fight = duel(mage("hold person"), orc(at="G5", move=6))
    events = round_of(fight, 6, 1, "Cy: cast hold person at Orc", "Orc: move Z5", "roll Orc save 1")
    assert fight.creature("Orc").at == "K5"
    assert the(events, "stopped")["text"] == "Orc's move ends at K5"
