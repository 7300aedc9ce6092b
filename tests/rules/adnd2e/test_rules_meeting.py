"""Where two rules meet, or a rule meets the GM."""

import pytest

from tests.rules.adnd2e.kit import a_round, actors, duel, hero, monster, needed, phases, wizard
from tests.support import modifiers, of, play, refusal, the

rule = pytest.mark.rule
DICE = ("roll party initiative 5", "roll foes initiative 6")


def test_allow_waives_only_what_was_refused():
    fight = duel(orc=monster(at="M5"))
    assert not of(
        a_round(fight, "allow Ann: move L5, attack Orc", "Orc: sprint AK5", dice=(6, 1)), "attack"
    )
    fight = duel(hero(conditions=["stunned"]), wizard("hold person", name="Orc", at="F5"))
    assert actors(a_round(fight, "allow Ann: attack Orc")) == ["Ann"]
    assert not of(
        a_round(
            fight,
            "roll Ann save 1",
            "allow Ann: attack Orc",
            "Orc: cast hold person at Ann",
            dice=(6, 5),
        ),
        "attack",
    )


@pytest.mark.parametrize(
    ("first", "second", "refused"),
    [
        ("run Q5", "attack Orc", "2e.round.change"),
        ("withdraw B5", "cast sleep", "2e.round.change"),
        ("move J5, attack Orc", "cast sleep", "2e.action.no-move"),
    ],
)
def test_a_change_of_plan_gives_no_second_action(first, second, refused):
    fight = duel(wizard("sleep"), monster(at="R5", weapons=["heavy crossbow"]))
    play(fight, *DICE, f"Ann: {first}", "Orc: attack Ann", "phase", "phase")
    assert refusal(fight, f"Ann: {second}").rule == refused


def test_a_parry_that_replaces_an_action_comes_too_late_for_earlier_blows():
    fight = duel(hero(level=9))
    play(fight, *DICE, "all: attack nearest", "phase")
    assert needed(the(play(fight, "Ann: parry", "next"), "attack")) == 19 - 5


@pytest.mark.parametrize(("conditions", "hits"), [([], 1), (["stunned"], 0)])
def test_allow_extends_reach_only_when_nothing_else_was_refused(conditions, hits):
    fight = duel(hero(conditions=conditions), monster(at="N5"))
    assert len(of(a_round(fight, "allow Ann: attack Orc"), "attack")) == hits


@rule("2e.morale.check")
def test_those_who_have_not_joined_the_fight_do_not_break_with_it():
    others = [
        monster("Rat", at="D1", morale=2),
        monster("Spy", at="C1", morale=2, hidden=True),
        monster("Ogre", at="F1", morale=2),
    ]
    fight = duel(hero(at="A1"), monster(at="B1"), foes=others, map="....+.")
    a_round(fight, "gm: kill Orc", "roll foes morale 9 9")
    assert [token.conditions for token in fight.view().creatures[2:]] == [("fleeing",), (), ()]
    assert the(a_round(fight), "fled")["actor"] == "Rat"


def test_a_label_that_is_also_an_empty_square_means_the_creature():
    fight = duel(wizard("magic missile"), monster(count=2, at=["K5", "K6"]))
    assert the(a_round(fight, "Ann: cast mm at o2"), "damage")["target"] == "Orc 2"


def test_closing_is_a_half_move_like_any_other():
    fight = duel(wizard("burning hands"), monster(at="K5"))
    assert refusal(fight, "Ann: close Orc, cast burning hands at Orc").rule == "2e.action.no-move"
    assert actors(a_round(fight, "Ann: close Orc, attack Orc")) == ["Ann"]


def mounted(**horse):
    steed = monster(
        "Horse", **{"size": "L", "move": 18, "weapons": None, "at": "E5", "hp": 1, **horse}
    )
    return duel(hero(mount="Horse", at=None), monster(at="T5", weapons=["dart"]), party=[steed])


