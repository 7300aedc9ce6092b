"""The table as a GM sees it in a window of 80 by 24."""

import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from roundkeeper import Fight
from roundkeeper.cli.log import in_runs
from roundkeeper.cli.terminal import Orders, sit_down
from tests.rules.adnd2e.kit import duel, hero, monster
from tests.support import scene


@pytest.fixture
def sit(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")

    def sit(fight, *typed, resumed=False):
        """All that is shown, with its lines unwrapped."""
        if fight.path is None:
            fight.save(tmp_path / "evening.fight")
        with create_pipe_input() as keys, create_app_session(keys, DummyOutput()), fight:
            keys.send_text("\n".join([*typed, "quit"]) + "\n")
            sit_down(fight, resumed=resumed)
        shown = capsys.readouterr().out
        assert all(len(line) <= 80 for line in shown.splitlines() if "roundkeeper play" not in line)
        return " ".join(shown.split())

    return sit


def goblins(**keys):
    return duel(orc=monster("Goblin", count=12, at="M5", hp=5), ask=True, **keys)


def test_it_asks_for_dice_overrules_and_shows_names_as_text(sit):
    shown = sit(
        duel(hero("[red]Ann"), ask=True),
        *("real party", "Orc: move Z5", "allow", "party: attack Orc", "next", "5", "hit for 7"),
        *("show", "real party off", "finish"),
    )

    for text in ("Type `allow`", "party: roll 1d10 for initiative", "[red]Ann hits Orc"):
        assert text in shown
    assert re.search(r"Ann E5 .+The fight is over.+`party FILE.yaml`.+evening.fight", shown)


def test_tab_completes_orders_and_the_terminals_own_words():
    def finished(typed):
        return [each.text for each in Orders(duel()).get_completions(Document(typed), None)]

    assert finished("Ann: attack O") == ["Ann: attack Orc "]
    assert finished("fin") == ["finish "]


def test_what_a_group_is_told_or_suffers_takes_one_line(sit):
    shown = sit(goblins(), "Goblin: parry", "gm: condition Goblin 2-5 prone")

    assert shown.count("parry") == 1
    assert "Goblin 1-12: parry" in shown
    assert "Each of Goblin 2-5 is prone" in shown


def test_only_neighbouring_numbers_make_a_run():
    names = ["Orc 1", "Orc 2", "Orc 4", "Imp 5", "Ann", "Orc 9", "Orc 10"]
    assert in_runs(names) == ["Orc 1-2", "Orc 4", "Imp 5", "Ann", "Orc 9-10"]


def test_undo_says_what_it_took_back(sit):
    assert "Taken back: Orc takes 7" in sit(duel(), "gm: damage Orc 7", "undo")


def test_a_pasted_block_is_obeyed_up_to_a_refusal_or_quit(sit):
    paste = "\x1b[200~{}\x1b[201~".format
    fight = duel()

    sit(fight, paste("gm: damage Orc 1\nOrc: fly\ngm: damage Orc 2"), paste("dice 1d6\nquit\nnext"))

    assert (fight.creature("Orc").hp, fight.round) == (59, 1)


def test_go_first_and_go_last_are_called_so_and_stepping_shows_the_timeline(sit):
    fight = scene("1e", {"party": [hero(level=13)], "foes": [monster(hp=200)]}, map="20x30")

    shown = sit(fight, "Ann: attack Orc", "segment", "next")

    assert re.search(r"Round 1 first 1 2 .+ Go First .+ Go Last", shown)
    assert not re.search(r"Segment (0|11)\b", shown)


def test_a_large_map_is_cut_to_the_creatures_and_names_any_left_out(sit):
    fight = duel(hero(at="C40"), monster(at="CA80"), party=[hero("Bo", at="C42")], map="90x90")

    shown = sit(fight, "map CA80")

    assert "Not shown: Or at CA80. Try `map CA80`" in shown
    assert re.search(r" 80 [. ]+Or←", shown)


def test_the_map_grows_to_hold_everyone_if_it_can(sit):
    shown = sit(duel(hero(at="C40"), monster(at="C55"), map="90x90"))

    assert re.search(r"An→.+Or←", shown)


def test_a_board_that_is_unchanged_and_in_sight_is_not_drawn_again(sit):
    fight = duel(hero(at="A1"), monster(at="B1"), map="3x1")

    assert sit(fight, "gm: note a", "undo").count("An→") == 1


def test_a_later_wave_takes_one_line_and_is_offered_when_the_fight_ends(sit):
    fight = duel(foes=[monster("Imp", count=9, wave="late", at="P5")])

    shown = sit(fight, "show", "gm: kill Orc")

    assert "Waiting for `gm: enter late`: Imp 1-9" in shown
    assert "`gm: enter late` brings on a wave" in shown


def test_finish_stops_when_the_sides_cannot_reach_each_other(sit):
    fight = duel(hero(at="A1"), monster(at="C1"), map=".#.")

    assert "can the sides reach each other?" in sit(fight, "finish")
    assert fight.round == 5


def test_the_odds_from_here_change_nothing(sit):
    fight = duel(orc=monster(hp=1))

    shown = sit(fight, "simulate 4", "simulate 0", "help", "save")

    assert "party 100.0%" in shown
    assert "the number of fights must be from 1" in shown
    assert "simulate [NUMBER]" in shown
    assert (fight.round, fight.creature("Orc").hp) == (1, 1)


def test_a_resumed_fight_opens_at_the_same_die_with_a_recap(sit, tmp_path):
    notes = [f"gm: note line {number}" for number in range(1, 21)]
    sit(duel(ask=True), *notes, "real party", "next")

    shown = sit(Fight.open(tmp_path / "evening.fight", ask=True), resumed=True)

    assert re.search(r"^Where the fight stopped.+ 20 line 20.+party: roll 1d10", shown)
    assert "line 5" not in shown
