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
from tests.support import modifiers, of, play, refusal, scene, the

rule = pytest.mark.rule


@rule("2e.round.steps")
def test_nothing_happens_until_orders_close_and_the_last_order_stands():
    fight = duel()
    assert not of(play(fight, "Ann: attack Orc", "Orc: attack Ann", "Ann: parry"), "attack")
    events = a_round(fight)
    assert actors(events) == ["Orc"]
    assert [e["type"] for e in events].index("initiative") < events.index(the(events, "attack"))
    assert not of(a_round(fight), "attack")


@rule("2e.init.order")
def test_the_lower_die_leads_each_round_afresh():
    fight = duel()
    assert actors(a_round(fight, "all: attack nearest", dice=(3, 8))) == ["Ann", "Orc"]
    assert actors(a_round(fight, "all: same", dice=(8, 3))) == ["Orc", "Ann"]


@rule("2e.init.order", "2e.init.detail")
def test_within_a_side_actions_precede_moves_and_then_the_roster_decides():
    others = [hero("Bo", at="F4", weapons=["dagger"]), hero("Cy", at="F6", weapons=["dagger"])]
    events = a_round(duel(hero(at="A1"), party=others), "Cy, Bo: attack Orc", "Ann: move C1")
    assert [e["actor"] for e in events if e["type"] in ("attack", "move")] == ["Bo", "Cy", "Ann"]


@rule("2e.init.tie")
def test_of_three_sides_only_those_tied_roll_again():
    sides = {"a": [hero()], "b": [monster()], "c": [monster("Elf", at="E6")]}
    fight = scene("2e", sides)
    rolls = ("roll a initiative 4 9", "roll b initiative 4 2", "roll c initiative 6 1")
    events = play(fight, *rolls, "Ann: attack Orc", "Orc, Elf: attack Ann", "next")
    assert actors(events) == ["Orc", "Elf", "Ann"]


@rule("2e.phase.base")
@pytest.mark.parametrize(
    ("keys", "phase"),
    [
        *[
            ({"size": size}, phase)
            for size, phase in zip("TSMLHG", (1, 1, 2, 3, 4, 5), strict=True)
        ],
        ({"size": "L", "move": 18}, 2),
        ({"move": 6}, 3),
        ({"size": "G", "move": 3}, 5),
        *[
            ({"load": load}, n)
            for load, n in [("light", 2), ("moderate", 3), ("heavy", 4), ("severe", 5)]
        ],
    ],
)
def test_a_natural_attack_comes_in_the_base_phase(keys, phase):
    beast = monster(weapons=None, attacks=[{"name": "bite", "damage": "1d4"}], **keys)
    assert phases(a_round(duel(orc=beast), "Orc: attack Ann")) == [phase]


@rule("2e.phase.together")
def test_a_whole_routine_strikes_in_one_phase():
    routine = [{"name": "claw", "damage": "1d3", "count": 2}, {"name": "bite", "damage": "1d6"}]
    events = a_round(duel(orc=monster(weapons=None, attacks=routine)), "Orc: attack Ann")
    assert [(e["weapon"], e["phase"]) for e in of(events, "attack")] == [
        ("claw", 2),
        ("claw", 2),
        ("bite", 2),
    ]


@rule("2e.phase.item")
@pytest.mark.parametrize(
    ("item", "phase"),
    [
        ("wand of magic missiles", 2),
        ("rod of lordly might", 2),
        ("potion of healing", 3),
        ("horn", 3),
        ("scroll of sleep", 5),
    ],
)
def test_each_kind_of_item_has_its_phase(item, phase):
    events = a_round(duel(wizard(items=[item])), f"Ann: use {item} on Orc")
    assert phases(events, "item", item=item) == [phase]


@rule("2e.phase.spell")
@pytest.mark.parametrize(
    ("time", "phase"), [(1, 2), (3, 2), (4, 3), (6, 3), (7, 4), (9, 4), ("1 round", 5)]
)
def test_casting_time_gives_the_phase(time, phase):
    fight = duel(wizard("zap"), spells=[{"name": "zap", "time": time, "damage": "1d4"}])
    assert phases(a_round(fight, "Ann: cast zap at Orc"), "cast") == [phase]


@rule("2e.phase.situation", "2e.phase.wading", "2e.phase.haste")
@pytest.mark.parametrize(
    ("ground", "conditions", "phase", "if_ignored"),
    [
        ("high ground", [], 2, 3),
        ("knee-deep", [], 4, 3),
        ("slippery", [], 4, 3),
        ("ice", [], 4, 3),
        ("slippery, waist-deep", [], 4, 4),
        ("shoulder-deep", [], 5, 5),
        ("foreign environment", [], 6, 3),
        ("floor", ["hindered"], 5, 3),
        ("floor", ["slowed"], 5, 5),
        ("floor", ["hasted"], 1, 1),
    ],
)
def test_footing_and_magic_shift_a_potion(ground, conditions, phase, if_ignored):
    for option, expected in (("phases", phase), ("ignore", if_ignored)):
        ann = hero(items=["potion of healing"], conditions=conditions)
        fight = duel(
            ann, map=field(E5="x"), legend={"x": ground}, options={"lost-modifiers": option}
        )
        assert phases(a_round(fight, "Ann: drink potion"), "item") == [expected]


@rule("2e.phase.fists")
def test_fists_are_a_phase_two_weapon():
    assert phases(a_round(duel(hero(size="S")), "Ann: punch Orc"), actor="Ann") == [2]


