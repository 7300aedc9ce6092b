"""Where two rules meet, what is told of it, and what is kept from the players."""

import pytest

from tests.rules.adnd1e.scenes import blows, duel, hero, mage, needs, orc, round_of, sequence
from tests.support import of, play, refusal, scene, the

FAR = orc(at="AX12")


@pytest.mark.rule("1e.order.tick")
def test_an_undisturbed_move_is_one_event_however_many_move():
    fight = duel([hero(move=9), hero("Bo", "C7", move=6), hero("Di", "A1")], FAR)
    events = round_of(fight, 6, 1, "Ann: move U5", "Bo: move F7", "Di: wait", "Orc: attack Di")
    moves = [(e["actor"], e["to"], e["segment"], len(e["path"])) for e in of(events, "move")]
    assert moves == [("Bo", "F7", 3, 3), ("Ann", "U5", 9, 18)]


def test_what_a_hidden_creature_does_breaks_nobodys_move():
    def seen(*lurkers):
        fight = duel(hero(move=6), [FAR, *lurkers])
        round_of(fight, 5, 2, "Ann: move O5", *(["Imp: drink potion"] if lurkers else []))
        return fight.events(seat=["Ann"])

    assert seen(orc("Imp", "Z9", hidden=True, items=["potion of healing"])) == seen()


@pytest.mark.rule("1e.grid.pace", "1e.table.spells")
def test_haste_speeds_only_the_ticks_that_follow_it():
    fight = duel([hero(move=6), mage("haste", at="C6")], FAR)
    round_of(fight, 6, 1, "Ann: move AA5", "Cy: cast haste at Ann")
    # Two squares at speed 60, then three a segment.
    assert fight.view().timeline.rows["Ann"][1:5] == ("D5", "E5", "H5", "K5")


@pytest.mark.rule("1e.melee.extra", "1e.melee.range")
def test_an_extra_blow_needs_reach_like_any_other():
    party = [hero(at="A1", weapons=["dagger"]), hero("Bo", "B1")]
    fight = duel(party, orc(at="C1", weapons=["pike"]), map="....")
    assert not of(
        round_of(fight, 3, 3, "Ann: attack Orc", "Orc: attack Ann"), "attack", actor="Ann"
    )


@pytest.mark.rule("1e.act.complex", "1e.move.undeclared")
def test_an_activity_that_takes_the_major_action_leaves_no_undeclared_move():
    fight = duel(hero(), FAR)
    assert refusal(fight, "Ann: wait, search pack, move Z5").rule == "1e.act.complex"
    assert refusal(fight, "Ann: wait, pick up rope, move Z5").rule == "1e.move.speed"


@pytest.mark.rule("1e.potion.oil", "1e.state.immobile")
def test_one_who_is_charged_while_oiling_is_immobile():
    fight = duel(hero(items=["oil of warding"]), orc(at="K5"))
    events = round_of(fight, 6, 1, "Ann: apply oil of warding", "Orc: charge Ann")
    assert needs(events, "Orc") == 19 - 5 - 2 - 4


@pytest.mark.rule("1e.spell.race")
def test_a_routine_races_a_caster_who_is_named_second():
    claws = [{"name": "claw", "damage": "1", "count": 2}]
    fight = duel(hero(weapons=[], attacks=claws), [orc(), orc("Imp", "D4", spells=["sleep"])])
    events = round_of(fight, 5, 2, "Ann: attack Orc, Imp", "Imp: cast sleep at K5")
    assert blows(events) == [("Ann", 1), ("Ann", 1)]


@pytest.mark.rule("1e.move.special")
@pytest.mark.parametrize(("walk", "at"), [(3, "J1"), (0, "G1")])
def test_a_swimmer_does_not_keep_its_speed_on_land(walk, at):
    swimmer = hero(at="A1", move=walk, swim=6)
    drawn = f"{'w' * 7}{'.' * 13}\n{'#' * 20}\n{'.' * 20}"
    fight = duel(swimmer, orc(at="A3"), map=drawn, legend={"w": "water"})
    if not walk:
        assert refusal(fight, "Ann: swim T1").rule == "1e.move.stop"
    round_of(fight, 6, 1, f"Ann: swim {'T1' if walk else at}")
    assert fight.creature("Ann").at == at


@pytest.mark.rule("1e.act.feign-effect")
def test_one_who_plays_dead_is_left_alone_until_it_acts():
    fight = duel([hero(), hero("Bo", "C4")], orc())
    round_of(fight, 6, 1, "Ann: feign")
    assert "feign" not in str(fight.events(seat=["Orc"]))
    events = round_of(fight, 6, 1, "Orc: attack Ann, Bo", "Ann: stand")
    assert the(events, "attack")["target"] == "Bo"


