import pytest

from tests.rules.adnd2e.kit import a_round, duel, hero, monster, wizard
from tests.support import modifiers, of, play, refusal, the

rule = pytest.mark.rule
CATEGORIES = ("poison", "wand", "petrify", "breath", "spell")


def save_numbers(creature):
    fight = duel(creature, monster("Foe", at="T5"))
    return [the(play(fight, f"gm: save party {name}"), "save")["needed"] for name in CATEGORIES]


@rule("2e.table.saves", "2e.class.multi")
@pytest.mark.parametrize(
    ("class_", "level", "numbers"),
    [
        ("fighter", 0, [16, 18, 17, 20, 19]),
        ("fighter", 2, [14, 16, 15, 17, 17]),
        ("ranger", 9, [8, 10, 9, 9, 11]),
        ("paladin", 20, [3, 5, 4, 4, 6]),
        ("cleric", 3, [10, 14, 13, 16, 15]),
        ("cleric", 13, [5, 9, 8, 11, 10]),
        ("thief", 5, [12, 12, 11, 15, 13]),
        ("thief", 21, [8, 4, 7, 11, 5]),
        ("mage", 5, [14, 11, 13, 15, 12]),
        ("fighter", 15, [4, 6, 5, 4, 7]),
        ("cleric", 7, [7, 11, 10, 13, 12]),
        ("thief", 9, [11, 10, 10, 14, 11]),
        ("mage", 6, [13, 9, 11, 13, 10]),
        ("mage", 11, [11, 7, 9, 11, 8]),
        ("fighter/thief", "4/5", [12, 12, 11, 15, 13]),
        ("cleric/mage", 1, [10, 11, 13, 15, 12]),
    ],
)
def test_saves_by_class(class_, level, numbers):
    assert save_numbers(hero(class_=class_, level=level)) == numbers


@rule("2e.save.monster")
@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ({"hd": "1-1"}, [16, 18, 17, 20, 19]),
        ({"hd": 4}, [13, 15, 14, 16, 16]),
        ({"hd": "4+1"}, [11, 13, 12, 13, 14]),
        ({"hd": "5+5"}, [10, 12, 11, 12, 13]),
        ({"hd": 5, "mindless": True}, [11, 15, 14, 16, 16]),
    ],
)
def test_saves_by_hit_dice(keys, numbers):
    assert save_numbers(monster(**keys)) == numbers


@rule("2e.save.modifiers")
@pytest.mark.parametrize(
    ("keys", "order", "bonus"),
    [
        ({"armor": "chain +2"}, "breath physical", 2),
        ({"armor": "chain +2"}, "breath physical gas", 0),
        ({"armor": "chain +2"}, "poison physical", 0),
        ({"dex": 17}, "spell dodgeable", 3),
        ({"dex": 17}, "spell", 0),
        *[
            ({"wis": wis}, "spell mind", n)
            for wis, n in [(3, -3), (4, -2), (7, -1), (14, 0), (15, 1), (19, 4)]
        ],
        ({"race": "halfling", "con": 13}, "wand", 3),
        ({"race": "dwarf", "con": 25}, "poison", 5),
        ({"race": "gnome", "con": 14}, "spell", 4),
        ({"race": "gnome", "con": 14}, "poison", 0),
        ({"race": "dwarf", "con": 14}, "breath", 0),
        ({"race": "dwarf", "con": 14}, "death", 0),
    ],
)
def test_what_helps_a_save(keys, order, bonus):
    assert (
        sum(modifiers(the(play(duel(hero(**keys)), f"Ann: save {order}"), "save")).values())
        == bonus
    )


@rule("2e.save.natural")
def test_natural_rolls_are_nothing_special_on_a_save():
    events = play(duel(), "roll Ann save 20 1", "Ann: save spell -4", "Ann: save spell +16")
    assert [save["saved"] for save in of(events, "save")] == [False, True]


@rule("2e.skill.roll", "2e.skill.number")
@pytest.mark.parametrize(
    ("wis", "die", "success"), [(11, 14, True), (11, 15, False), (18, 19, True), (18, 20, False)]
)
def test_a_skill_roll(wis, die, success):
    fight = duel(hero(wis=wis, skills={"riding": "wis+3"}))
    assert (
        the(play(fight, f"roll Ann check {die}", "Ann: check riding"), "check")["success"]
        == success
    )


def band(count=4, **keys):
    return duel(
        hero(),
        monster(**{"count": count, "at": "P5", "morale": None, "hp": 5, **keys}),
        party=[hero("Bo", at="A1")],
    )


def standing(fight):
    return fight.view().creatures[-1].conditions


@rule("2e.morale.check", "2e.morale.rating")
@pytest.mark.parametrize(
    ("faces", "result"),
    [("5 5", ()), ("5 6", ("retreating",)), ("6 6", ("retreating",)), ("6 7", ("fleeing",))],
)
def test_regulars_who_have_lost_a_quarter_hold_on_ten(faces, result):
    fight = band()
    a_round(fight, "gm: damage Orc 1 5", f"roll foes morale {faces}")
    assert standing(fight) == result
    assert fight.winner == ("party" if "fleeing" in result else None)