@rule("2e.round.change", "2e.phase.situation")
@pytest.mark.parametrize(("hold", "phase"), [("hold", 4), ("hold 5", 5), ("hold 2", 4)])
def test_an_action_may_be_held(hold, phase):
    assert phases(a_round(duel(), f"Ann: attack Orc, {hold}")) == [phase]
    assert phases(a_round(duel(), "Ann: attack Orc", f"Ann: {hold}")) == [phase]


@rule("2e.round.change")
def test_an_action_swapped_after_initiative_is_done_in_phase_six():
    fight = duel(hero(items=["potion of healing"]))
    play(fight, "roll party initiative 5", "roll foes initiative 6", "Ann: attack Orc", "phase")
    events = play(fight, "Ann: drink potion", "next")
    assert (phases(events), phases(events, "item")) == ([], [6])


@rule("2e.round.change")
def test_one_who_has_acted_may_half_move_but_not_act_again():
    fight = duel(hero(weapons=["long bow"]), monster(at="T5", weapons=["heavy crossbow"]))
    play(
        fight,
        "roll party initiative 5",
        "roll foes initiative 6",
        "all: attack nearest",
        "phase",
        "phase",
    )
    assert refusal(fight, "Ann: parry").rule == "2e.round.change"
    assert phases(play(fight, "Ann: move B5", "next"), "move") == [6]


@rule("2e.round.change")
def test_an_attack_waits_for_its_target_and_is_lost_if_it_never_comes():
    fight = duel(hero(weapons=["short sword"]), monster(at="O5"))
    assert the(a_round(fight, "Ann: attack Orc"), "lost", actor="Ann")
    assert phases(a_round(fight, "Ann: attack Orc", "Orc: move F5")) == [4]


@pytest.mark.parametrize(("answer", "targets"), [("stop", ["Orc"]), ("nearest", ["Orc", "Rat"])])
def test_when_its_target_falls_first(answer, targets):
    fight = duel(hero(level=13), monster(hp=1), foes=[monster("Rat", at="F6")])
    events = a_round(
        fight, f"Ann: when target-falls {answer}", "roll Ann attack 19", "Ann: attack Orc"
    )
    assert [attack["target"] for attack in of(events, "attack")] == targets


@rule("2e.round.end")
def test_upkeep_is_morale_then_bleeding_then_durations():
    foes = [monster("Rat", at="K5", morale=20), hero("Foe", at="K7", hp="-1/9")]
    fight = duel(hero(conditions=["stunned 1 round"]), foes=foes)
    events = [
        event for event in a_round(fight) if event["type"] in ("morale", "damage", "condition")
    ]
    assert [event["type"] for event in events] == ["morale", "damage", "condition"]
    assert fight.creature("Ann").conditions == ()


def test_undo_gives_an_effect_its_round_back():
    fight = duel(hero(conditions=["hasted 2 rounds"]))
    play(fight, "next")
    assert "hasted: 1 round left" in fight.creature("Ann").sheet
    play(fight, "undo")
    assert "hasted: 2 rounds left" in fight.creature("Ann").sheet


@rule("2e.surprise", "2e.hit.target-state")
def test_the_surprised_lose_a_round_their_free_attacks_and_their_dexterity():
    quick = hero("Bo", dex=16, at="A1")
    fight = duel(hero(dex=15), party=[quick], foes=[monster("Rat", at="F4")], surprised=["party"])
    play(fight, "roll party surprise 3", "Bo: parry")
    assert (fight.creature("Ann").conditions, fight.creature("Bo").conditions) == (
        ("surprised",),
        (),
    )
    assert refusal(fight, "Ann: attack Orc").rule == "2e.surprise"
    attack = the(a_round(fight, "Orc: attack Ann", "Rat: move K4"), "attack")
    assert (modifiers(attack), needed(attack)) == ({"2e.hit.target-state": 1}, 19 - 6)
    assert actors(a_round(fight, "Ann: attack Orc")) == ["Ann"]


@rule("2e.surprise")
def test_at_an_unprepared_start_every_side_rolls():
    fight = duel(start="unprepared")
    play(fight, "roll party surprise 4", "roll foes surprise 3", "gm: note dice start nothing")
    assert not of(fight.events(), "surprise")
    play(fight, "begin")
    assert [token.conditions for token in fight.view().creatures] == [(), ("surprised",)]


def test_a_second_action_needs_the_gm():
    fight = duel(hero(items=["potion of healing"]))
    assert refusal(fight, "Ann: attack Orc, drink potion").can_allow
    play(fight, "allow")
    events = a_round(fight)
    assert (phases(events), phases(events, "item")) == ([3], [3])


def test_something_else_stops_the_round_for_the_gm():
    fight = duel(ask=True)
    a_round(fight, "Ann: do swing from the chandelier, kicking phase 4")
    assert "swing from the chandelier, kicking" in fight.prompt.text
    events = play(
        fight, "gm: damage Orc 4", "gm: push Orc 2 east", "gm: condition Orc prone", "next"
    )
    assert the(events, "damage")["phase"] == 4
    assert (fight.round, fight.creature("Orc").at) == (2, "H5")


def test_the_timeline_shows_who_acts_in_which_phase():
    fight = duel(hero(level=13), monster(at="K5"))
    play(fight, "Ann: attack Orc", "Orc: move F5, attack Ann")
    rows = {"Ann": ("", "", "attack", "attack", "", ""), "Orc": ("", "move", "attack", "", "", "")}
    assert fight.view().timeline.rows == rows
