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
from tests.support import modifiers, of, play, refusal, the

rule = pytest.mark.rule
FAR_OFF = monster(at="AN14")


def column(number):
    return ("A" if number >= 26 else "") + chr(65 + number % 26)


def goes_exactly(squares, ann, verb="move", **keys):
    """From A1, eastward."""
    fight = duel(ann | {"at": "A1"}, FAR_OFF, **keys)
    assert refusal(fight, f"Ann: {verb} {column(squares + 1)}1").can_allow
    a_round(fight, f"Ann: {verb} {column(squares)}1")
    return fight.creature("Ann").at == f"{column(squares)}1"


@rule("2e.move.rate")
@pytest.mark.parametrize(
    ("race", "rate"), [("human", 12), ("elf", 12), ("dwarf", 6), ("gnome", 6), ("halfling", 6)]
)
def test_each_race_has_its_move_rate(race, rate):
    assert goes_exactly(rate, hero(race=race))


@rule("2e.move.rate")
def test_diagonals_cost_two_then_one():
    fight = duel(hero(at="A1", move=11), FAR_OFF)
    assert "12 squares" in refusal(fight, "Ann: move I9").message
    assert sum(move["cost"] for move in of(a_round(fight, "Ann: move H8"), "move")) == 11


@rule("2e.move.rate")
def test_the_option_that_adds_abilities_to_the_move_rate():
    assert goes_exactly(12 + 1 + 2, hero(str=17, dex=17), options={"ability-move": "on"})
    assert goes_exactly(12, hero(str=17, dex=17))


@rule("2e.move.half")
def test_a_long_move_spans_two_phases_and_a_half_move_rounds_up():
    events = a_round(duel(hero(at="A1", move=9), FAR_OFF), "Ann: move J1")
    assert [(move["phase"], move["to"]) for move in of(events, "move")] == [(2, "F1"), (3, "J1")]
    fight = duel(hero(at="A5", move=9), monster(at="G5"))
    assert actors(a_round(fight, "Ann: move F5, attack Orc")) == ["Ann"]


@rule("2e.action.full-move")
@pytest.mark.parametrize(("verb", "squares"), [("move", 12), ("run", 24), ("sprint", 36)])
def test_running_and_sprinting(verb, squares):
    assert goes_exactly(squares, hero(), verb)


@rule("2e.action.full-move")
@pytest.mark.parametrize(
    ("option", "farthest", "beyond"), [("move", "N5", "O5"), ("one-and-half", "T5", "U5")]
)
def test_how_far_a_charge_goes(option, farthest, beyond):
    near, far = (
        duel(hero(at="A5"), monster(at=at), options={"charge-distance": option})
        for at in (farthest, beyond)
    )
    assert modifiers(the(a_round(near, "Ann: charge Orc"), "attack")) == {"2e.hit.charge": 2}
    assert refusal(far, "Ann: charge Orc").rule == "2e.action.full-move"


@rule("2e.move.load")
@pytest.mark.parametrize(
    ("load", "human", "dwarf", "to_hit", "ac"),
    [
        ("light", 9, 4, 0, 0),
        ("moderate", 6, 3, -1, 0),
        ("heavy", 3, 2, -2, 1),
        ("severe", 1, 1, -4, 3),
    ],
)
def test_a_load(load, human, dwarf, to_hit, ac):
    assert goes_exactly(human, hero(load=load))
    assert goes_exactly(dwarf, hero(load=load, race="dwarf"))
    events = a_round(duel(hero(load=load)), "all: attack nearest")
    assert sum(modifiers(the(events, "attack", actor="Ann")).values()) == to_hit
    assert needed(the(events, "attack", actor="Orc")) == 19 - 5 - ac


@rule("2e.move.terrain")
@pytest.mark.parametrize(
    ("ground", "rate"),
    [
        *[(g, 8) for g in ("light brush", "ice", "knee-deep")],
        *[(g, 6) for g in ("rough", "difficult", "waist-deep")],
        ("thicket", 4),
        ("shoulder-deep", 4),
    ],
)
def test_the_worst_ground_crossed_cuts_the_whole_move(ground, rate):
    stripe = field(**{f"B{row}": "x" for row in range(1, 15)})
    assert goes_exactly(rate, hero(), map=stripe, legend={"x": ground})