def test_a_thrown_rider_and_a_held_mount_go_nowhere():
    events = a_round(
        mounted(), "roll Orc attack 20", "Orc: attack Horse", "Ann: charge Orc", dice=(6, 5)
    )
    assert not of(events, "move")
    assert refusal(mounted(conditions=["held"]), "Ann: move K5").rule == "2e.move.mounted"
    assert (
        refusal(duel(hero(conditions=["prone"])), "Ann: attack Orc, move A5").rule
        == "2e.action.stand"
    )


@pytest.mark.parametrize(
    ("attacks", "winner"), [(None, "foes"), ([{"name": "bite", "damage": 1}], None)]
)
def test_a_mount_that_can_bite_fights_on_without_its_rider(attacks, winner):
    fight = mounted(attacks=attacks)
    play(fight, "gm: kill Ann")
    assert fight.winner == winner


@pytest.mark.parametrize(("spell", "blows"), [("haste", [2, 3, 5, 6]), ("slow", [5])])
def test_haste_and_slow_tell_in_the_round_that_they_land(spell, blows):
    fight = duel(hero(level=13), monster(hp=200), party=[wizard(spell, name="Bo", at="A1")])
    events = a_round(fight, "roll Ann save 1", f"Bo: cast {spell} on Ann", "Ann: attack Orc")
    assert phases(events) == blows


@rule("2e.table.spells")
def test_the_slowed_go_last_in_a_phase():
    fight = duel(
        hero(level=13, weapons=["dagger"], conditions=["slowed"]), monster(weapons=["halberd"])
    )
    events = a_round(fight, "all: attack nearest", dice=(2, 9))
    assert list(zip(actors(events), phases(events), strict=True)) == [("Orc", 4), ("Ann", 4)]


def test_a_pack_still_overbears_when_its_slowest_falls():
    fight = duel(
        hero(weapons=["dagger"]),
        monster(weapons=None),
        foes=[monster("Ogre", at="F6", size="L", hp=1, weapons=None)],
    )
    events = a_round(
        fight,
        "Ann: never aoo",
        "roll Ann attack 19",
        "Ann: attack Ogre",
        "foes: overbear Ann",
        dice=(6, 5),
    )
    assert phases(events, actor="Orc") == [3]


@pytest.mark.parametrize("edit", ["gm: kill Ann", "gm: place Orc T5", "gm: remove Orc"])
def test_an_edit_while_the_die_is_in_the_air_can_call_the_blow_off(edit):
    fight = duel(ask=True)
    a_round(fight, "real Ann", "Ann: attack Orc")
    assert not of(play(fight, edit, "nat 20"), "attack")


def test_a_hold_that_the_gm_ends_in_mid_struggle_stays_ended():
    fight = duel(orc=monster(weapons=None), ask=True)
    a_round(
        fight, "roll Orc attack 10 11", "roll Ann attack 2", "Ann: never aoo", "Orc: wrestle Ann"
    )
    a_round(fight, "real Ann", "roll Orc attack 2", "Ann: escape")
    play(fight, "gm: clear Ann grappled", "15")
    assert fight.creature("Ann").conditions == ()


@rule("2e.table.spells")
def test_magic_missile_needs_a_target_that_is_seen():
    fight = duel(
        wizard("magic missile"),
        monster(conditions=["invisible"]),
        foes=[monster("Spy", at="K5", hidden=True)],
    )
    assert refusal(fight, "Ann: cast magic missile at Orc").can_allow
    assert not of(a_round(fight, "Ann: cast magic missile at K5"), "damage")


def test_a_fireball_does_not_follow_its_target_in_among_friends_unasked():
    fight = duel(wizard("fireball"), monster(at="L5"), ask=True)
    assert "catches Ann" in play(fight, "Ann: cast fireball at H5")[0]["text"]
    a_round(fight, "Ann: cast fireball at Orc", "Orc: move G5", dice=(10, 5))
    assert "would now catch Ann" in fight.prompt.text
    assert [wound["target"] for wound in of(play(fight, "next"), "damage")] == ["Orc"]


def test_with_no_weapon_named_the_one_that_reaches_is_used():
    fight = duel(hero(weapons=["pike", "dagger"]), monster(at="K5"))
    events = a_round(fight, "Ann: never aoo", "Ann: attack Orc with pike, hold", "Orc: move F5")
    assert not of(events, "attack")
    fight = duel(hero(weapons=["pike", "long sword"]), monster(at="K5"))
    assert (
        the(a_round(fight, "Ann: never aoo", "Ann: attack Orc", "Orc: move F5"), "attack")["weapon"]
        == "long sword"
    )


