import pytest

from tests.rules.adnd2e.kit import (
    a_round,
    actors,
    damage,
    duel,
    field,
    first_attack,
    hero,
    monster,
    needed,
    phases,
    wizard,
)
from tests.support import modifiers, of, refusal, the

rule = pytest.mark.rule


@rule("2e.table.thac0", "2e.class.multi")
@pytest.mark.parametrize(
    ("class_", "level", "thac0"),
    [
        ("ranger", 9, 12),
        ("cleric", 3, 20),
        ("cleric", 4, 18),
        ("druid", 10, 14),
        ("thief", 3, 19),
        ("bard", 8, 17),
        ("mage", 3, 20),
        ("magic-user", 7, 18),
        ("thief/fighter", "5/4", 17),
    ],
)
def test_thac0_by_class(class_, level, thac0):
    assert needed(first_attack(duel(hero(class_=class_, level=level)))) == thac0 - 5


@rule("2e.table.thac0")
@pytest.mark.parametrize(
    ("hd", "thac0"),
    [
        ("1/2", 20),
        ("1-1", 20),
        (1, 19),
        ("2+2", 19),
        ("2+3", 17),
        (3, 17),
        (8, 13),
        (15, 5),
        (30, 5),
    ],
)
def test_thac0_by_hit_dice(hd, thac0):
    assert needed(the(a_round(duel(orc=monster(hd=hd)), "Orc: attack Ann"), "attack")) == thac0 - 5


@rule("2e.hit.ac", "2e.table.dex")
@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        *[
            ({"armor": name}, ac)
            for name, ac in [
                ("none", 10),
                ("leather", 8),
                ("studded", 7),
                ("scale", 6),
                ("chain", 5),
                ("banded", 4),
                ("plate mail", 3),
                ("field plate", 2),
                ("full plate", 1),
            ]
        ],
        ({"armor": "chain mail +2", "shield": "+1", "protection": 1}, 5 - 2 - 2 - 1),
        *[
            ({"dex": dex}, 10 + ac)
            for dex, ac in [
                (3, 4),
                (4, 3),
                (5, 2),
                (6, 1),
                (14, 0),
                (15, -1),
                (16, -2),
                (17, -3),
                (18, -4),
            ]
        ],
    ],
)
def test_armour_class_from_its_parts(keys, ac):
    assert needed(first_attack(duel(orc=monster(ac=None, **keys)))) == 20 - ac


@rule("2e.hit.target-state")
@pytest.mark.parametrize(
    ("conditions", "bonus"),
    [(["invisible"], -4), (["off balance"], 2), (["stunned"], 4), (["stunned", "prone"], 4)],
)
def test_the_state_of_the_target(conditions, bonus):
    assert modifiers(first_attack(duel(orc=monster(conditions=conditions)))) == {
        "2e.hit.target-state": bonus
    }


@rule("2e.hit.helpless")
@pytest.mark.parametrize("condition", ["asleep", "held"])
def test_the_helpless_are_hit_without_a_die(condition):
    fight = duel(orc=monster(conditions=[condition], ac=-10), foes=[monster("Rat", at="T5")])
    attack = first_attack(fight, "attack Orc", "roll Ann attack 1")
    assert (attack["hit"], attack["die"]) == (True, None)


@rule("2e.hit.range", "2e.move.half")
@pytest.mark.parametrize(
    ("at", "penalty"),
    [("K5", 0), ("L5", -2), ("Q5", -2), ("R5", -5), ("W5", -5), ("I9", 0), ("J9", -2)],
)
def test_range_bands(at, penalty):
    fight = duel(hero(weapons=["spear"]), monster(at=at, facing=None))
    assert modifiers(first_attack(fight)).get("2e.hit.range", 0) == penalty


def test_nothing_is_shot_past_long_range_or_through_a_wall():
    for fight in (
        duel(hero(weapons=["spear"]), monster(at="X5")),
        duel(hero(weapons=["sling"]), monster(at="K5"), map=field(H5="#")),
    ):
        assert not of(a_round(fight, "Ann: shoot Orc"), "attack")


@rule("2e.hit.called-shot", "2e.hit.hands")
def test_a_called_shot_and_the_off_hand():
    assert modifiers(first_attack(duel(), "attack Orc called-shot")) == {"2e.hit.called-shot": -4}
    assert modifiers(first_attack(duel(), "attack Orc off hand")) == {"2e.hit.hands": -2}


@rule("2e.hit.two-weapons")
@pytest.mark.parametrize(
    ("keys", "sums"),
    [
        ({}, [-2, -4]),
        ({"dex": 19}, [0, -1]),
        ({"class_": "ranger"}, [0, 0]),
        ({"level": 13}, [-2, -4, -2]),
    ],
)
def test_two_weapons(keys, sums):
    fight = duel(hero(weapons=["long sword", "dagger", "mace"], **keys))
    assert refusal(fight, "Ann: attack Orc with long sword and mace").rule == "2e.hit.two-weapons"
    attacks = of(a_round(fight, "Ann: attack Orc with long sword and dagger"), "attack")
    assert [sum(modifiers(attack).values()) for attack in attacks] == sums


