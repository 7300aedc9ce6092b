"""The ten house rules, each on and off, and where they meet."""

import pytest

from tests.rules.dnd4e.kit import (
    SWORD,
    begun,
    foe,
    has,
    hero,
    needed,
    power,
    score,
    swing,
    turns,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule


@rule("4e.house.ready-keeps-initiative", "4e.ready")
@pytest.mark.parametrize(
    ("off", "after"),
    [((), ["Ann", "Imp", "Orc", "Ann"]), ("ready-keeps-initiative", ["Imp", "Ann", "Orc", "Imp"])],
)
def test_case_1_a_readied_attack_changes_the_order_only_without_the_house_rule(off, after):
    fight = begun(foe(at="E3"), hero(at="C3"), foe("Imp", "J9"), off=off)
    play(fight, "next", "Ann: ready attack Orc with Sword when Orc moves adjacent", "next", "next")
    assert the(play(fight, "Orc: move D3"), "attack")["actor"] == "Ann"
    assert turns(play(fight, *["next"] * 4)) == after


def exchanger(**keys):
    def attack(name, usage, level):
        return power(name, usage=usage, level=level, hit="5 damage")

    powers = [
        *(attack("Small", "encounter", 1), attack("Twin", "encounter", 1)),
        *(attack("Big", "encounter", 3), attack("Grand", "daily", 5)),
        power("Knack", usage="encounter", level=2, effect="You gain 5 temporary hit points"),
        power("Gift", usage="encounter", hit="5 damage"),
    ]
    return begun(hero("Ann", "B3", *powers, level=7, spent=["Small"]), foe(), **keys)


@rule("4e.house.power-exchange")
def test_case_2_an_action_point_and_a_higher_power_buy_back_a_spent_one():
    fight = exchanger()
    play(fight, "Ann: exchange Big for Small")
    assert refusal(fight, "Ann: attack Orc with Big").rule == "4e.usage"
    assert "has none" in refusal(fight, "Ann: action-point").message
    play(fight, "Ann: attack Orc with Small")
    assert refusal(fight, "Ann: attack Orc").rule == "4e.actions"
    off = exchanger(off="power-exchange")
    assert refusal(off, "Ann: exchange Big for Small").rule == "4e.house.power-exchange"


@rule("4e.house.power-exchange.terms")
@pytest.mark.parametrize("payment", ["Grand", "Knack", "Twin", "Gift"])
def test_case_2_the_payment_must_be_of_the_same_type_and_a_higher_level(payment):
    refused = refusal(exchanger(), f"Ann: exchange {payment} for Small")
    assert refused.rule == "4e.house.power-exchange.terms"


@rule("4e.house.group-flanking", "4e.house.group-flanking.scope", "4e.dazed")
@pytest.mark.parametrize(
    ("off", "bo", "total"), [((), [], 16), ("group-flanking", [], 14), ((), ["dazed"], 14)]
)
def test_case_3_a_flanked_creature_is_flanked_for_the_archer_too(off, bo, total):
    fight = begun(hero("Cy", "C7"), hero(), hero("Bo", "D3", conditions=bo), foe(), off=off)
    shot = swing(fight, 9, "Cy: attack Orc")
    assert (score(shot), shot["hit"]) == (total, total == 16)
    assert ("a miss without group flanking" in shot["text"]) == (total == 16)


def pikeman(at, reach=2):
    return hero("Bo", at, powers=[{**SWORD, "range": f"melee {reach}"}])


@rule("4e.house.oversize-flanking", "4e.house.oversize-flanking.zone", "4e.sharing")
@pytest.mark.parametrize(
    ("off", "reach", "total"), [((), 2, 16), ("oversize-flanking", 2, 14), ((), 1, 14)]
)
def test_case_4_one_who_lies_under_an_ogre_flanks_it_with_a_partner_in_reach(off, reach, total):
    ann = hero(at="C3", conditions=["prone"])
    fight = begun(ann, pikeman("F3", reach), foe("Ogre", size="large"), off=off)
    attack = swing(fight, 11, "Ann: attack Ogre")
    assert (score(attack), attack["hit"]) == (total, total == 16)
    assert ("a miss without oversize flanking" in attack["text"]) == (total == 16)


@rule("4e.house.oversize-flanking.zone")
def test_sharing_the_square_of_an_enemy_no_larger_than_you_flanks_nothing():
    fight = begun(hero(at="C3"), pikeman("D3"), foe(conditions=["helpless"], size="small"))
    play(fight, "gm: clear Orc helpless")
    assert score(swing(fight, 10)) == 15


@rule("4e.house.out-of-turn-defense", "4e.house.out-of-turn-defense.cost")
def test_case_5_defending_out_of_turn_costs_the_next_standard_action():
    fight = begun(foe(), hero())
    play(fight, "Ann: always out-of-turn-defense")
    attack = swing(fight, 12, "Orc: attack Ann")
    assert (score(attack), needed(attack), attack["hit"]) == (18, 19, False)
    assert "a hit without out-of-turn defense" in attack["text"]
    play(fight, "Ann: never out-of-turn-defense", "next")
    assert refusal(fight, "Ann: attack Orc").rule == "4e.actions"
    play(fight, "Ann: shift B4", "Ann: drop-prone", "gm: clear Ann prone", "next")
    assert needed(swing(fight, 12, "Orc: attack Ann")) == 17


@rule("4e.house.out-of-turn-defense")
def test_case_5_without_the_house_rule_the_blow_lands():
    fight = begun(foe(), hero(), off="out-of-turn-defense")
    play(fight, "Ann: always out-of-turn-defense")
    assert refusal(fight, "Ann: out-of-turn-defense").rule == "4e.house.out-of-turn-defense"
    assert swing(fight, 12, "Orc: attack Ann")["hit"]


@rule("4e.house.out-of-turn-defense.timing")
def test_case_5_it_is_declared_before_the_die_and_only_once():
    fight = begun(foe(), foe("Imp", "A3"), hero(), ask=True)
    assert "not being attacked" in refusal(fight, "Ann: out-of-turn-defense").message
    play(fight, "real foes", "Orc: attack Ann", "Ann: out-of-turn-defense")
    assert needed(the(play(fight, "12"), "attack")) == 19
    play(fight, "next", "Imp: attack Ann")
    assert refusal(fight, "Ann: out-of-turn-defense").rule == "4e.house.out-of-turn-defense.timing"
    assert needed(the(play(fight, "2"), "attack")) == 19


@rule("4e.house.out-of-turn-defense.timing", "4e.total-defense", "4e.second-wind")
@pytest.mark.parametrize(("first", "ac"), [("total-defense", 19), ("second-wind", 21)])
def test_it_adds_to_second_wind_but_not_to_total_defense(first, ac):
    fight = begun(hero(hp="10/30"), foe())
    play(fight, "Ann: always out-of-turn-defense", f"Ann: {first}", "next")
    assert needed(swing(fight, 2, "Orc: attack Ann")) == ac


@rule("4e.house.out-of-turn-defense.cost")
def test_on_your_own_turn_it_takes_this_turns_standard_action():
    fight = begun(hero(), foe())
    play(fight, "Ann: always out-of-turn-defense", "roll Orc attack 2", "Ann: move A3")
    assert refusal(fight, "Ann: attack Orc").rule == "4e.actions"
    play(fight, "next", "next", "Ann: attack Orc")


@rule("4e.house.out-of-turn-defense.cost")
def test_a_dazed_defender_loses_its_one_action_but_not_an_action_point():
    fight = begun(foe(), hero(conditions=["dazed"]))
    play(fight, "Ann: always out-of-turn-defense", "Orc: attack Ann", "next")
    assert refusal(fight, "Ann: shift A3").rule == "4e.dazed"
    assert of(play(fight, "Ann: action-point, attack Orc"), "attack")


@rule("4e.house.out-of-turn-defense.cost", "4e.surprised")
def test_in_a_surprise_round_only_the_unsurprised_can_defend():
    fight = begun(hero(), foe(), hero("Bo", "D3"), start="ambush", surprised=["foes"])
    play(fight, "Orc: always out-of-turn-defense", "Bo: always out-of-turn-defense")
    assert needed(swing(fight, 2)) == 16
    assert needed(the(play(fight, "allow Ann: attack Bo"), "attack")) == 19
    play(fight, "next")
    assert refusal(fight, "Bo: attack Orc").rule == "4e.actions"


@rule("4e.house.out-of-turn-defense.pack")
def test_a_hurt_wolf_defends_while_the_rest_of_its_pack_attacks():
    wolves = [
        foe(f"Wolf {n}", at, hp=hp, tactics=True)
        for n, at, hp in ((1, "C3", "20/60"), (2, "C2", 60), (3, "C4", 60))
    ]
    fight = begun(hero(), *wolves)
    assert needed(swing(fight, 2, "Ann: attack Wolf 1")) == 18
    assert [event["actor"] for event in of(play(fight, "next"), "attack")] == ["Wolf 2", "Wolf 3"]


def test_unless_told_otherwise_only_a_bloodied_hero_is_asked_and_only_once():
    fight = begun(foe(), foe("Imp", "A3"), foe("Rat", "B2"), hero(hp="18/30"), ask=True)
    play(fight, "roll foes attack 19 2 2", "Orc: attack Ann", "next", "Imp: attack Ann")
    assert fight.prompt.choices == ("yes", "no")
    assert of(play(fight, "no", "next", "Rat: attack Ann"), "attack", actor="Rat")


def trampled(*more, ann=None, **keys):
    return begun(foe("Ogre", "A2", size="large"), ann or hero(at="D2"), *more, **keys)


@rule("4e.house.overrun", "4e.house.overrun.closest")
def test_case_6_an_overrun_hero_strikes_first_and_then_gives_way():
    fight = trampled(ask=True)
    events = play(fight, "Ogre: move C2")
    story = [(e["type"], e.get("to")) for e in events if e["type"] in ("move", "attack")]
    assert story == [("move", "B2"), ("attack", None), ("move", "C2")]
    assert sum(move["cost"] for move in of(events, "move")) == 2
    assert set(fight.prompt.choices) == {"move", "prone", "C1", "D1", "E1", "E2", "E3"}
    play(fight, "E3")
    assert fight.creature("Ann").at == "E3"
    assert refusal(trampled(off="overrun"), "Ogre: move C2").rule == "4e.occupancy"


@rule("4e.house.overrun.closest")
def test_with_no_pick_made_the_overrun_take_the_topmost_then_leftmost_square():
    fight = trampled()
    play(fight, "Ogre: move C2")
    assert fight.creature("Ann").at == "C1"


HEMMED_IN = "\n".join(["#" * 10, *["....~....."] * 9])


@rule("4e.house.overrun.closest")
def test_case_7_closest_is_by_the_cost_of_the_path():
    fight = trampled(map=HEMMED_IN, ask=True)
    play(fight, "Ogre: move C2")
    assert set(fight.prompt.choices) - {"move", "prone"} == {
        "B2",
        "B3",
        "B4",
        "C4",
        "D4",
        "E2",
        "E3",
    }


@rule("4e.house.overrun.illegal")
@pytest.mark.parametrize("keys", [{"speed": 1}, {"conditions": ["immobilized"]}])
def test_case_7_one_who_cannot_get_clear_falls_prone(keys):
    fight = trampled(ann=hero(at="D2", **keys), map=HEMMED_IN)
    play(fight, "Ogre: move C2")
    assert (fight.creature("Ann").at, "prone" in has(fight, "Ann")) == ("D2", True)


@rule("4e.house.overrun.entry")
def test_a_shift_provokes_from_the_overrun_alone():
    fight = begun(foe("Ogre", "B2", size="large"), hero(at="D2"), hero("Bo", "A2"))
    assert the(play(fight, "Ogre: shift C2"), "attack", opportunity=True)["actor"] == "Ann"


@rule("4e.house.overrun.entry")
def test_an_ally_can_be_overrun_but_not_an_equal():
    fight = trampled(foe("Imp", "A4"), foe("Troll", "F5", size="large"), ann=hero(at="J9"))
    assert of(play(fight, "Ogre: move A3"), "move", actor="Imp")
    assert refusal(fight, "Ogre: move E5").rule == "4e.occupancy"


@rule("4e.house.overrun", "4e.house.oversize-flanking", "4e.house.group-flanking")
@pytest.mark.parametrize(
    ("off", "total"), [((), 16), ("oversize-flanking", 14), ("group-flanking", 14)]
)
def test_overrun_leads_to_oversize_flanking_and_so_to_group_flanking(off, total):
    fight = trampled(hero("Cy", "C9"), pikeman("F2"), off=off)
    play(fight, "Ann: when overrun prone", "Ogre: move C2", "next", "next")
    assert score(swing(fight, 9, "Cy: attack Ogre")) == total


@rule("4e.house.aware-start", "4e.house.aware-start.flat-footed")
@pytest.mark.parametrize(
    ("start", "off", "caught"),
    [("unprepared", (), True), ("unprepared", "aware-start", False), ("aware", (), False)],
)
def test_case_8_the_unprepared_are_flat_footed_until_their_first_turn(start, off, caught):
    fight = begun(hero(at="B2"), foe(at="C2"), start=start, off=off)
    attack = swing(fight, 9)
    assert (score(attack), attack["hit"]) == ((16, True) if caught else (14, False))
    assert bool(of(play(fight, "Ann: move A2"), "attack", opportunity=True)) != caught
    play(fight, "next")
    assert not has(fight, "Orc")


@rule("4e.house.full-surprise-round", "4e.house.full-surprise-round.ap", "4e.surprise")
def test_case_9_a_surprise_round_is_a_full_turn_without_action_points():
    def ambush(**keys):
        fight = begun(hero(at="A1"), foe(at="E1"), start="ambush", surprised=["foes"], **keys)
        play(fight, "Ann: move D1")
        assert "surprise round" in refusal(fight, "Ann: action-point").message
        return fight

    fight = ambush()
    assert score(swing(fight, 9)) == 16
    assert turns(play(fight, "next", "next")) == ["Ann", "Orc"]
    assert not has(fight, "Orc")
    assert refusal(ambush(off="full-surprise-round"), "Ann: attack Orc").rule == "4e.surprise"


def aided(aider_total, lead_total, *, level=1, words="", **keys):
    skills = {"athletics": 0}
    fight = begun(
        hero("Bo", "B4", level=level, skills=skills), hero(skills=skills), foe(at="J9"), **keys
    )
    play(fight, f"roll Bo check {aider_total}", f"Bo: aid Ann athletics {words}", "next")
    return the(play(fight, f"roll Ann check {lead_total}", "Ann: check athletics 20"), "check")


@rule("4e.house.tiered-aid", "4e.house.tiered-aid.errata", "4e.aid")
@pytest.mark.parametrize(("level", "total"), [(8, 12), (12, 15), (22, 20)])
def test_case_10_the_aid_dc_goes_by_the_aiders_tier(level, total):
    assert aided(total, 20, level=level)["total"] == 22
    assert aided(total, 20, level=level, off="tiered-aid")["total"] == 19
    assert aided(9 + (level - 1) // 10 * 5, 20, level=level)["total"] == 19


@rule("4e.house.aid-role-swap", "4e.house.aid-role-swap.order", "4e.check.action")
@pytest.mark.parametrize(
    ("lead", "keys", "outcome"),
    [
        (12, {}, ("Bo", 21, True)),
        (12, {"off": "aid-role-swap"}, ("Ann", 14, False)),
        (12, {"words": "incapable"}, ("Ann", 14, False)),
        (7, {}, ("Bo", 18, False)),
        (7, {"off": "aid-role-swap"}, ("Ann", 9, False)),
        (19, {}, ("Ann", 21, True)),
    ],
)
def test_case_11_an_aider_who_outrolls_the_lead_takes_over(lead, keys, outcome):
    check = aided(19, lead, **keys)
    assert (check["actor"], check["total"], check["success"]) == outcome


@pytest.mark.parametrize("group", [False, True])
def test_a_slip_of_the_pen_at_the_overrun_question_leaves_it_open(group):
    ogre = foe("Ogre", "A2", size="large")
    fight = begun(ogre, hero(at="D2"), hero("Bo", "D3"), foe("Imp", "J9"), ask=True)
    play(fight, "roll Ann attack 19", f"{'foes' if group else 'Ogre'}: move C2")
    for taken, free in (("J9", "E2"), ("E2", "E3")):
        refusal(fight, taken)
        play(fight, free)
    assert (fight.creature("Ann").at, fight.creature("Bo").at) == ("E2", "E3")


def test_overrun_is_an_order():
    fight = begun(foe("Ogre", "A2", size="large"), hero(at="D2"), hero("Bo", "H8", size="large"))
    assert refusal(fight, "Ogre: overrun Bo").rule == "4e.house.overrun"
    assert the(play(fight, "Ogre: overrun Ann"), "overrun")["target"] == "Ann"
    assert fight.creature("Ogre").at in ("C1", "C2")


@pytest.mark.parametrize("words", ["total defense", "full defense", "dodge"])
def test_total_defense_in_mid_attack_is_taken_out_of_turn(words):
    fight = begun(foe(real_dice=True), hero(), ask=True)
    attack = the(play(fight, "Orc: attack Ann", f"Ann: {words}", "12"), "attack")
    assert (needed(attack), attack["hit"]) == (19, False)


def test_an_exchange_may_be_named_either_way_round():
    small, big = (
        power(name, usage="daily", level=n, hit="1 damage") for name, n in (("Jab", 1), ("Slam", 5))
    )
    fight = begun(hero("Ann", "B3", small, big, spent=["Jab"]), foe())
    play(fight, "Ann: exchange Jab for Slam", "Ann: use Jab on Orc")


def test_a_readied_attack_with_no_target_is_for_whoever_sets_it_off():
    fight = begun(hero(), foe(at="F3"), foe("Imp", "A3"))
    play(fight, "Ann: ready attack when an enemy moves adjacent", "next")
    assert the(play(fight, "Orc: move C3"), "attack")["target"] == "Orc"


@pytest.mark.parametrize("words", ["aid Ann with athletics", "aid other Ann at athletics"])
def test_aid_may_be_put_in_plain_words(words):
    assert (
        the(play(begun(hero("Bo", "B4"), hero(), foe()), f"Bo: {words}"), "aid")["target"] == "Ann"
    )


@pytest.mark.parametrize(("level", "dc"), [(10, 10), (11, 15), (20, 15), (21, 20)])
def test_the_aid_dc_rises_as_each_tier_begins(level, dc):
    fight = begun(hero("Bo", "B4", level=level), hero(), foe())
    assert f"needs {dc}" in the(play(fight, "Bo: aid Ann athletics"), "aid")["text"]


def test_an_exchange_is_a_heros_one_action_point_of_the_encounter():
    jab = power("Jab", usage="daily", level=1, hit="1 damage")
    slam = {**jab, "name": "Slam", "level": 5}
    fight = begun(hero("Ann", "B3", jab, slam, spent=["Jab"], action_points=2), foe())
    play(fight, "Ann: exchange Slam for Jab")
    assert refusal(fight, "Ann: action-point").rule == "4e.action-point"


@pytest.mark.parametrize(("conditions", "total"), [(["prone"], 17), (["prone", "dazed"], 15)])
def test_one_who_lies_under_an_ogre_must_be_able_to_flank(conditions, total):
    partners = [hero("Bo", "C2"), hero("Cy", "D2")]
    fight = begun(*partners, hero(at="C3", conditions=conditions), foe("Ogre", size="large"))
    assert score(swing(fight, 10, "Bo: attack Ogre")) == total


def test_a_readied_action_is_the_rounds_immediate_action():
    riposte = power(action="immediate reaction", trigger="An enemy attacks you", hit="1 damage")
    fight = begun(hero("Ann", "B3", riposte), foe(at="F3"))
    play(fight, "Ann: ready attack Orc when Orc moves adjacent", "next")
    events = play(fight, "Orc: move C3, attack Ann")
    assert the(events, "attack", actor="Ann")["weapon"] == "Sword"


def test_next_at_a_question_says_that_the_turn_goes_on():
    fight = begun(foe(), hero(hp="10/30"), ask=True)
    play(fight, "Orc: attack Ann", "next")
    assert fight.prompt.text.startswith("Orc's turn goes on")
    assert turns(play(fight, "next")) == ["Ann"]


def test_a_flat_footed_ally_still_flanks():
    fight = begun(foe(), hero(), hero("Bo", "D3"), start="unprepared")
    play(fight, "next")
    assert "flat-footed" in has(fight, "Bo")
    assert score(swing(fight, 10)) == 17