def test_a_mover_goes_round_bad_ground_when_that_is_quicker():
    fight = duel(hero(at="A2"), FAR_OFF, map=field(C2="~"))
    events = a_round(fight, "Ann: move K2")
    assert fight.creature("Ann").at == "K2"
    assert "C2" not in [square for move in of(events, "move") for square in move["path"]]


CORRIDOR = "##########\n..........\n#####.####"


@rule("2e.move.blocked")
@pytest.mark.parametrize(
    ("side", "keys", "order", "ends"),
    [
        ("foes", {}, "wait", "C2"),
        ("foes", {"hp": "0/5"}, None, "E2"),
        ("party", {}, "wait", "E2"),
        ("party", {"weapons": ["long bow"]}, "attack Orc", "C2"),
    ],
)
def test_who_blocks_a_corridor(side, keys, order, ends):
    between = {side: [monster("Bo", at="D2", **keys)]}
    fight = duel(hero(at="A2"), monster(at="J2"), map=CORRIDOR, **between)
    a_round(fight, "Ann: move E2", *([f"Bo: {order}"] if order else []))
    assert fight.creature("Ann").at == ends


@rule("2e.move.blocked")
def test_a_threatened_ally_blocks():
    fight = duel(
        hero(at="C2"), monster(at="F3", facing="north"), party=[hero("Bo", at="F2")], map=CORRIDOR
    )
    a_round(fight, "Ann: move H2")
    assert fight.creature("Ann").at == "E2"


def test_a_hidden_enemy_stops_a_mover_without_being_named():
    fight = duel(hero(at="A5"), monster(at="T5"), foes=[monster("Spy", at="D5", hidden=True)])
    a_round(fight, "Ann: move F5")
    assert fight.creature("Ann").at == "C5"
    assert "Spy" not in str(fight.events(seat=["Ann"]))


@rule("2e.grid.space")
@pytest.mark.parametrize(("size", "span"), [("L", 1), ("H", 2), ("G", 3)])
def test_big_creatures_fill_more_squares(size, span):
    assert duel(orc=monster(size=size)).creature("Orc").span == span


@rule("2e.grid.facing", "2e.hit.flank", "2e.hit.rear", "2e.grid.geometry")
@pytest.mark.parametrize(
    ("facing", "bonus", "ac_lost"),
    [
        ("w", 0, 0),
        ("nw", 0, 0),
        ("sw", 0, 0),
        ("n", 1, 0),
        ("s", 1, 1),
        ("e", 2, 3),
        ("ne", 2, 3),
        ("se", 2, 3),
    ],
)
def test_the_side_that_a_blow_comes_from(facing, bonus, ac_lost):
    fight = duel(orc=monster(facing=facing, shield=True, dex=16))
    attack = the(a_round(fight, "Ann: attack Orc"), "attack")
    assert (sum(modifiers(attack).values()), needed(attack)) == (bonus, 20 - 5 - ac_lost)


@rule("2e.grid.facing")
def test_an_unthreatened_creature_turns_once_toward_those_who_come_up():
    fight = duel(hero(at="B5"), monster(facing="east"), party=[hero("Bo", at="J5")])
    events = a_round(fight, "Ann: move E5, attack Orc", "Bo: move G5, attack Orc")
    assert [modifiers(attack) for attack in of(events, "attack")] == [{}, {"2e.hit.rear": 2}]


@rule("2e.grid.reach", "2e.grid.geometry")
@pytest.mark.parametrize(
    ("keys", "reaches"),
    [
        ({"weapons": ["long sword"]}, [1]),
        ({"weapons": ["halberd"]}, [1, 2]),
        ({"weapons": ["pike"]}, [2, 3]),
        ({"weapons": ["heavy lance"]}, [2]),
        ({"weapons": ["long sword"], "size": "L"}, [1, 2]),
        ({"weapons": None, "attacks": [{"name": "bite", "damage": 1}], "size": "L"}, [1]),
    ],
)
def test_reach(keys, reaches):
    fights = {gap: duel(hero(**keys), monster(at=f"{column(4 + gap)}5")) for gap in (1, 2, 3, 4)}
    assert [
        gap for gap in fights if of(a_round(fights[gap], "Ann: attack Orc"), "attack")
    ] == reaches


@rule("2e.grid.reach")
def test_reach_does_not_pass_through_an_occupied_square():
    fight = duel(
        hero(weapons=["halberd"], at="A2"),
        monster(at="C2"),
        party=[hero("Bo", at="B2")],
        map=CORRIDOR,
    )
    assert not of(a_round(fight, "Ann: attack Orc"), "attack")


