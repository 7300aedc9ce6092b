import json

import pytest

from roundkeeper import Fight, Refused
from roundkeeper.grid.squares import square_name
from roundkeeper.web.hosted import HostedFight
from tests.support import of, play, refusal, the
from tests.web.scenes import RULESETS, hero, monster, skirmish


def begun(keys):
    fight = HostedFight.from_text(json.dumps(keys), seed=1)
    play(fight, "begin")
    return fight


def preview(fight, line, seat=None):
    return fight.preview([line.partition(":")[0]], [line], seat)


@pytest.mark.parametrize(("ruleset", "chance"), [("1e", 35), ("2e", 35), ("4e", 60)])
def test_an_attacks_chance_is_the_share_of_faces_that_really_hit(ruleset, chance):
    """A level 1 fighter needs 14 against AC 6; +5 against AC 14 needs 9."""
    fight = begun(skirmish(ruleset))
    (strike,) = preview(fight, "Ann: attack Orc").strikes

    hits = 0
    for face in range(1, 21):
        twin = begun(skirmish(ruleset))
        events = play(twin, f"roll Ann attack {face}", "Ann: attack Orc", "next")
        hits += of(events, "attack", actor="Ann")[0]["hit"]
    assert (strike.target, strike.chance, hits * 5) == ("Orc", chance, chance)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_preview_changes_nothing_and_foretells_no_die(ruleset):
    seen = []
    for seed in (1, 2):
        fight = HostedFight.from_text(json.dumps(skirmish(ruleset)), seed=seed)
        play(fight, "begin", "roll Ann attack 20")
        before = fight.events(), fight.view(), fight.revision
        seen.append(preview(fight, "Ann: attack Orc"))
        assert (fight.events(), fight.view(), fight.revision) == before
    assert seen[0] == seen[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_is_shown_the_modifiers_but_not_the_chance(ruleset):
    fight = begun(skirmish(ruleset))
    play(fight, "gm: modifier Ann attack +2 from the table top")
    (strike,) = preview(fight, "Ann: attack Orc", ["Ann"]).strikes
    assert "+2 from the table top" in strike.modifiers
    assert (strike.chance, strike.against) == (None, ())


@pytest.mark.parametrize(
    ("ruleset", "leaves", "slips"),
    [
        ("1e", "flee", "withdraw A2"),
        ("2e", "move B8", "withdraw A2"),
        ("4e", "move B6", "shift A2"),
    ],
)
def test_a_path_shows_whom_it_provokes(ruleset, leaves, slips):
    fight = begun(skirmish(ruleset))
    assert preview(fight, f"Ann: {leaves}").provokes == (("Ann", "Orc"),)
    careful = preview(fight, f"Ann: {slips}")
    assert (careful.paths, careful.provokes) == ({"Ann": ("A2",)}, ())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_shaded_squares_are_those_that_an_order_really_reaches(ruleset):
    ground = ["....#.......", "..~.#.......", "..~~#.......", "..~~........"]
    slow = {"speed": 4} if ruleset == "4e" else {"move": 3}
    keys = skirmish(
        ruleset, [hero(ruleset, "Ann", "A1", **slow)], [monster(ruleset, "Orc", "L4")],
        map="\n".join(ground),
    )  # fmt: skip
    fight = begun(keys)
    bands = fight.offers(["Ann"], None).bands
    shaded = {square for band in bands for square in band.squares}

    def reached(square, verbs):
        paths = (preview(fight, f"Ann: {verb} {square}").paths.get("Ann", [""]) for verb in verbs)
        return square in [path[-1] for path in paths]

    everywhere = [square_name((x, y)) for x in range(12) for y in range(4)]
    assert shaded == {s for s in everywhere if reached(s, {band.verb for band in bands})}
    assert {"B1", "A4"} <= shaded
    assert not {"E1", "K1"} & shaded


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_area_shows_whom_it_catches_but_no_hidden_creature(ruleset):
    burst = {"name": "Fireball", "range": "area burst 1 within 10", "attack": "+5 vs Reflex"}
    if ruleset == "4e":
        keys, verb = {"powers": [burst | {"hit": "1d6 fire damage"}]}, "use"
    else:
        keys, verb = {"class": "wizard", "level": 5, "spells": ["fireball"], "weapons": []}, "cast"
    foes = [
        monster(ruleset, "Orc", "J5"),
        monster(ruleset, "Lurker", "J6", hidden=True),
        monster(ruleset, "Far", "P12"),
    ]
    fight = begun(skirmish(ruleset, [hero(ruleset, "Osk", "B2", **keys)], foes))
    line = f"Osk: {verb} fireball at J5"
    assert set(preview(fight, line).caught) == {"Orc", "Lurker"}
    assert preview(fight, line, ["Osk"]).caught == ("Orc",)
    assert {"J5", "I4", "K6"} <= set(preview(fight, line).area)
    assert "C3" not in preview(fight, line).area


@pytest.mark.parametrize("example", ["crypt-1e", "ford-2e", "bridge-4e"])
def test_every_shortcut_of_every_example_creature_is_an_order_that_can_be_read(example):
    fight = HostedFight.open(example, seed=1)
    play(fight, "begin")
    tokens = [token for token in fight.view().creatures if token.present]
    for token in {token.group: token for token in tokens}.values():
        foe = next(each for each in tokens if each.side != token.side)
        for shortcut in [*fight.offers([token.name], None).shortcuts, *fight.previews.for_a_group]:
            for order in shortcut.orders:
                aim = foe.at if shortcut.aim == "square" else foe.name
                seen = preview(fight, f"{token.name}: {order.replace('{}', aim)}")
                assert not seen.refusal.startswith(("Unknown", "Write it as")), seen


def test_a_player_cannot_preview_for_another():
    fight = begun(skirmish("2e"))
    for name in ("Orc", "Nobody"):
        with pytest.raises(Refused, match="not one of your creatures"):
            preview(fight, f"{name}: wait", ["Ann"])
    assert "play only Ann" in fight.preview(["Ann"], ["Orc: wait"], ["Ann"]).refusal


@pytest.mark.rule("table.covered")
def test_covered_squares_hide_their_ground_and_whoever_stands_there():
    keys = skirmish("2e", foes=[monster("2e", "Orc", "F2")], map=".....#\n......\n.....~")
    fight = Fight.from_text(json.dumps(keys | {"covered": ["E1-F3"]}))
    seen = fight.view(seat=["Ann"])
    assert (seen.map, [token.name for token in seen.creatures]) == (("....  ",) * 3, ["Ann"])
    assert "Orc" not in refusal(fight, "Ann: attack Ork", seat=["Ann"]).message

    play(fight, "Orc: move D2", "next")
    assert the(fight.events(seat=["Ann"]), "revealed")["text"] == "Orc comes into view"
    play(fight, "gm: cover all", "gm: add Orc at F2")
    assert [token.name for token in fight.view(seat=["Ann"]).creatures] == ["Ann"]
    assert "Orc 2" not in json.dumps(fight.events(seat=["Ann"]))


@pytest.mark.rule("table.covered")
def test_an_attack_from_covered_squares_uncovers_only_the_attacker():
    foes = [
        monster("2e", "Orc", "F2", weapons=["short bow"]),
        monster("2e", "Spy", "F3", hidden=True),
    ]
    fight = Fight.from_text(json.dumps(skirmish("2e", foes=foes, map="6x3")))
    play(fight, "gm: cover E1-F3", "Orc: shoot Ann", "next")
    assert fight.view(seat=["Ann"]).map == ("....  ", ".... .", "....  ")
    play(fight, "gm: uncover all")
    assert [token.name for token in fight.view(seat=["Ann"]).creatures] == ["Ann", "Orc"]
    assert "off the map" in refusal(fight, "gm: cover A1-Z9").message


def test_a_click_that_is_refused_offers_the_gm_the_way_that_would_land_a_blow():
    fight = begun(skirmish("2e", foes=[monster("2e", "Ogre", "G2", conditions=["retreating"])]))
    lines = [f"Ogre: {way.replace('{}', 'Ann')}" for way in fight.previews.on_an_enemy]
    seen = fight.preview(["Ogre"], lines, None)
    assert (seen.line, seen.can_allow) == ("Ogre: close Ann, attack Ann", True)
