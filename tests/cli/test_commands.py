import io
import json
import os
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from roundkeeper import Fight
from roundkeeper.cli.main import main
from roundkeeper.cli.terminal import sit_down
from roundkeeper.saves.shelf import new_save_path
from tests.adnd2e.kit import duel, hero
from tests.support import of, the


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, typed="", status=0):
        monkeypatch.setattr(sys, "argv", ["roundkeeper", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_piped_orders_print_one_event_a_line_and_then_the_state(run):
    script = [
        "\ufeff# The first round",
        "",
        "roll Brenna attack 19 1",
        "roll Brenna damage 6",
        "Brenna: attack Orc 2",
        "Brenna: fly",
        "x" * 9000,
        "next",
        "gm: damage Osk 3",
        "undo",
        "Osk: parry",
    ]
    events = lines(run("play", "ford-2e", "--seed", 1, "--json", typed="\r\n".join(script)))
    assert all({"type", "round", "rule"} <= set(event) for event in events)
    assert len(of(events, "refused")) == 2
    assert the(events, "attack", hit=True)["phase"] in (2, 3, 4)
    assert the(events, "undo")["events"] == 1
    state = events[-1]
    assert (state["type"], state["round"], state["winner"]) == ("state", 2, None)
    by_name = {creature["name"]: creature for creature in state["creatures"]}
    assert (by_name["Orc 2"]["conditions"], by_name["Osk"]["hp"], by_name["Osk"]["at"]) == (
        ["dead"],
        9,
        "C4",
    )


def test_auto_plays_to_the_end_and_the_seed_repeats_it(run):
    first, again = (
        run("play", "ford-2e", "--auto", "--seed", 4, "--json", typed="undo") for _ in range(2)
    )
    assert first == again
    assert lines(first)[-1]["winner"] in ("party", "orcs")
    assert "The fight is over" in run(
        "PLAY", "Ford-2e", "--auto", "--seed", 4, "--option", "critical-hits=on"
    )


def test_a_save_is_listed_and_resumed_by_name_or_as_the_latest(run):
    run("play", "ford-2e", "--save", new_save_path("The ford"), typed="gm: damage Osk 3\nnext")
    assert "the-ford-1  Orcs at the ford (2e), round 2" in run("saves")
    assert lines(run("play", "the-ford-1", "--json", typed="next"))[-1]["round"] == 3
    assert lines(run("play", "--json", typed="undo\nundo"))[-1]["round"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "nowhere.yaml"], "nowhere.yaml: there is no such file"),
        (["play", "frod-2e"], "did you mean 'ford-2e'"),
        (["play"], "no fight to resume"),
        (["play", "ford-2e", "--option", "critical-hits"], "needs a value"),
        (["play", "ford-2e", "--option", "critical-hits=maybe"], "off or on"),
        (["rules", "3e"], "unknown ruleset"),
        (["rules", "2e", "2e.hit.raer"], "did you mean '2e.hit.rear'"),
        (["examples", "frod"], "unknown example"),
    ],
)
def test_bad_input_gets_one_message_and_status_two(run, arguments, cause):
    message = run(*arguments, status=2)
    assert cause in message
    assert message.count("\n") == 1


def test_rules_marks_our_rulings(run):
    rules = {rule["id"]: rule["ruling"] for rule in json.loads(run("rules", "2e", "--json"))}
    assert (rules["2e.phase.formula"], rules["2e.hit.rear"]) == (True, False)
    assert run("rules", "2e", "hit.rear") == "2e.hit.rear: From the rear: +2.\n"


def test_every_listed_example_prints_as_a_file_that_opens(run):
    names = [line.split()[0] for line in run("examples").splitlines()]
    assert {"ford-2e", "causeway-2e"} <= set(names)
    for name in names:
        assert (
            Fight.from_text(run("examples", name), seed=1).view() == Fight.open(name, seed=1).view()
        )


def test_help_does_not_load_the_engine():
    script = "import sys, roundkeeper.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, env=os.environ
    ).stdout
    assert not {"roundkeeper.engine", "prompt_toolkit", "fastapi", "ruamel.yaml"} & set(
        loaded.split()
    )


def test_the_table_completes_asks_overrules_and_shows_names_as_text(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "140")
    fight = duel(hero("[red]Ann"), ask=True)
    fight.save(tmp_path / "evening.fight")
    typed = [
        "real party",
        "Orc: move Z5",
        "allow",
        "party: attack Orc",
        "next",
        "5",
        "hit for 7",
        "show",
        "help",
        "real party off",
        "finish",
        "quit",
    ]
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()), fight:
        keys.send_text("\n".join(typed) + "\n")
        sit_down(fight, resumed=False)
    shown = capsys.readouterr().out
    for text in (
        "Type `allow`",
        "party: roll 1d10 for initiative",
        "[red]Ann hits Orc",
        "as played",
        "The fight is over",
        "evening.fight",
    ):
        assert text in shown