@rule("2e.aoo.trigger")
def test_leaving_a_threatened_square_provokes_a_whole_routine_first():
    routine = [{"name": "claw", "damage": "1d3", "count": 2}]
    events = a_round(duel(orc=monster(weapons=None, attacks=routine)), "Ann: move A5")
    assert [e["type"] for e in events if e["type"] in ("attack", "move")] == [
        "attack",
        "attack",
        "move",
    ]
    assert all(attack["opportunity"] for attack in of(events, "attack"))


@rule("2e.aoo.trigger")
def test_a_mover_who_is_cut_down_goes_no_farther():
    fight = duel(hero(hp=1), party=[hero("Bo", at="A1")])
    a_round(fight, "roll Orc attack 19", "Ann: move A5")
    assert fight.creature("Ann").at == "E5"


@rule("2e.aoo.trigger")
def test_turning_ones_back_provokes():
    fight = duel(foes=[monster("Rat", at="D5", facing="north")])
    assert actors(a_round(fight, "Ann: attack Rat")) == ["Orc", "Ann"]


@rule("2e.aoo.trigger")
def test_shooting_provokes_except_at_one_who_has_just_closed_and_casting_does_not():
    assert actors(a_round(duel(hero(weapons=["sling"])), "Ann: attack Orc")) == ["Orc", "Ann"]
    closing = duel(hero(weapons=["sling"]), monster(at="J5"))
    assert actors(a_round(closing, "Ann: attack Orc", "Orc: move F5")) == ["Ann"]
    assert not of(
        a_round(duel(wizard("magic missile")), "Ann: cast magic missile at Orc"), "attack"
    )


@rule("2e.aoo.limit")
@pytest.mark.parametrize(
    ("class_", "level", "most"),
    [("fighter", 4, 3), ("fighter", 5, 4), ("thief", 4, 1), ("thief", 5, 2)],
)
def test_how_many_attacks_of_opportunity(class_, level, most):
    slingers = monster(count=5, at=["F4", "F6", "G4", "G5", "G6"], weapons=["dart"])
    fight = duel(hero(class_=class_, level=level, weapons=["halberd"], hp=200), slingers)
    targets = [
        a["target"] for a in of(a_round(fight, "Orc: attack Ann"), "attack", opportunity=True)
    ]
    assert len(targets) == len(set(targets)) == most


def test_an_opportunity_may_be_let_go_or_asked_about():
    assert not of(a_round(duel(), "Orc: never opportunity attack", "Ann: move A5"), "attack")
    fight = duel(ask=True)
    a_round(fight, "Orc: ask opportunity-attack", "Ann: move A5")
    assert (fight.prompt.actors, fight.prompt.choices) == (("Orc",), ("yes", "no"))
    assert actors(play(fight, "y")) == ["Orc"]


@rule("2e.action.withdraw")
@pytest.mark.parametrize(("order", "ends"), [("withdraw F5", "F5"), ("withdraw", "D5")])
def test_withdrawing_provokes_nothing(order, ends):
    fight = duel(hero(at="J5"), monster(at="K5"))
    assert refusal(fight, "Ann: withdraw C5").can_allow
    assert refusal(fight, "Ann: withdraw M4").rule == "2e.action.withdraw"
    assert refusal(fight, "Ann: withdraw F5, attack Orc").rule == "2e.action.withdraw"
    assert not of(a_round(fight, f"Ann: {order}"), "attack")
    assert (fight.creature("Ann").at, fight.creature("Ann").facing) == (ends, "east")


@rule("2e.action.no-move")
def test_a_step_costs_no_time_and_is_all_that_a_caster_gets():
    fight = duel(wizard("sleep", at="D4"))
    assert refusal(fight, "Ann: move B4, cast sleep at Orc").rule == "2e.action.no-move"
    events = a_round(fight, "Ann: move E5, attack Orc")
    assert (phases(events, "move"), phases(events)) == ([2], [2])


@rule("2e.action.attack")
def test_an_attacker_who_has_not_moved_may_half_move_last():
    fight = duel(hero(weapons=["long bow"]), monster(at="T5"))
    assert refusal(fight, "Ann: move B5, attack Orc, move A5").rule == "2e.action.attack"
    assert refusal(fight, "Ann: attack Orc, move L5").can_allow
    assert phases(a_round(fight, "Ann: attack Orc, move K5"), "move", to="K5") == [6]