def test_nobody_throws_an_only_weapon_unasked_and_shoot_prefers_a_bow():
    assert not of(
        a_round(duel(hero(weapons=["spear"]), monster(at="V5")), "Ann: attack nearest"), "attack"
    )
    fight = duel(hero(weapons=["dagger", "sling"]), monster(at="K5"))
    assert the(a_round(fight, "Ann: shoot Orc"), "attack")["weapon"] == "sling"


@rule("2e.action.cover")
def test_a_covering_shot_follows_its_step_and_the_initiative_shift():
    fight = duel(hero(weapons=["light crossbow"]), monster(at="P5"))
    events = a_round(fight, "Ann: move E6, cover P5", dice=(10, 5))
    assert [(e["type"], e["phase"]) for e in events if e["type"] in ("move", "attack")] == [
        ("move", 3),
        ("attack", 3),
    ]


@rule("2e.aoo.busy")
@pytest.mark.parametrize("order", ["parry", "cast sleep at T5, hold 5"])
def test_the_busy_make_no_attack_of_opportunity(order):
    assert not of(a_round(duel(wizard("sleep")), f"Ann: {order}", "Orc: move K5"), "attack")


@rule("2e.hit.backstab")
@pytest.mark.parametrize(("unaware", "bonus"), [("yes", {"2e.hit.backstab": 4}), ("no", {})])
def test_the_gm_rules_on_a_players_backstab_before_the_victim_turns(unaware, bonus):
    fight = duel(hero(class_="thief", at="B5"), monster(facing="east"), ask=True)
    fight.order("Ann: move E5, backstab Orc", seat=["Ann"])
    a_round(fight)
    assert modifiers(the(play(fight, unaware), "attack")) == bonus


@rule("2e.action.guard")
def test_a_set_spear_does_double_to_a_runner():
    fight = duel(hero(weapons=["spear"]), monster(at="K5"))
    events = a_round(
        fight, "roll Ann attack 19", "roll Ann damage 3", "Ann: set spear", "Orc: run F5"
    )
    assert the(events, "damage")["amount"] == 6


@rule("2e.grid.reach", "2e.hit.into-melee", "2e.unarmed.opposed")
@pytest.mark.parametrize(("size", "reach", "lots", "strength"), [("H", 3, 5, 18), ("G", 4, 7, 22)])
def test_the_biggest_creatures(size, reach, lots, strength):
    def giant(gap):
        return monster(size=size, at=f"{chr(ord('E') + gap)}5")

    assert [
        bool(of(a_round(duel(orc=giant(gap)), "Orc: attack Ann"), "attack"))
        for gap in (reach, reach + 1)
    ] == [True, False]
    fight = duel(orc=giant(1), party=[hero("Bo", at="A12", weapons=["sling"])])
    assert the(a_round(fight, "Bo: attack Orc"), "stray")["detail"].startswith(f"d{lots} ")
    assert the(play(fight, "Orc: check strength -5"), "check")["needs"] == f"{strength - 5} or less"


@rule("2e.unarmed.wrestle")
@pytest.mark.parametrize(
    ("size", "die", "grappled"),
    [("S", 6, True), ("S", 5, False), ("L", 14, True), ("L", 13, False)],
)
def test_size_counts_four_a_step_in_a_wrestle(size, die, grappled):
    fight = duel(orc=monster(weapons=None, size=size))
    a_round(fight, f"roll Ann attack 19 {die}", "roll Orc attack 1", "Ann: wrestle Orc")
    assert ("grappled" in fight.creature("Orc").conditions) == grappled


@rule("2e.table.spells")
def test_the_blessed_are_braver():
    fight = duel(orc=monster(morale=10, conditions=["blessed"]))
    events = play(fight, "Orc: save spell fear", "gm: morale Orc")
    assert (
        modifiers(the(events, "save"))["2e.table.spells"]
        == modifiers(the(events, "morale"))["2e.table.spells"]
        == 1
    )


