"""What happens first: slots, ties, shots at movers, races against spells, and surprise."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of, sequence
from tests.support import modifiers, of, play, refusal, scene, the

POTION = ["potion of healing"]
TRADE = ("Ann: attack Orc", "Orc: attack Ann")


@pytest.mark.rule("1e.missile.moving", "1e.order.tick", "1e.hit.mods")
def test_case_3_a_shot_at_a_runner_sees_the_ticks_before_it():
    fight = duel(hero(dex=17, weapons=["long bow"]), orc(at="O5"))
    shot = of(round_of(fight, 6, 2, "Ann: attack Orc", "Orc: move AX5"), "attack")[0]
    assert (shot["segment"], [m["value"] for m in shot["modifiers"]]) == (2, [2, -2])


@pytest.mark.rule("1e.missile.clamp", "1e.table.dex")
@pytest.mark.parametrize(
    ("dex", "dice", "segment"), [(18, (4, 3), 1), (3, (1, 5), 10), (10, (4, 4), 6)]
)
def test_case_4_the_segment_of_a_shot_at_a_runner(dex, dice, segment):
    fight = duel(hero(dex=dex, weapons=["long bow"]), orc(at="O5"))
    assert blows(round_of(fight, *dice, "Ann: attack Orc", "Orc: move AX5"))[0] == ("Ann", segment)


@pytest.mark.rule("1e.missile.moving")
@pytest.mark.parametrize(
    ("option", "ruling", "segment"),
    [("choose", "ask", 7), ("formula", "ask", 4), ("formula", "yes", 7)],
)
def test_a_shooter_picks_the_segment_only_by_leave(option, ruling, segment):
    fight = duel(hero(weapons=["long bow"]), orc(at="O5"), options={"missile-timing": option})
    lines = (f"gm: ruling pick-segment {ruling}", "Ann: shoot Orc segment 7", "Orc: move AX5")
    assert blows(round_of(fight, 6, 2, *lines))[0] == ("Ann", segment)


@pytest.mark.rule("1e.missile.slot")
@pytest.mark.parametrize(
    ("dex", "dice", "segment"), [(17, (3, 4), 1), (16, (3, 4), 7), (4, (4, 3), 7)]
)
def test_dexterity_can_change_the_slot_of_a_shot(dex, dice, segment):
    fight = duel(hero(dex=dex, weapons=["long bow"]), orc(at="O5"))
    assert blows(round_of(fight, *dice, "Ann: attack Orc"))[0] == ("Ann", segment)


@pytest.mark.rule("1e.order.key", "1e.init.slots", "1e.melee.routines", "1e.act.delaying")
def test_case_5_a_whole_round_in_order():
    party = [hero(level=13), hero("Bo", "A1", items=POTION), mage("fireball", at="A3")]
    party.append(hero("Di", "A9", weapons=["light crossbow"]))
    fight = duel(party, [orc(hp=99), orc("Goblin", "T12", move=6), orc("Post", "M9")])
    orders = ("Bo: drink potion", "Cy: cast fireball at T1", "Di: shoot Post", "Goblin: move AX12")
    events = round_of(fight, 5, 2, *TRADE, *orders)
    assert sequence(events, "attack", "move", "cast", "item") == [
        *[("Ann", 0), ("Goblin", 2), ("Di", 3), ("Cy", 3), ("Goblin", 7)],
        *[("Orc", 8), ("Bo", 8), ("Goblin", 10), ("Ann", 11)],
    ]
    assert [len(move["path"]) for move in of(events, "move")] == [2, 5, 5]
    assert fight.view().timeline.rows["Goblin"][1:3] == ("U12", "V12")
    assert "5 - 2 = 3" in fight.order("why Di before Orc").text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Di before Cy", "Di goes before Cy: both have segment 3 and band HIGH; then step 1"),
        ("Orc before Di", "No. Di goes before Orc: segment 3 comes before segment 8."),
        ("Imp after Ann", "Ann goes before Imp. For Ann, being HIGH, it comes before Imp's spell."),
    ],
)
def test_why_leads_with_the_answer(question, answer):
    party = [hero(), mage("fireball", at="A3"), hero("Di", "A9", weapons=["light crossbow"])]
    fight = duel(party, [orc(at="T9"), orc("Imp", spells=["sleep"])])
    orders = ("Cy: cast fireball at T1", "Di: shoot Orc", "Orc: attack Di", "Ann: attack Imp")
    round_of(fight, 5, 2, *orders, "Imp: cast sleep at K5")
    assert fight.order(f"why {question}").text.startswith(answer)


@pytest.mark.rule("1e.order.tied", "1e.act.time")
@pytest.mark.parametrize(("first", "strikers"), [("drop shield, ", ["Orc"]), ("", ["Orc", "Ann"])])
def test_case_6_a_dropped_shield_loses_the_tie(first, strikers):
    sides = {
        "foes": [orc(weapons=["mace"])],
        "party": [hero(hp=1, shield=True, weapons=["battle axe"])],
    }
    fight = scene("1e", sides, map="9x9")
    events = round_of(fight, 3, 3, f"Ann: {first}attack Orc", TRADE[1], "roll Orc attack 20")
    assert [name for name, _ in blows(events)] == strikers


@pytest.mark.rule("1e.melee.extra", "1e.table.weapons")
@pytest.mark.parametrize(
    ("ours", "theirs", "order"),
    [
        ("dagger", "bastard sword", "AAO"),
        ("dagger", "pike", "AAAO"),
        ("short sword", "battle axe", "AO"),
    ],
)
def test_case_7_a_much_faster_weapon_strikes_more_often(ours, theirs, order):
    events = round_of(duel(hero(weapons=[ours]), orc(weapons=[theirs])), 3, 3, *TRADE)
    assert "".join(name[0] for name, _ in blows(events)) == order


@pytest.mark.rule("1e.spell.race", "1e.spell.place", "1e.spell.time")
@pytest.mark.parametrize(
    ("die", "order"),
    [
        (3, [("Orc", 5), ("Ann", 7)]),
        (4, [("Orc", 5), ("Ann", 5)]),
        (5, [("Ann", 5), ("Orc", 5)]),
        (6, [("Orc", 5), ("Ann", 5)]),
    ],
)
def test_case_8_a_halberd_races_cone_of_cold(die, order):
    fight = duel(hero(weapons=["halberd"]), orc(hd=9, spells=["cone of cold"]))
    lines = (TRADE[0], "Orc: cast cone of cold at Z5", "roll Ann attack 1")
    assert sequence(round_of(fight, die, 6, *lines), "attack", "cast") == order


@pytest.mark.rule("1e.spell.place")
@pytest.mark.parametrize(("die", "strikes"), [(4, 1), (6, 0)])
def test_a_blow_together_with_a_spell_lands_though_the_spell_kills(die, strikes):
    fight = duel(hero(hp=1, weapons=["halberd"]), orc(hd=9, spells=["cone of cold"]))
    assert len(blows(round_of(fight, die, 6, TRADE[0], "Orc: cast cone of cold at C5"))) == strikes


@pytest.mark.rule("1e.spell.spoil", "1e.spell.race")
@pytest.mark.parametrize(("target", "segment", "lost"), [("Orc", 1, 1), ("Guard", 3, 0)])
def test_case_9_a_high_blow_comes_before_even_a_quick_spell(target, segment, lost):
    fight = duel(hero(), [orc(spells=["magic missile"]), orc("Guard", "D4")])
    events = round_of(
        fight, 5, 2, f"Ann: attack {target}", "Orc: cast magic missile at Ann", "roll Ann attack 20"
    )
    assert blows(events) == [("Ann", segment)]
    assert (len(of(events, "spell-lost")), len(of(events, "cast"))) == (lost, 1 - lost)


@pytest.mark.rule("1e.potion.drink", "1e.potion.race")
@pytest.mark.parametrize(
    ("order", "die", "expected"),
    [
        ("wait", 1, [("Ann", 9)]),
        ("cast hold person at Ann", 1, [("Orc", 5), ("Ann", 5)]),
        ("cast flame strike at C5", 3, [("Ann", 7), ("Orc", 8)]),
    ],
)
def test_case_10_a_potion_is_timed_only_against_a_spell(order, die, expected):
    fight = duel(hero(items=POTION), orc(at="K5", spells=["hold person", "flame strike"]))
    assert "delaying: you act on LOW" in play(fight, "Ann: drink potion")[-1]["text"]
    events = round_of(fight, 6, 1, f"Orc: {order}", f"roll Ann effect {die}", "roll Ann save 20")
    assert sequence(events, "item", "cast") == expected


@pytest.mark.rule("1e.surprise.roll", "1e.surprise.act")
def test_case_14_dexterity_lengthens_and_shortens_surprise():
    party = [hero(dex=4), hero("Bo", "A1", dex=16), hero("Di", "A3", dex=16, move=9)]
    fight = duel(party, orc(), start="unprepared")
    play(fight, "roll party surprise 2", "roll foes surprise 6", "begin")
    assert refusal(fight, TRADE[0]).rule == "1e.surprise.act"
    idle = []
    for segment in range(1, 5):
        idle.append([t.name for t in fight.view().creatures if "surprised" in t.conditions])
        events = play(fight, TRADE[1], "next")
        assert (blows(events), of(events, "initiative")) == ([("Orc", segment)], [])
    assert idle == [["Ann", "Bo", "Di"], ["Ann", "Di"], ["Ann"], ["Ann"]]
    assert (fight.round, fight.creature("Ann").conditions) == (1, ())


@pytest.mark.rule("1e.surprise.act", "1e.spell.time")
def test_casting_runs_on_from_surprise_and_into_the_next_round():
    fight = duel(mage("fireball", "bless"), orc(at="Z5"), start="ambush", surprised=["foes"])
    play(fight, "roll foes surprise 2", "Cy: cast fireball at Z5", "next", "next")
    assert sequence(round_of(fight, 1, 6), "cast") == [("Cy", 1)]
    assert not of(round_of(fight, 1, 6, "Cy: fetch censer, cast bless"), "cast")
    assert sequence(round_of(fight, 1, 6), "cast") == [("Cy", 1)]


@pytest.mark.rule("1e.init.sides")
@pytest.mark.parametrize(
    ("dice", "slots", "low"), [((6, 4, 1), [2, 6, 9], 9), ((5, 5, 3), [5, 5, 7], 7)]
)
def test_case_21_three_sides(dice, slots, low):
    sides = {"a": [hero(), hero("Bo", "A1", items=POTION)], "b": [orc()], "c": [orc("Imp", "C4")]}
    rolls = [f"roll {side} initiative {die}" for side, die in zip(sides, dice, strict=True)]
    fight = scene("1e", sides, map="9x9")
    events = play(fight, *rolls, *TRADE, "Imp: attack Ann", "Bo: drink potion", "next")
    assert blows(events) == list(zip(["Ann", "Orc", "Imp"], slots, strict=True))
    assert the(events, "item")["segment"] == low


@pytest.mark.rule("1e.round.end")
def test_simultaneous_blows_can_leave_nobody_standing():
    fight = duel(hero(hp=1), orc(hp=1))
    round_of(fight, 3, 3, *TRADE, "roll Ann attack 20", "roll Orc attack 20")
    assert (fight.finished, fight.winner) == (True, None)


@pytest.mark.rule("1e.item.use")
def test_a_wand_takes_the_slot_and_a_scroll_its_casting_time():
    wand = {"name": "wand of sparks", "kind": "wand", "range": "60 ft", "damage": "1d4"}
    party = [hero(items=["wand of sparks"]), mage(at="A1", items=["scroll of fireball"])]
    fight = duel(party, orc(at="N5"), items=[wand])
    events = round_of(fight, 2, 5, "Ann: use wand at Orc", "Cy: read scroll at N5")
    assert sequence(events, "item") == [("Cy", 3), ("Ann", 8)]


@pytest.mark.rule("1e.spell.spoil", "1e.spell.time")
def test_with_group_a_spell_waits_for_its_side_and_the_caster_has_no_dexterity_bonus():
    fight = duel(mage("sleep", dex=16), orc(), options={"spell-timing": "with-group"})
    events = round_of(fight, 2, 5, "Cy: cast sleep at K5", "Orc: attack Cy", "roll Orc attack 1")
    assert sequence(events, "cast") == [("Cy", 8)]
    assert needs(events, "Orc") == 19 - 7
    assert modifiers(the(events, "attack"), "against")["1e.spell.spoil"] == -2


@pytest.mark.rule("1e.round.declare")
def test_initiative_is_fresh_each_round_and_undo_restores_a_duration():
    fight = duel(hero(conditions=["blessed 3 rounds"]), orc())
    assert blows(round_of(fight, 6, 1, *TRADE))[0][0] == "Ann"
    assert blows(round_of(fight, 1, 6, "all: same"))[0][0] == "Orc"
    fight.order("undo")
    assert "blessed: 2 rounds left" in fight.creature("Ann").sheet


def test_a_hidden_mover_leaves_no_trace_in_a_players_view():
    def seen(*lurkers):
        fight = duel(hero(), [orc(), *lurkers])
        round_of(fight, 5, 2, *TRADE, *(["Imp: move Z1"] if lurkers else []))
        return fight.view(seat=["Ann"]), fight.events(seat=["Ann"])

    assert seen(orc("Imp", "Z9", hidden=True)) == seen()


def test_removing_or_adding_a_creature_in_mid_round_repeats_nobodys_turn():
    fight = duel(hero(), [orc(), orc("Imp", "D4")])
    events = play(
        fight,
        "roll party initiative 5",
        "roll foes initiative 2",
        TRADE[0],
        "foes: attack Ann",
        "segment",
        "segment",
    )
    events += play(fight, "gm: remove Imp", "gm: add Orc at Z1", "next")
    assert blows(events) == [("Ann", 3), ("Orc", 8)]