@rule("2e.hit.cover", "2e.hit.cover-values", "2e.hit.stacking")
@pytest.mark.parametrize(
    ("keys", "penalty"),
    [
        *[({"cover": n}, p) for n, p in [(25, -2), (50, -4), (75, -7), (90, -10)]],
        *[({"concealment": n}, p) for n, p in [(25, -1), (50, -2), (75, -3), (90, -4)]],
        ({"cover": 25, "concealment": 75}, -3),
    ],
)
def test_cover_and_concealment_hinder_only_missiles(keys, penalty):
    assert modifiers(first_attack(duel(hero(weapons=["sling"]), monster(at="K5", **keys)))) == {
        "2e.hit.cover": penalty
    }
    assert modifiers(first_attack(duel(orc=monster(**keys)))) == {}


@rule("2e.hit.cover-values")
def test_full_cover_bars_a_shot_and_cover_helps_against_a_fireball():
    walled = duel(hero(weapons=["sling"]), monster(at="K5", cover="full"))
    assert refusal(walled, "Ann: attack Orc").rule == "2e.hit.cover-values"
    fight = duel(wizard("fireball"), monster(at="P5"), map=field(P5="c"), legend={"c": "cover 50"})
    assert modifiers(the(a_round(fight, "Ann: cast fireball at P5"), "save")) == {
        "2e.hit.cover-values": 4
    }


@rule("2e.hit.into-melee")
@pytest.mark.parametrize(
    ("die", "called", "victim"),
    [(1, "", "Orc"), (2, "", "Orc"), (3, "", "Bo"), (3, "called shot", "Orc")],
)
def test_a_shot_into_a_melee_goes_by_size(die, called, victim):
    fight = duel(hero(weapons=["sling"]), monster(at="P5", size="L"), party=[hero("Bo", at="O6")])
    assert first_attack(fight, f"attack Orc {called}", f"roll Ann effect {die}")["target"] == victim


@rule("2e.hit.ability", "2e.table.str")
@pytest.mark.parametrize(
    ("strength", "hit", "bonus"),
    [
        (3, -3, -1),
        (5, -2, -1),
        (7, -1, 0),
        (15, 0, 0),
        (16, 0, 1),
        (17, 1, 1),
        (18, 1, 2),
        ("18/50", 1, 3),
        ("18/51", 2, 3),
        ("18/76", 2, 4),
        ("18/99", 2, 5),
        ("18/00", 3, 6),
        (19, 3, 7),
    ],
)
def test_strength_in_melee(strength, hit, bonus):
    assert sum(modifiers(first_attack(duel(hero(str=strength)))).values()) == hit
    assert damage(duel(hero(str=strength)), 4, die=20) == 4 + bonus


@rule("2e.hit.ability")
@pytest.mark.parametrize(
    ("weapon", "strength", "hit", "dealt"),
    [
        ("spear +1", 17, 1 + 2 + 1, 4 + 1 + 1),
        ("short bow", 17, 2, 4),
        ("short bow", 5, 2 - 2, 4 - 1),
        ("light crossbow", 5, 2, 5),
    ],
)
def test_abilities_with_missiles(weapon, strength, hit, dealt):
    def fight():
        return duel(hero(str=strength, dex=17, weapons=[weapon]), monster(at="J5"))

    assert modifiers(first_attack(fight())).get("2e.hit.ability", 0) == hit
    assert damage(fight(), 4) == dealt


@rule("2e.hit.backstab")
@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (9, 4), (13, 5)])
def test_a_backstab(level, times):
    def fight(facing="east"):
        return duel(hero(class_="thief", level=level, str=16), monster(facing=facing))

    assert modifiers(first_attack(fight(), "backstab Orc")) == {"2e.hit.backstab": 4}
    assert damage(fight(), 3, "backstab Orc") == 3 * times + 1
    assert damage(fight("west"), 3, "backstab Orc") == 3 + 1
    assert refusal(duel(), "Ann: backstab Orc").rule == "2e.hit.backstab"


@rule("2e.hit.nonproficient")
@pytest.mark.parametrize(
    ("class_", "penalty"), [("fighter", -2), ("cleric", -3), ("thief", -3), ("mage", -5)]
)
def test_an_unfamiliar_weapon(class_, penalty):
    fight = duel(
        hero(class_=class_, weapons=["long bow"], proficiencies=["dagger"]), monster(at="T5")
    )
    attack = the(a_round(fight, "Ann: attack Orc"), "attack")
    assert (modifiers(attack), attack["phase"]) == ({"2e.hit.nonproficient": penalty}, 4)


