import codecs
import csv
import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from roundkeeper import Fight
from tests.cli.kit import lines
from tests.simulation.kit import ANN, BO, brute, duel, written


def test_simulate_prints_the_promised_json(run):
    report = json.loads(run("simulate", "ford-2e", "-n", 8, "--seed", 5, "--jobs", 1, "--json"))

    assert (report["fights"], report["seed"], [*report["wins"]]) == (8, 5, ["party", "orcs"])
    assert sum(report["wins"].values()) + report["draws"] == 1
    assert report["mean_attacks"] > 0
    assert report["mean_rounds"] >= 1


def test_compare_prints_the_promised_json_or_a_verdict(run, tmp_path):
    command = ("compare", duel(tmp_path, "2e"), "--vary", "deaths-door", "-n", 5, "--seed", 1)

    variants = json.loads(run(*command, "--json"))["variants"]

    assert [(v["value"], [*v["wins"]]) for v in variants] == [
        ("on", ["west", "east"]),
        ("off", ["west", "east"]),
    ]
    assert "no clear difference" in run(*command)


def test_the_report_gives_a_command_that_replays_its_worst_fight(run, tmp_path):
    command = ("simulate", "ford-2e", "-n", 8, "--temperament", "orcs=focus fire", "--jobs", 1)
    command += ("--option", "critical-hits=on", "--seed", 2)
    text, worst = run(*command), json.loads(run(*command, "--json"))["worst"]
    again = [line for line in text.splitlines() if "--replay" in line][-1]

    events = lines(run(*shlex.split(again)[1:], "--json", "--save", tmp_path / "worst.fight"))

    assert "█" in text
    assert "Tactics assumed" in text
    assert [(e["winner"], e["round"]) for e in events if e["type"] == "won"] == [
        (worst["winner"], worst["rounds"])
    ]
    with Fight.open(tmp_path / "worst.fight") as fight:
        assert (fight.finished, fight.seed) == (True, worst["seed"])
        fight.order("undo")
        assert not fight.finished


def test_csv_has_a_row_for_each_fight_and_names_stay_text(run, tmp_path):
    sides = {"=1+1": [brute("2e", ANN, name="@[red]Ann")], "-east": [brute("2e", BO)]}
    command = ("simulate", written(tmp_path, "2e", sides, map="2x1"), "-n", 20, "--seed", 1)

    report = json.loads(run(*command, "--csv", tmp_path / "out.csv", "--json"))

    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [int(row["fight"]) for row in rows] == list(range(1, 21))
    assert sum(row["winner"] == "'=1+1" for row in rows) / 20 == report["wins"]["=1+1"]
    dealt = sum(int(row["'@[red]Ann dealt"]) for row in rows)
    assert dealt / 20 == report["creatures"][0]["damage_dealt"]
    assert run(*command, "--csv", "-") == (tmp_path / "out.csv").read_text()
    assert "@[red]Ann" in run(*command)


def test_a_csv_with_accented_names_is_marked_as_utf_8_for_excel(run, tmp_path):
    sides = {"west": [brute("2e", ANN, name="Zoë")], "east": [brute("2e", BO)]}
    run("simulate", written(tmp_path, "2e", sides), "-n", 1, "--csv", tmp_path / "out.csv")

    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"fight,")


def test_the_odds_are_the_last_thing_in_a_report(run, tmp_path):
    *_, west, east, _, _ = run("simulate", duel(tmp_path, "1e"), "-n", 5).splitlines()

    assert (west.split()[0], east.split()[0]) == ("west", "east")


def test_a_comparison_ends_with_its_verdicts_and_the_fairest_number(run, tmp_path):
    sides = {"west": [brute("2e", ANN)], "east": [brute("2e", BO, count=2)]}
    file = written(tmp_path, "2e", sides, map="4x4")

    text = run("compare", file, "--vary", "Bos=1,8,9", "-n", 20, "--seed", 1, "--jobs", 1)

    verdict, fairest = text.splitlines()[-2:]
    assert verdict == "With Bo.count 8 or 9: fewer wins, more deaths and more wipes for west."
    assert fairest.startswith("Nearest to an even fight: Bo.count 1,")


def test_csv_never_replaces_the_encounter(run, tmp_path):
    file = duel(tmp_path, "2e")
    before = file.read_text()

    assert "not a .csv file" in run("simulate", file, "--csv", file, status=2)
    assert file.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n 0", "the number of fights must be from 1"),
        ("-n 1000000000000", "the number of fights must be from 1"),
        ("--jobs 0", "the number of jobs must be from 1"),
        ("--seed 99999999999999999999", "a seed must be within"),
        ("--option fumbles=on", "choose from ability-move, charge-distance"),
        ("--option critical-hits=maybe", "choose from off or on"),
        ("--temperament orcs=berserk", "choose from focus fire, nearest, cautious or usual"),
        ("--temperament cautious", "must say whose"),
        ("--temperament dragons=cautious", "unknown side or creature 'dragons'"),
        ("--replay 3", "needs the --seed"),
        ("--replay 0 --seed 1", "a fight's number must be from 1"),
        ("--replay 1 --seed 1 --csv -", "give one of them"),
        ("--save x.fight", "say which with --replay"),
        ("--csv no/such/folder.csv", "it cannot be written"),
        ("--csv - --json", "cannot both be printed"),
        ("--scheduler=", "no Dask scheduler answers"),
    ],
)
def test_bad_input_is_named_in_one_line(run, arguments, message):
    (line,) = run("simulate", "ford-2e", *arguments.split(), status=2).splitlines()
    assert message in line


def test_a_fight_with_one_side_is_named(run, tmp_path):
    file = written(tmp_path, "2e", {"party": [brute("2e", ANN)]})
    assert "only one side, party, can fight" in run("simulate", file, status=2)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
def test_ctrl_c_prints_the_fights_so_far(run, tmp_path):
    file, rows = duel(tmp_path, "2e"), tmp_path / "rows.csv"
    os.mkfifo(rows)
    command = [sys.executable, "-m", "roundkeeper", "simulate", file, "--seed", "1", "--json"]
    with (
        subprocess.Popen(
            [*command, "-n", "10000000", "--jobs", "2", "--csv", rows],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process,
        rows.open() as written_so_far,
    ):
        written_so_far.readline(), written_so_far.readline()
        os.killpg(process.pid, signal.SIGINT)
        played = 1 + len(written_so_far.readlines())
        out, errors = process.communicate()

    assert errors == f"roundkeeper: stopped after {played:,} of 10,000,000 fights\n"
    whole = json.loads(run("simulate", file, "--seed", 1, "--json", "-n", played))
    assert json.loads(out) == whole | {"requested": 10_000_000}
