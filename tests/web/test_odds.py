import multiprocessing
import os
import re
import time

import msgspec
import pytest
from playwright.sync_api import expect

from roundkeeper import simulate
from roundkeeper.simulation.workers import Workers
from roundkeeper.web import odds
from tests.simulation.kit import ANN, BO, brute
from tests.web.hosting import PATIENCE
from tests.web.scenes import skirmish


@pytest.fixture(autouse=True)
def _no_workers(monkeypatch):
    """They take a second to start, and give way to everything else that a busy machine runs."""
    monkeypatch.setattr(odds, "Workers", lambda *_, **__: Workers(1))


def ask(host, **question):
    return host.api("odds", json=question).json()["number"]


def wait_for(host, number, wanted=lambda progress: progress["done"]):
    deadline = time.monotonic() + PATIENCE
    while not wanted(progress := host.api(f"odds/{number}").json()):
        assert time.monotonic() < deadline, progress
        time.sleep(0.05)
    return progress


def draft(host):
    return host.api("prep/read", json={"shelf": "examples", "name": "ford-2e"}).json()


def test_the_odds_of_a_draft_are_those_of_its_file(host):
    host = host()

    progress = wait_for(host, ask(host, draft=draft(host), fights=10, seed=3))

    report = simulate("ford-2e", 10, seed=3, jobs=1)
    assert progress["figures"] == msgspec.json.decode(msgspec.json.encode(report))


def test_the_odds_from_here_keep_coming_while_the_table_plays_on(host):
    host = host("ford-2e")
    gm = host.client(host.gm)
    gm.play("gm: damage Grukk 50")
    number = ask(host, fights=100_000)

    early = wait_for(host, number, lambda progress: progress["played"])
    gm.play("next")
    later = wait_for(host, number, lambda progress: progress["played"] > early["played"])
    host.api(f"odds/{number}/stop", json={})

    assert not later["done"]
    assert "Grukk" not in [creature["name"] for creature in later["figures"]["creatures"]]
    assert wait_for(host, number)["figures"]["fights"] < 100_000


def test_the_fights_are_played_by_processes_that_give_way_and_can_be_stopped(host, monkeypatch):
    monkeypatch.setattr(odds, "Workers", Workers)
    host = host(skirmish("2e"))
    number = ask(host, fights=100_000)

    def priorities():
        workers = multiprocessing.active_children()
        return {os.getpriority(os.PRIO_PROCESS, worker.pid) for worker in workers}

    wait_for(host, number, lambda _: 19 in priorities())
    host.api(f"odds/{number}/stop", json={})

    wait_for(host, number)
    assert not multiprocessing.active_children()


def test_a_new_question_takes_the_place_of_the_last(host):
    host = host(skirmish("2e"))
    first, second = ask(host, fights=100_000), ask(host, fights=1, vary="all")

    assert "a newer question" in host.api(f"odds/{first}").json()["detail"]
    assert len(wait_for(host, second)["figures"]["variants"]) > 2


def test_players_cannot_ask_or_read_the_odds(host):
    host = host("ford-2e")
    number = ask(host, fights=1)

    for token in (host.join, host.player("Brenna").token):
        assert host.request(token, "api/odds", "POST", json={}).status_code == 403
        assert host.request(token, f"api/odds/{number}").status_code == 403
    assert wait_for(host, number)["played"] == 1


@pytest.mark.parametrize(
    ("question", "message"),
    [({}, "no fight is open"), ({"fights": 0}, ">= 1"), ({"fights": 10**9}, "<= 100000")],
)
def test_a_question_that_cannot_be_asked_is_refused(host, question, message):
    assert message in host().api("odds", json=question).json()["detail"]


def test_a_draft_with_one_side_is_named(host):
    host = host()
    lonely = draft(host)
    lonely["groups"] = [group for group in lonely["groups"] if group["side"] == "party"]

    assert "only one side" in wait_for(host, ask(host, draft=lonely))["error"]


def test_the_gm_reads_the_odds_from_here_and_closing_the_panel_stops_the_work(host, device):
    sides = {"<b>party</b>": [brute("2e", ANN, name="<i>Ann</i>")], "east": [brute("2e", BO)]}
    table = host({"ruleset": "2e", "map": "2x1", "sides": sides})
    gm = device(table.url(table.gm))

    gm.press("Odds")
    gm.shows(".odds .chances", "Wins: <b>party</b>")
    gm.shows(".odds table", "<i>Ann</i>")
    gm.page.get_by_label("Fights", exact=True).select_option("20000")
    gm.page.get_by_label("Question").select_option("all")
    gm.shows(".odds table", "no clear difference")
    gm.press("Close")

    assert wait_for(table, 3)["played"] < 20_000


def test_in_prep_the_gm_asks_how_many_orcs_make_a_fair_fight(host, device):
    table = host()
    gm = device(table.url(table.gm))
    gm.press("Edit a copy of Orcs at the ford")

    gm.press("Odds")
    gm.page.get_by_label("Question").select_option(label="How many: Orc")

    gm.shows(".odds", "Nearest to an even fight")
    counts = [re.compile(rf"^{count}\D") for count in range(2, 15, 2)]
    expect(gm.find(".odds tbody th")).to_have_text(counts)
    gm.press("Stop")
    expect(gm.button("Again")).to_be_visible()