@pytest.mark.rule("1e.init.sides")
def test_the_rule_of_an_initiative_roll_gives_no_hidden_side_away():
    sides = {"party": [hero()], "foes": [orc()], "lurkers": [orc("Imp", "A1", hidden=True)]}
    fight = scene("1e", sides, map="9x9")
    play(fight, "next")
    assert {e["rule"] for e in of(fight.events(seat=["Ann"]), "initiative")} == {"1e.init.slots"}


def test_aiming_at_a_square_does_not_tell_who_hides_there():
    def order(at):
        fight = duel(mage("hold person"), [FAR, orc("Imp", at, hidden=True)])
        fight.order("Cy: cast hold person at H5", seat=["Cy"])
        return fight.creature("Cy", seat=["Cy"]).order

    assert order("H5") == order("Z9")


@pytest.mark.rule("1e.morale.result")
def test_a_retreat_goes_away_from_the_foe():
    fight = duel(hero(at="A1"), orc(at="K3", conditions=["retreating"]))
    assert the(round_of(fight, 6, 1), "move")["to"][0] >= "K"


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("cast magic missile at g1", "cast magic missile at Gnoll 1"),
        ("cast sleep at g1", "cast sleep at G1"),
        ("cast sleep N3", "cast sleep at N3"),
        ("cast magic missile Gnoll 2", "cast magic missile at Gnoll 2"),
        ("set spear against charge", "set spear"),
        ("set against Gnoll 2", "set spear"),
        ("drink", "drink potion of healing"),
        ("give Bo potion", "give potion of healing to Bo"),
        ("flee to A1", "move to A1"),
        ("shoot bow at Gnoll 2", "draw long bow, shoot Gnoll 2 with long bow"),
        ("throw spear at Gnoll 1", "throw spear at Gnoll 1"),
        ("switch to bow", "draw long bow"),
        ("turn the undead", "turn undead"),
    ],
)
def test_orders_as_people_type_them(typed, understood):
    keys = {"cls": "cleric", "weapons": ["spear", "long bow"], "items": ["potion of healing"]}
    party = [mage("magic missile", "sleep", **keys), hero("Bo", "B5")]
    fight = duel(party, orc("Gnoll", ["H5", "H6"], count=2))
    play(fight, f"Cy: {typed}")
    assert fight.creature("Cy").order.partition(" (")[0] == understood


def test_the_gm_is_told_when_an_activity_displaces_a_major_action():
    events = play(duel(hero(), orc()), "Ann: attack Orc", "Ann: drop torch")
    assert "will no longer attack Orc" in events[-2]["text"]


def test_a_dropped_shield_shows_on_the_sheet():
    fight = duel(hero(ac=4, shield=True), orc())
    events = round_of(fight, 6, 1, "Ann: drop shield", "Orc: attack Ann")
    assert (fight.creature("Ann").sheet[0][:5], needs(events, "Orc")) == ("AC 5 ", 19 - 5)


def test_a_potion_that_loses_its_race_is_said_to_be_kept():
    fight = duel(hero(items=["potion of healing"]), orc(at="K5", spells=["hold person"]))
    lines = ("Ann: drink", "Orc: cast hold person at Ann", "roll Ann effect 1", "roll Ann save 1")
    assert "keeps it" in the(round_of(fight, 6, 1, *lines), "lost")["text"]


def test_tactics_hold_their_fire_once_the_target_is_in_melee():
    fight = duel([hero(weapons=["long bow"]), hero("Bo", "K5")], orc(at="P5"))
    events = round_of(fight, 1, 6, "Ann: fight", "Orc: close Bo")
    assert sequence(events, "attack") == []


def test_tactics_leave_those_who_run_and_bring_a_caster_into_range():
    foes = [orc(at="K5", conditions=["turned"]), orc("Imp", "AX5")]
    fight = duel([hero(weapons=["heavy crossbow"]), mage("sleep", at="A1")], foes)
    play(fight, "party: fight")
    assert fight.creature("Ann").order.startswith("shoot Imp")
    assert fight.creature("Cy").order.startswith("move toward Imp")


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("thac0", "Cleric 1: 20; 4: 18; 7: 16; 10: 14; 13: 12; 16: 10; 19: 9."),
        ("saves", "11: 11/7/9/11/8; 16: 10/5/7/9/6. Thief"),
        ("str", "18/91: 2/5; 18/00: 3/6"),
        ("dex", "17: 2/-3; 18: 3/-4"),
        ("turning", "Ghoul 16/13/10/4/T/T/D/D/D/X/X."),
        ("weapons", "Halberd: 1d10/2d6, speed 9, 5 ft long, can be set."),
        ("weapons", "Heavy crossbow: 1d4+1/1d6+1, 1/2 a round, range 80/160/240 ft."),
        ("spells", "Fireball: 3, 100+10L, radius 20"),
        ("xp", "4: 60/4; 5: 90/5"),
    ],
)
def test_a_table_prints_its_numbers(table, row):
    assert row in duel(hero(), orc()).order(f"why 1e.table.{table}").text
