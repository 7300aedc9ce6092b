import pytest

from roundkeeper import InputError
from roundkeeper.content.bestiary import keep, monster_named, search
from roundkeeper.content.home import home
from roundkeeper.content.importing.formats import read_import
from roundkeeper.content.importing.vetting import Vetter
from roundkeeper.rules import ruleset as game
from tests.content.importing.helpers import HERO
from tests.support import of, play, scene

EDITIONS = ("1e", "2e")
NEWT = "3 Bog Newts: AC 6; HD 2; hp 9, 8, 7; THAC0 19; #AT 1; D 1-4; ML 11"


def face(ruleset, monster, hero=None, **keys):
    sides = {
        "party": [HERO[ruleset] | {"at": "B2"} | (hero or {})],
        "foes": [{"monster": monster, "name": "It", "at": "C2"} | keys],
    }
    return scene(ruleset, sides)


@pytest.mark.parametrize("ruleset", ["1e", "2e", "4e"])
def test_every_monster_can_fight(ruleset):
    monsters = search("", ruleset)
    assert len(monsters) >= (30 if ruleset == "4e" else 80)
    for monster in monsters:
        hero = HERO[ruleset] | {"hp": 900, "at": "B2", "tactics": False}
        sides = {"party": [hero], "foes": [{"monster": monster.name, "at": "C2", "tactics": True}]}
        fight = scene(ruleset, sides, map="8x6")
        events = play(fight, *["next"] * (4 if ruleset == "4e" else 2))
        acts = of(events, "attack", actor=monster.name) + of(events, "breath", actor=monster.name)
        assert acts or of(events, "damage", target="Hero"), monster.name


def test_the_4e_monsters_span_the_roles_and_levels_and_need_no_help():
    monsters = [each.entry for each in search("", "4e")]
    assert {int(each["level"]) for each in monsters} == set(range(1, 11))
    assert len({each["role"] for each in monsters}) == 6
    for entry in monsters:
        for power in Vetter(game("4e")).make(entry).powers:
            assert not power.unread, (entry["name"], power.unread)
            over_level = 5 if power.defense == "ac" else 3
            assert not power.defense or power.bonus == int(entry["level"]) + over_level


@pytest.mark.parametrize("ruleset", EDITIONS)
@pytest.mark.parametrize(("monster", "plight"), [("giant snake", "dead"), ("lich", "held")])
@pytest.mark.parametrize("save", [1, 20])
def test_poison_and_paralysis_fall_on_a_failed_save(ruleset, monster, plight, save):
    fight = face(ruleset, monster)
    play(fight, "roll It attack 19", f"roll Hero save {save}", "It: attack Hero", "next")
    assert (plight in fight.creature("Hero").conditions) == (save == 1)


@pytest.mark.parametrize("ruleset", EDITIONS)
def test_a_troll_regains_three_hit_points_a_round(ruleset):
    fight = face(ruleset, "troll", hp="10/30")
    play(fight, "next")
    assert fight.creature("It").hp == 13


@pytest.mark.parametrize("ruleset", EDITIONS)
@pytest.mark.parametrize(("save", "left"), [(1, 40), (20, 55)])
def test_a_save_halves_a_dragons_breath(ruleset, save, left):
    fight = face(ruleset, "white dragon", at="F2")
    play(fight, f"roll Hero save {save}", "It: breathe at B2", "next")
    assert fight.creature("Hero").hp == left


@pytest.mark.parametrize("ruleset", EDITIONS)
@pytest.mark.parametrize("weapon", ["mace", "mace +1"])
def test_only_a_magic_weapon_harms_a_gargoyle(ruleset, weapon):
    fight = face(ruleset, "gargoyle", {"weapons": [weapon], "level": 5}, hp=30)
    play(fight, "roll Hero attack 19", "Hero: attack It", "next")
    assert (fight.creature("It").hp < 30) == ("+1" in weapon)


@pytest.mark.parametrize("name", ["GIANT RAT", "rat, giant", "giant-rats"])
def test_a_monster_is_found_as_people_write_it(name):
    assert monster_named(name, "2e")["name"] == "Giant Rat"


def test_a_part_of_a_name_is_never_taken_for_a_monster():
    with pytest.raises(InputError, match="did you mean Large Spider, Huge Spider or Giant Spider"):
        monster_named("spider", "2e")


def test_search_takes_names_attacks_and_figures():
    assert [each.name for each in search("troll", "2e")] == ["Troll", "Ice Troll"]
    assert [each.name for each in search("paraly hd 2", "1e")] == ["Ghoul"]
    assert [each.name for each in search("level 1 artillery")] == ["Goblin Archer"]


def test_a_kept_import_serves_later_fights_in_either_edition():
    assert keep(read_import(NEWT).creatures, "2e") == (["Bog Newt"], [])
    (found,) = search("newt", "2e")
    assert (found.own, found.entry["morale"], "count" in found.entry) == (True, "11", False)
    assert "morale" not in monster_named("bog newt", "1e")
    for ruleset in EDITIONS:
        fight = scene(ruleset, {"foes": [{"monster": "bog newt", "count": 5}]})
        assert len(fight.view().creatures) == 5


def test_the_gms_own_comes_first_and_is_never_replaced_unasked():
    keep([{"name": "Goblin", "ac": 1}], "2e")
    assert keep([{"name": "goblin", "ac": 2}], "2e")[0] == []
    assert monster_named("goblin", "2e")["ac"] == "1"
    keep([{"name": "goblin", "ac": 2}], "2e", replace=True)
    assert monster_named("goblin", "2e")["ac"] == "2"


def test_a_name_cannot_lead_out_of_the_bestiary_folder():
    keep([{"name": "../../Imp", "hd": 9}], "2e")
    assert monster_named("imp", "2e")["hd"] == "9"


def test_your_own_file_may_spell_its_keys_in_any_case():
    folder = home() / "bestiary" / "2e"
    folder.mkdir(parents=True)
    claw = "{Name: claw, Damage: 1d4}"
    (folder / "mudkin.yaml").write_text(f"Name: Mudkin\nHD: 2\nAttacks: [{claw}, {claw}]\n")
    assert [each.summary for each in search("mudkin", "2e")] == ["HD 2, claw 1d4 x2"]


def test_a_monster_is_never_kept_under_a_name_that_windows_reserves():
    keep([{"name": "Nul", "hd": 9}], "2e")
    assert [path.name for path in (home() / "bestiary" / "2e").iterdir()] == ["nul_.yaml"]
    assert monster_named("nul", "2e")["hd"] == "9"