@rule("2e.morale.check")
def test_morale_is_checked_once_for_each_loss_and_never_by_players():
    fight = band(8, morale=30)
    checks = [len(of(a_round(fight, f"gm: damage Orc {n} 5"), "morale")) for n in range(1, 7)]
    assert checks == [0, 1, 0, 1, 0, 0]
    assert not of(a_round(fight, "gm: damage Bo 70"), "morale")


@rule("2e.morale.check")
def test_a_lost_leader_an_ally_lost_to_magic_and_surprise_each_call_for_a_check():
    orcs = monster(count=7, at="P5", morale=30, hp=2)
    fight = duel(wizard("magic missile"), orcs, foes=[monster("Chief", at="T9", leader=True)])
    assert "Chief" in the(a_round(fight, "gm: remove Chief"), "morale")["text"]
    assert "magic" in the(a_round(fight, "Ann: cast magic missile at Orc 1"), "morale")["text"]
    ambushed = duel(orc=monster(morale="elite"), surprised=["foes"])
    assert modifiers(the(a_round(ambushed, "roll foes surprise 1"), "morale")) == {
        "2e.morale.rating": 12
    }


@rule("2e.morale.rating")
@pytest.mark.parametrize(
    ("count", "fallen", "keys", "rating"),
    [
        (2, 0, {"morale": "predator"}, 7),
        (2, 0, {"morale": "militia", "home": True}, 13),
        (2, 0, {"mindless": True}, 18),
        (6, 0, {}, 14),
        (4, 2, {}, 8),
    ],
)
def test_morale_ratings(count, fallen, keys, rating):
    fight = band(count, **keys)
    events = play(fight, *(f"gm: damage Orc {n + 1} 5" for n in range(fallen)), "gm: morale foes")
    assert modifiers(the(events, "morale")) == {"2e.morale.rating": rating}


@rule("2e.morale.rating")
def test_being_outnumbered():
    fight = duel(orc=monster(morale="regulars"), party=[hero("Bo", count=2, at="A1")])
    assert modifiers(the(play(fight, "gm: morale Orc"), "morale")) == {"2e.morale.rating": 8}


@rule("2e.morale.check")
def test_the_broken_run_for_the_edge_unordered():
    fight = duel(orc=monster(at="K7", conditions=["fleeing"]), foes=[monster("Rat", at="T5")])
    assert refusal(fight, "Orc: attack Ann").rule == "2e.morale.check"
    assert of(a_round(fight), "fled", actor="Orc")
    assert not fight.creature("Orc").present


def points_left(fight):
    return int(
        fight.order("show Ann").text.partition("character points: ")[2].split()[0].strip(",")
    )


@rule("2e.cp.weapon", "2e.cp.detail")
@pytest.mark.parametrize(("price", "left"), [("", 7), (" for 3", 6)])
def test_buying_a_weapon_proficiency(price, left):
    fight = duel(hero(points=9, proficiencies=["dagger"]))
    play(fight, f"Ann: buy weapon long sword{price}")
    assert points_left(fight) == left
    assert modifiers(the(a_round(fight, "Ann: attack Orc"), "attack")) == {}
    assert "between fights" in refusal(fight, "Ann: buy weapon mace").message


@rule("2e.cp.nonweapon", "2e.cp.improve")
def test_buying_and_improving_a_skill():
    fight = duel(hero(points=6, dex=12))
    events = play(
        fight, "Ann: buy skill rope use dex-1 for 4", "Ann: improve rope", "Ann: check rope use"
    )
    assert (the(events, "check")["needs"], points_left(fight)) == ("12 or less", 1)
    assert refusal(fight, "Ann: buy skill riding wis+3").rule == "2e.cp.nonweapon"


@rule("2e.cp.spell")
def test_buying_one_spell_of_each_level_that_can_be_cast():
    fight = duel(wizard(points=20))
    play(fight, "Ann: buy spell fireball", "Ann: buy spell sleep")
    assert points_left(fight) == 20 - 5 - 3
    for spell in ("haste", "cone of cold", "bless"):
        assert refusal(fight, f"Ann: buy spell {spell}").rule == "2e.cp.spell"
    assert of(a_round(fight, "Ann: cast sleep at Orc"), "cast")


@rule("2e.cp.reroll")
def test_points_reroll_a_miss_low_damage_and_a_check_when_the_player_says_so():
    fight = duel(hero(points=3), ask=True)
    a_round(fight, "roll Ann attack 2 19", "roll Ann damage 4 1", "Ann: attack Orc")
    events = play(fight, "yes", "yes")
    assert (the(events, "attack")["die"], the(events, "damage")["amount"]) == (19, 1)
    assert the(play(fight, "roll Ann check 11 10", "Ann: check str", "yes"), "check")["success"]
    assert not the(a_round(fight, "roll Ann attack 2", "Ann: attack Orc"), "attack")["hit"]
