"""Simple, delaying and complex activities, potions and oils, and playing dead."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, needs, orc, round_of, sequence
from tests.support import of, play, refusal, the


@pytest.mark.rule("1e.act.stand", "1e.act.complex")
@pytest.mark.parametrize(("foe_at", "segment"), [("D5", 11), ("Z5", 8)])
def test_case_16_a_human_stands(foe_at, segment):
    fight = duel(hero(conditions=["prone"]), orc(at=foe_at))
    assert refusal(fight, "Ann: strike Orc").rule == "1e.hit.state"
    assert sequence(round_of(fight, 6, 2, "Ann: stand, pick up torch"), "condition") == [
        ("Ann", segment)
    ]


@pytest.mark.rule("1e.act.stand")
def test_case_16_a_spider_stands_and_bites():
    spider = orc(
        "Spider",
        "C5",
        legs=8,
        weapons=[],
        conditions=["prone"],
        attacks=[{"name": "bite", "damage": "1d4"}],
    )
    events = round_of(duel(spider, orc()), 6, 2, "Spider: stand, attack Orc")
    assert sequence(events, "condition", "attack") == [("Spider", 4), ("Spider", 4)]


@pytest.mark.rule("1e.potion.administer", "1e.hp.down", "1e.table.items")
@pytest.mark.parametrize(
    ("die", "hp", "conditions"), [(1, -3, ("unconscious",)), (20, -10, ("dead",))]
)
def test_case_17_a_potion_for_the_dying(die, hp, conditions):
    fight = duel([hero(hp=1, items=["potion of healing"]), hero("Bo", "A5", hp="-9/9")], orc())
    round_of(
        fight,
        6,
        2,
        "Ann: give potion to Bo",
        "Orc: attack Ann",
        f"roll Orc attack {die}",
        "roll Ann effect 2 2",
    )
    assert (fight.creature("Bo").hp, fight.creature("Bo").conditions) == (hp, conditions)


@pytest.mark.rule("1e.potion.oil", "1e.state.immobile")
def test_case_18_oil_in_melee():
    fight = duel(hero(ac=4, shield=True, items=["oil of warding"]), orc())
    events = round_of(fight, 1, 4, "Ann: apply oil of warding", "Orc: attack Ann")
    assert sequence(events, "attack", "item") == [("Orc", 3), ("Ann", 9)]
    assert needs(events, "Orc") == 10
    assert needs(round_of(fight, 1, 4, "Orc: same"), "Orc") == 19 - 2


@pytest.mark.rule("1e.act.several", "1e.table.activities")
@pytest.mark.parametrize(
    ("lines", "segment"),
    [
        (["Ann: close door, fetch flask"], 4),
        (["Ann: close door, fetch flask, drop it"], 8),
        (["Ann: close door, fetch flask, drop it, drop torch"], 11),
        (["Ann: close door, fetch flask, drop it", "gm: reclass Ann complex"], 11),
        (["Ann: do juggle simple"], 4),
        (["Ann: simple hop, skip, whistle"], 8),
        (["Ann: do swing from the chandelier"], 8),
        (["Ann: complex pick the lock"], 11),
    ],
)
def test_case_20_joined_activities(lines, segment):
    events = round_of(duel(hero(), orc(at="Z5")), 6, 2, *lines)
    assert {event["segment"] for event in of(events, "activity")} == {segment}


@pytest.mark.rule("1e.act.swap")
@pytest.mark.parametrize(
    "order", ["sheathe, draw long sword, attack Orc", "attack Orc with long sword"]
)
def test_case_20_a_swap_adds_one_to_weapon_speed(order):
    fight = duel(hero(weapons=["mace", "long sword"]), orc())
    assert blows(round_of(fight, 3, 3, f"Ann: {order}", "Orc: attack Ann")) == [
        ("Orc", 7),
        ("Ann", 7),
    ]
    assert "making 6" in fight.order("why Orc before Ann").text
    assert blows(round_of(fight, 3, 3, "Ann: attack Orc with sword", "Orc: same"))[0] == ("Ann", 7)


@pytest.mark.rule("1e.act.several")
def test_three_activities_leave_no_attack_unless_the_gm_allows_it():
    fight = duel(hero(), orc())
    assert (
        refusal(fight, "Ann: close door, fetch flask, drop it, attack Orc").rule == "1e.act.several"
    )
    assert blows(round_of(fight, 6, 2, "allow")) == [("Ann", 4)]


@pytest.mark.rule("1e.act.feign", "1e.act.feign-effect")
@pytest.mark.parametrize(("ruling", "second"), [("yes", ("Imp", "Bo")), ("no", ("Imp", "Ann"))])
def test_playing_dead_turns_blows_elsewhere_if_the_gm_allows(ruling, second):
    fight = duel([hero(), hero("Bo", "C4")], [orc(), orc("Imp", "D4")], ask=True)
    events = round_of(
        fight,
        1,
        6,
        "Ann: always feign, attack Orc",
        "foes: attack Ann",
        "roll Orc attack 20",
        "roll Imp attack 1",
    )
    assert (fight.prompt.actors, fight.prompt.default) == ((), "yes")
    attacks = [(e["actor"], e["target"]) for e in of(events + play(fight, ruling), "attack")]
    assert attacks[1] == second
    assert (("Ann", "Orc") in attacks) == (ruling == "no")


@pytest.mark.rule("1e.act.force")
@pytest.mark.parametrize(("die", "news"), [(2, "opens"), (3, "fails")])
def test_a_stuck_door_is_forced_on_a_d6(die, news):
    fight = duel(hero(at="A1"), orc(at="E1"), map=".s...", legend={"s": "stuck door"})
    assert (
        news
        in the(round_of(fight, 6, 2, "Ann: force door", f"roll Ann effect {die}"), "door")["text"]
    )
