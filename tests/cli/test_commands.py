import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from roundkeeper import Fight
from roundkeeper.cli import arguments
from roundkeeper.cli.main import app
from roundkeeper.saves.shelf import new_save_path
from tests.cli.kit import lines
from tests.support import of, the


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
    ("words", "cause"),
    [
        (["play", "nowhere.yaml"], "nowhere.yaml: there is no such file"),
        (["play", "frod-2e"], "did you mean 'ford-2e'"),
        (["play"], "no fight to resume"),
        (["play", "ford-2e", "--option", "critical-hits"], "needs a value"),
        (["play", "ford-2e", "--option", "critical-hits=maybe"], "off or on"),
        (["play", "ford-2e", "--seed", "9" * 20], "a seed must be within"),
        (["serve", "--seed", "1"], "need a FILE"),
        (["rules", "3e"], "unknown ruleset"),
        (["rules", "2e", "2e.hit.raer"], "did you mean '2e.hit.rear'"),
        (["examples", "frod"], "unknown example"),
    ],
)
def test_bad_input_gets_one_message_and_status_two(run, words, cause):
    message = run(*words, status=2)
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
    assert not {"roundkeeper.engine", "prompt_toolkit", "fastapi", "yaml"} & set(loaded.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_script_from_windows_is_read_like_a_plain_one(run, encoding):
    script, command = "gm: note Zoë\nnext  # round 1\n", ("play", "ford-2e", "--seed", 1, "--json")

    assert run(*command, typed=script.replace("\n", "\r\n").encode(encoding)) == run(
        *command, typed=script
    )


def test_a_script_in_a_code_page_is_named(run):
    assert "not UTF-8" in run("play", "ford-2e", typed="gm: note Zoë\n".encode("cp1252"), status=2)


def test_a_script_ends_at_quit_and_implies_no_next(run):
    state = lines(run("play", "ford-2e", "--json", typed="orcs: attack nearest\nQUIT\nnext"))[-1]

    assert (state["type"], state["round"]) == ("state", 1)


def test_a_removed_creature_is_nowhere_and_says_so(run):
    state = lines(run("play", "ford-2e", "--json", typed="gm: remove Grukk"))[-1]

    grukk = next(creature for creature in state["creatures"] if creature["name"] == "Grukk")
    assert (grukk["at"], grukk["conditions"]) == (None, ["off the map"])


def test_questions_are_answered_in_json_too(run):
    *_, text, view, _ = lines(run("play", "ford-2e", "--json", typed="help undo\nshow"))

    assert (text["type"], view["type"]) == ("text", "view")
    assert len(view["creatures"]) == len(Fight.open("ford-2e").view().creatures)


def test_a_piped_fight_is_kept_only_with_save_which_replaces_nothing(run, tmp_path):
    save = tmp_path / "kept.fight"
    run("play", "ford-2e", typed="next")
    assert run("saves") == "No saves yet.\n"

    run("play", "ford-2e", "--save", save, typed="next")
    run("play", save, "--save", save, typed="next")

    assert "exists already" in run("play", "crypt-1e", "--save", save, status=2)
    assert "keeps its own seed" in run("play", save, "--option", "critical-hits=on", status=2)
    assert lines(run("play", save, "--json"))[-1]["round"] == 3


@pytest.mark.parametrize(
    "words",
    ["", "fight", "play ford-2e --sed 1", "play ford-2e --seed x", "rules", "serve --port 70000"],
)
def test_a_command_line_that_makes_no_sense_gets_its_usage_and_status_two(run, words):
    assert run(*words.split(), status=2).startswith("Usage: roundkeeper")


@pytest.mark.parametrize("command", app.registered_commands, ids=lambda c: c.callback.__name__)
def test_every_command_has_help(run, command):
    name = command.name or command.callback.__name__
    assert run(name, "-h").startswith(f"Usage: roundkeeper {name}")


def test_a_command_to_copy_is_quoted_for_the_platforms_shell(monkeypatch):
    words = ["play", r"C:\My Games\ford.fight"]
    for platform, quote in (("nt", '"'), ("posix", "'")):
        monkeypatch.setattr(arguments, "os", SimpleNamespace(name=platform))
        assert arguments.command_line(words) == f"play {quote}{words[1]}{quote}"