@rule("2e.attacks.rate")
@pytest.mark.parametrize(
    ("keys", "attacks"),
    [
        ({"level": 6}, [1, 1]),
        ({"level": 13}, [2, 2]),
        ({"class_": "cleric", "level": 13}, [1, 1]),
        ({"specialist": "long sword"}, [1, 2]),
        ({"level": 7, "specialist": "long sword"}, [2, 2]),
    ],
)
def test_attacks_in_odd_and_even_rounds(keys, attacks):
    fight = duel(hero(**keys))
    assert [len(of(a_round(fight, "Ann: attack Orc"), "attack")) for _ in attacks] == attacks


@rule("2e.attacks.rate")
def test_a_specialist_hits_harder():
    assert modifiers(first_attack(duel(hero(specialist="long sword")))) == {"2e.attacks.rate": 1}
    assert damage(duel(hero(specialist="long sword")), 4) == 6


@rule("2e.action.missile", "2e.action.half-move")
@pytest.mark.parametrize(
    ("weapon", "standing", "moving"),
    [("dart", [2, 3, 4], [3, 4]), ("long bow", [3, 4], [3]), ("sling", [3], [3])],
)
def test_rate_of_fire(weapon, standing, moving):
    fight = duel(hero(weapons=[weapon]), monster(at="O5"))
    assert phases(a_round(fight, "Ann: attack Orc")) == standing
    assert phases(a_round(fight, "Ann: move H5, attack Orc")) == moving


@rule("2e.action.missile")
def test_a_heavy_crossbow_needs_a_still_round_to_reload():
    fight = duel(hero(weapons=["heavy crossbow"]), monster(at="O5"))
    assert phases(a_round(fight, "Ann: attack Orc")) == [4]
    assert refusal(fight, "Ann: move H5, attack Orc").rule == "2e.action.missile"
    assert [phases(a_round(fight, "Ann: attack Orc")) for _ in range(2)] == [[], [4]]


@rule("2e.action.cover")
def test_covering_a_square():
    fight = duel(hero(weapons=["long bow"]), monster(at="T5", weapons=["dart"]))
    events = a_round(fight, "Ann: cover T5", "Orc: attack Ann", dice=(9, 2))
    shots = [(e["phase"], modifiers(e)) for e in of(events, "attack", actor="Ann")]
    assert (actors(events)[0], shots) == ("Ann", [(2, {"2e.action.cover": 2}), (3, {})])
    assert phases(a_round(fight, "Ann: cover R5", "Orc: move R5"))[0] == 3
    assert refusal(fight, "Ann: cover AN5").rule == "2e.action.cover"
    specialist = duel(hero(weapons=["long bow"], specialist="long bow"), monster(at="T5"))
    assert phases(a_round(specialist, "Ann: cover T5"))[0] == 1


@rule("2e.action.guard")
def test_a_guard_strikes_whoever_walks_in_unless_out_reached():
    events = a_round(
        duel(orc=monster(at="J5")), "Ann: guard", "Orc: move F5, attack Ann", dice=(9, 2)
    )
    assert list(zip(actors(events), phases(events), strict=True)) == [("Ann", 2), ("Orc", 3)]
    fight = duel(orc=monster(at="J5", weapons=["halberd"]))
    assert phases(a_round(fight, "Ann: guard", "Orc: move F5")) == [3]


@rule("2e.action.guard")
def test_a_longer_weapon_meets_a_charge_first_whatever_the_dice():
    fight = duel(hero(weapons=["halberd"]), monster(at="N5"))
    events = a_round(fight, "roll Ann attack 1", "Ann: guard", "Orc: charge Ann", dice=(9, 2))
    assert actors(events) == ["Ann", "Orc"]


@rule("2e.action.guard")
def test_an_unattacked_guard_may_half_move_and_attack_last():
    fight = duel(orc=monster(at="J5"))
    assert not of(a_round(fight, "Ann: guard"), "attack")
    assert phases(a_round(fight, "Ann: when guard-ends attack", "Ann: guard")) == [6]


@rule("2e.action.guard-rest")
@pytest.mark.parametrize(
    ("weapon", "rest"), [("two-handed sword", 4), ("long sword", 3), ("pike", 3)]
)
def test_a_guards_other_attacks(weapon, rest):
    fight = duel(hero(level=13, weapons=[weapon]), monster(at="L5"))
    to = "H5" if weapon == "pike" else "F5"
    assert phases(a_round(fight, "Ann: guard", f"Orc: move {to}")) == [2, rest]


@rule("2e.action.parry")
@pytest.mark.parametrize(
    ("class_", "level", "better"), [("fighter", 5, 3), ("mage", 5, 2), ("mage", 1, 0)]
)
def test_parrying(class_, level, better):
    fight = duel(hero(class_=class_, level=level))
    assert refusal(fight, "Ann: parry, attack Orc").rule == "2e.action.parry"
    assert needed(the(a_round(fight, "Ann: parry", "Orc: attack Ann"), "attack")) == 19 - 5 + better