@rule("2e.action.cast-move")
def test_a_caster_may_half_move_after_all_but_the_slowest_spells():
    fight = duel(hero(class_="cleric", level=9, spells=["bless", "flame strike"]), monster(at="T5"))
    assert refusal(fight, "Ann: cast bless, move B5").rule == "2e.action.cast-move"
    assert phases(a_round(fight, "Ann: cast flame strike at Orc, move B5"), "move") == [6]


@rule("2e.action.exposed")
@pytest.mark.parametrize("order", ["run E12", "sprint E12", "charge Orc"])
def test_rushing_exposes(order):
    fight = duel(hero(dex=16), monster(at="O5", weapons=["light crossbow"]))
    events = a_round(fight, f"Ann: {order}", "Orc: attack Ann", dice=(10, 1))
    assert needed(of(events, "attack", actor="Orc")[0]) == 19 - 5 - 1 - 2
    assert refusal(fight, "Ann: run A1, attack Orc").rule == "2e.action.exposed"


@rule("2e.action.door", "2e.table.str")
@pytest.mark.parametrize(
    ("door", "strength", "die", "opens"),
    [
        ("stuck door", 16, 9, True),
        ("stuck door", 16, 10, False),
        ("stuck door", "18/00", 16, True),
        ("secret door", 3, 20, True),
    ],
)
def test_opening_a_door(door, strength, die, opens):
    fight = duel(
        hero(str=strength, at="C2"),
        monster(at="J2"),
        map=CORRIDOR.replace("....", "...x", 1),
        legend={"x": door},
    )
    a_round(fight, f"roll Ann check {die}", "Ann: open D2")
    view = fight.view()
    assert (view.legend[view.map[1][3]] == ("open door",)) == opens


@rule("2e.action.stand")
def test_the_prone_fight_badly_and_take_a_round_to_rise():
    fight = duel(hero(conditions=["prone"]))
    assert refusal(fight, "Ann: move A5").rule == "2e.action.stand"
    assert modifiers(the(a_round(fight, "Ann: attack Orc"), "attack")) == {"2e.action.stand": -4}
    attack = the(a_round(fight, "Ann: stand", "Orc: attack Ann"), "attack")
    assert (modifiers(attack), fight.creature("Ann").conditions) == ({"2e.hit.target-state": 4}, ())


def horseman(**horse):
    steed = monster(
        "Horse", **{"size": "L", "move": 18, "weapons": None, "at": "E5", "hp": 9, **horse}
    )
    return {
        "ann": hero(mount="Horse", at=None, weapons=["long sword", "short bow"]),
        "party": [steed],
    }


@rule("2e.hit.mounted", "2e.hit.stacking")
@pytest.mark.parametrize(
    ("size", "trained", "bonus"), [("M", True, 1), ("L", True, 0), ("L", False, -2)]
)
def test_fighting_from_the_saddle_and_against_a_rider(size, trained, bonus):
    fight = duel(orc=monster(size=size), map=field(E5="^"), **horseman(trained=trained))
    events = a_round(fight, "Ann: attack Orc", "Orc: attack Ann")
    assert sum(modifiers(the(events, "attack", actor="Ann")).values()) == bonus
    assert modifiers(the(events, "attack", actor="Orc")) == {"2e.hit.mounted": -1}


@rule("2e.hit.mount-missile", "2e.hit.mount-speed")
@pytest.mark.parametrize(("to", "penalty"), [("M5", -1), ("N5", -3), ("R5", -3), ("S5", -5)])
def test_shooting_from_a_moving_mount(to, penalty):
    fight = duel(orc=monster(at="Z5"), **horseman())
    events = a_round(fight, f"allow Ann: move {to}, shoot Orc")
    assert sum(modifiers(the(events, "attack")).values()) == penalty


@rule("2e.move.mounted")
def test_a_rider_is_thrown_when_the_mount_falls_and_can_mount_another():
    riding = horseman()
    riding["party"].append(monster("Mule", size="L", weapons=None, at="E6"))
    fight = duel(orc=FAR_OFF, **riding)
    assert "order the rider" in refusal(fight, "Horse: move A1").message
    play(fight, "gm: damage Horse 9")
    assert (fight.creature("Ann").riding, fight.creature("Ann").conditions) == ("", ("prone",))
    for order in ("stand", "mount Mule", "move K6", "dismount"):
        a_round(fight, f"Ann: {order}")
    assert fight.creature("Mule").at == "K6" != fight.creature("Ann").at
