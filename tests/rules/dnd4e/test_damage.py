"""Damage, dying, conditions, checks and the monster tables."""

import pytest

from tests.rules.dnd4e.kit import (
    amounts,
    begun,
    foe,
    has,
    hero,
    land,
    needed,
    power,
    score,
    swing,
    unbegun,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule


def struck(words, attacker=(), die=19, **keys):
    ann = hero("Ann", "B3", power(hit=words, miss="half damage"), conditions=list(attacker))
    fight = begun(ann, foe(**keys))
    return fight, play(fight, f"roll Ann attack {die}", "Ann: attack Orc with Trick")


@rule("4e.damage", "4e.insubstantial", "4e.temp-hp")
def test_case_18_resistance_then_halving_then_temporary_hit_points():
    fight, events = struck(
        "17 fire damage", hp=20, resist={"fire": 5}, conditions=["insubstantial"], temporary_hp=4
    )
    assert (amounts(events), fight.creature("Orc").hp) == ([6], 18)


@rule("4e.resist", "4e.damage-edge")
@pytest.mark.parametrize(
    ("keys", "damage"),
    [
        ({"resist": {"fire": 5}}, 20),
        ({"resist": {"fire": 5, "cold": 10}}, 15),
        ({"resist": {"fire": 8, "all": 3}}, 17),
        ({"vulnerable": {"fire": 5, "cold": 10}}, 30),
        ({"immune": ["fire"], "resist": {"cold": 4}}, 16),
        ({"immune": ["fire", "cold"], "vulnerable": {"fire": 5}}, 0),
    ],
)
def test_combined_damage_types(keys, damage):
    assert amounts(struck("20 fire and cold damage", **keys)[1]) == [damage]


@rule("4e.damage-edge", "4e.weakened")
def test_a_miss_weakness_and_insubstantiality_each_halve_in_turn():
    assert amounts(struck("23 damage", ["weakened"], 2, conditions=["insubstantial"])[1]) == [2]


@rule("4e.resist")
def test_an_immune_creature_shrugs_off_the_condition_and_keeps_the_rest():
    fight, _ = struck("the target is dazed and slowed (save ends both)", immune=["dazed"])
    assert has(fight, "Orc") == {"slowed"}


@rule("4e.temp-hp")
def test_temporary_hit_points_go_first_and_do_not_add_up():
    fight = begun(hero(hp=20, temporary_hp=6), foe())
    play(fight, "gm: temporary Ann 4", "gm: damage Ann 5")
    assert fight.creature("Ann").hp == 20
    assert "1 temporary" in fight.creature("Ann").sheet[0]


@rule("4e.ongoing", "4e.regeneration", "4e.save")
def test_case_19_only_the_highest_ongoing_damage_of_a_type_is_kept():
    fight = begun(foe(), hero(hp=20, regeneration=2))
    play(
        fight,
        *(f"gm: condition Ann ongoing {each}" for each in ("5 fire", "10 fire", "5 poison")),
        "next",
    )
    assert fight.creature("Ann").hp == 7
    play(fight, "roll Ann save 10 9", "next")
    assert has(fight, "Ann") == {"ongoing 5 poison"}


def dying(**keys):
    fight = begun(hero(hp="4/30", **keys), hero("Bo", "A3"), foe())
    play(fight, "gm: damage Ann 12")
    return fight


def death_saves(fight, *dice):
    for die in dice:
        play(fight, f"roll Ann save {die}", "next", "next", "next")


@rule("4e.dying", "4e.healing")
def test_case_20_a_twenty_on_a_death_save_spends_a_surge():
    fight = dying()
    assert fight.creature("Ann").hp == -8
    death_saves(fight, 9, 14, 20)
    assert (fight.creature("Ann").hp, has(fight, "Ann")) == (7, {"prone"})
    for words in ("8/9 surges", "1 failed death save"):
        assert words in " ".join(fight.creature("Ann").sheet)


@rule("4e.dying")
def test_a_hero_dies_at_minus_its_bloodied_value_or_on_three_failures():
    fight = dying()
    play(fight, "gm: damage Ann 6")
    assert "dying" in has(fight, "Ann")
    play(fight, "gm: damage Ann 1")
    assert has(fight, "Ann") == {"dead"}
    fight = dying()
    death_saves(fight, 9, 9, 9)
    assert has(fight, "Ann") == {"dead"}


@rule("4e.dying")
@pytest.mark.parametrize(("flag", "state"), [("", "dead"), ("knockout", "unconscious")])
def test_a_monster_dies_at_zero_unless_it_is_spared(flag, state):
    fight = begun(hero(), foe(hp=2))
    land(fight, f"Ann: attack Orc {flag}")
    assert (state in has(fight, "Orc"), fight.winner) == (True, "party")


@rule("4e.first-aid", "4e.healing")
@pytest.mark.parametrize(("surges", "hp"), [(9, 7), ("0/9", 1)])
def test_first_aid_brings_a_second_wind_without_its_guard(surges, hp):
    fight = dying(surges=surges)
    play(
        fight,
        "roll Ann save 12",
        "next",
        "roll Bo check 10",
        "Bo: first-aid Ann second wind",
        "next",
    )
    assert (fight.creature("Ann").hp, needed(swing(fight, 2, "Orc: attack Ann"))) == (hp, 17)


@rule("4e.first-aid")
@pytest.mark.parametrize(("die", "saves"), [(15, 0), (14, 1)])
def test_first_aid_stops_death_saves(die, saves):
    fight = dying()
    play(fight, "roll Ann save 12", "next", f"roll Bo check {die}", "Bo: first-aid Ann")
    assert len(of(play(fight, "next", "next", "next"), "save")) == saves


@rule("4e.second-wind")
def test_second_wind_heals_a_quarter_once_and_only_for_heroes():
    fight = begun(hero(hp="10/30"), foe())
    play(fight, "Ann: second-wind", "next")
    assert refusal(fight, "Orc: second wind").rule == "4e.second-wind"
    play(fight, "next")
    assert (fight.creature("Ann").hp, refusal(fight, "Ann: second-wind").rule) == (
        17,
        "4e.second-wind",
    )


@rule("4e.coup-de-grace", "4e.helpless")
@pytest.mark.parametrize(("hp", "dies"), [(22, True), (24, False)])
def test_a_coup_de_grace_is_critical_and_kills_at_the_bloodied_value(hp, dies):
    fight = begun(hero(), foe(hp=hp), foe("Imp", "J9"))
    assert refusal(fight, "Ann: coup-de-grace Orc").rule == "4e.coup-de-grace"
    play(fight, "gm: condition Orc helpless")
    assert swing(fight, 9, "Ann: coup de grace Orc")["critical"]
    assert ("dead" in has(fight, "Orc")) == dies


@rule("4e.blinded", "4e.dominated", "4e.stunned", "4e.unconscious", "4e.petrified", "4e.restrained")
@pytest.mark.parametrize(
    ("condition", "ac", "reacts"),
    [
        ("blinded", 16, False),
        ("dominated", 16, False),
        ("stunned", 16, False),
        ("restrained", 16, True),
        ("unconscious save ends", 11, False),
        ("petrified save ends", 11, False),
    ],
)
def test_conditions_that_grant_combat_advantage(condition, ac, reacts):
    fight = begun(hero(), foe(conditions=[condition]))
    events = play(fight, "roll Ann attack 10", "Ann: attack Orc", "Ann: move A1")
    attack = the(events, "attack", actor="Ann")
    assert (score(attack), needed(attack)) == (17, ac)
    assert bool(of(events, "attack", actor="Orc")) == reacts
    assert (amounts(events, "Orc") == [0]) == condition.startswith("petrified")


@rule("4e.blinded", "4e.combat-advantage")
def test_the_blind_attack_at_minus_five_and_never_have_combat_advantage():
    assert score(swing(begun(hero(conditions=["blinded"]), foe(conditions=["dazed"])), 10)) == 10


@rule("4e.prone")
def test_the_prone_are_harder_to_shoot_from_afar():
    attack = swing(begun(hero(), foe(at="F3", conditions=["prone"])), 10)
    assert (score(attack), needed(attack)) == (15, 18)


@rule("4e.dominated", "4e.stunned", "4e.removed")
def test_conditions_that_take_actions_away():
    fight = begun(
        hero("Ann", "B3", power(usage="encounter", hit="1 damage"), conditions=["dominated"]), foe()
    )
    assert refusal(fight, "Ann: attack Orc with Trick").rule == "4e.dominated"
    assert refusal(fight, "Ann: action-point").rule == "4e.dominated"
    play(fight, "Ann: attack Orc")
    assert refusal(fight, "Ann: shift A3").rule == "4e.dominated"
    play(fight, "next", "gm: condition Ann removed")
    assert "out of the fight" in refusal(fight, "Orc: attack Ann").message
    play(fight, "gm: condition Orc stunned")
    assert refusal(fight, "Orc: wait").rule == "4e.stunned"


@rule("4e.marked")
def test_a_new_mark_replaces_the_old_and_ends_when_the_marker_drops():
    fight = begun(hero(conditions=["marked by Imp"]), foe(), foe("Imp", "J9"))
    play(fight, "gm: condition Ann marked by Orc")
    assert score(swing(fight, 10)) == 15
    play(fight, "gm: damage Orc 99")
    assert not has(fight, "Ann")


@rule("4e.check", "4e.check.action", "4e.deafened")
def test_a_check_uses_the_listed_bonus_or_else_half_level_and_ability():
    fight = begun(hero(level=4, wis=16, skills={"athletics": 9}, conditions=["deafened"]), foe())
    listed = the(play(fight, "roll Ann check 1 20", "Ann: check athletics 10"), "check")
    assert refusal(fight, "Ann: check perception 16").rule == "4e.actions"
    other = the(play(fight, "Ann: check perception 16 as minor"), "check")
    assert [(c["total"], c["success"]) for c in (listed, other)] == [(10, True), (15, False)]


@rule("4e.aid")
def test_four_may_aid_and_their_aid_adds():
    aiders = [
        hero(name, at) for name, at in zip("VWXYZ", ("A2", "B2", "C2", "A3", "A4"), strict=True)
    ]
    fight = begun(*aiders, hero(), foe(at="J9"))
    for name, die in zip("VWXY", (10, 10, 10, 9), strict=True):
        play(fight, f"roll {name} check {die}", f"{name}: aid Ann arcana", "next")
    assert refusal(fight, "Z: aid Ann arcana").rule == "4e.aid"
    assert (
        the(play(fight, "next", "roll Ann check 10", "Ann: check arcana 20"), "check")["total"]
        == 15
    )


@rule("4e.aid-combat")
def test_aid_in_combat_is_good_for_one_attack():
    fight = begun(hero("Bo", "C2"), hero("Cy", "B2"), hero(), foe())
    play(fight, "Bo: aid Ann attack against Orc", "next", "Cy: aid Ann defense", "next")
    assert [score(swing(fight, 2, f"Ann: {more}attack Orc")) for more in ("", "ap, ")] == [9, 7]
    play(fight, "next")
    assert [needed(swing(fight, 2, "Orc: attack Ann"))] == [19]
    assert needed(the(play(fight, "allow Orc: attack Ann"), "attack")) == 17


@rule("4e.monster", "4e.rank", "4e.budget")
def test_case_24_a_monster_from_level_role_and_rank():
    brute = {"name": "Orc", "level": 5, "role": "brute", "rank": "elite", "con": 18, "at": "C3"}
    fight = begun(brute, hero(count=5, at="B3", level=4))
    orc = fight.creature("Orc")
    assert orc.hp == 156
    for words in ("AC 17 Fort 17", "1 AP", "saves +2", "400 XP", "+10 vs AC; Hit: 2d6+9 damage"):
        assert words in " ".join(orc.sheet)
    assert "trivial for 5 level 4 heroes" in the(fight.events(), "budget")["text"]
    assert "875 or 1,000" in the(fight.events(), "budget")["text"]
    assert not of(fight.events(seat=["Ann 1"]), "budget")


@rule("4e.rank")
@pytest.mark.parametrize(
    ("rank", "hp", "xp"), [("minion", 1, 38), ("standard", 42, 150), ("solo", 168, 750)]
)
def test_ranks(rank, hp, xp):
    orc = unbegun({"name": "Orc", "level": 3, "role": "soldier", "rank": rank}).creature("Orc")
    assert (orc.hp, f", {xp} XP" in orc.sheet[1]) == (hp, True)