@rule("2e.table.events")
@pytest.mark.parametrize(
    ("dice", "event"),
    [
        ("1 2", "armour trouble"),
        ("3 4", "scenery breaks"),
        ("5", "fight drifts"),
        ("6", "two foes grapple"),
        ("7", "item damaged"),
        ("8", "item dropped"),
        ("9 11", "knocked down"),
        ("12", "lucky break"),
        ("13", "lucky opening"),
        ("14 15", "mount trouble"),
        ("16", "reinforcements"),
        ("17", "retreat"),
        ("18", "slip"),
        ("19 20", "weapon trouble"),
    ],
)
def test_critical_events(dice, event):
    for die in dice.split():
        assert (
            event
            in the(a_round(duel(), f"roll gm effect {die}", dice=("2 3", "2 4")), "critical-event")[
                "text"
            ]
        )


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("called-shot Orc", "attack Orc with dagger, called shot"),
        ("flat of the blade Orc", "attack Orc with dagger, flat"),
        ("attack the Orc with flat of the blade", "attack Orc with dagger, flat"),
        ("attack Orc with mace, attack Rat with dagger", "attack Orc and Rat with mace and dagger"),
        ("half-move C5, set for charge", "half-move to C5, guard"),
        ("use oil on Orc", "shoot Orc with flask of oil"),
        ("cast mm at Orc", "cast magic missile at Orc"),
        ("cast magic missile Orc", "cast magic missile at Orc"),
        ("cast sleep from scroll at T5", "use scroll of sleep at T5"),
        ("attack Orc, wait until phase 4", "attack Orc with dagger (phase 4)"),
        ("parry, face Rat", "parry, face southeast"),
        ("turn north", "wait, face north"),
    ],
)
def test_other_ways_of_saying_it(said, meant):
    ann = wizard("magic missile", weapons=["dagger", "mace"], items=["oil", "scroll of sleep"])
    fight = duel(ann, foes=[monster("Rat", at="F6")])
    play(fight, f"Ann: {said}")
    assert fight.creature("Ann").order.startswith(meant)


def test_a_condition_may_be_shortened_but_not_misspelt():
    fight = duel(wizard("cause light wounds"))
    play(fight, "gm: condition Orc stun 2", "gm: Ann prone")
    assert [token.conditions for token in fight.view().creatures] == [("prone",), ("stunned",)]
    assert "did you mean 'prone'" in refusal(fight, "gm: condition Orc prnoe").message
    assert "no effect of its own" in play(fight, "gm: condition Orc cursed")[0]["text"]


@rule("2e.hit.mount-speed")
@pytest.mark.parametrize(("to", "penalty"), [("H5", -1), ("I5", -3), ("K5", -3), ("L5", -5)])
def test_the_bands_of_a_mounts_speed_take_in_their_edges(to, penalty):
    horse = monster("Horse", at="E5", size="L", move=8, weapons=None)
    fight = duel(
        hero(at=None, mount="Horse", weapons=["short bow"]), monster(at="Z5"), party=[horse]
    )
    events = a_round(fight, f"allow Ann: move {to}, shoot Orc")
    assert sum(modifiers(the(events, "attack")).values()) == penalty


@rule("2e.unarmed.overbear")
@pytest.mark.parametrize(("legs", "needs"), [(2, "10 or less"), (4, "6 or less")])
def test_more_than_two_legs_make_it_harder_to_bear_down(legs, needs):
    fight = duel(orc=monster(legs=legs, weapons=None))
    events = a_round(fight, "roll Ann attack 20", "Ann: overbear Orc")
    assert the(events, "check", actor="Ann")["needs"] == needs


@rule("2e.action.guard")
@pytest.mark.parametrize(("order", "blows"), [("wait", 1), ("shoot Ann", 0)])
def test_a_guard_who_was_attacked_does_not_go_out_to_strike(order, blows):
    fight = duel(orc=monster(at="J5", weapons=["sling"]))
    events = a_round(fight, "Ann: guard, when guard-ends attack", f"Orc: {order}")
    assert len(of(events, "attack", actor="Ann")) == blows
