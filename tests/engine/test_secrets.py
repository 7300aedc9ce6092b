"""A secret that has not yet affected play changes nothing that a player is sent."""

import pytest

from roundkeeper import Refused
from tests.rules.adnd2e.kit import a_round, duel, field, hero, monster
from tests.support import play, refusal

SEAT = ["Ann"]
PRYING = (
    "Ann: attack Spy",
    "Ann: attack Spx",
    "show Spy",
    "why Spy",
    "Ann: move K9",
    "Ann: open D5",
    "show Orc",
    "Ann: attack nearest",
)


def all_that_ann_is_sent(*gm_lines, spy=None, orc=None, wall="#"):
    foes = [monster("Rat", at="T9"), *([monster("Spy", hidden=True, **spy)] if spy else [])]
    fight = duel(
        orc=monster(**orc or {}), foes=foes, map=field(D5=wall), legend={"s": "secret door"}
    )
    play(fight, *gm_lines)
    sent = []
    for line in PRYING:
        try:
            sent.append(fight.order(line, seat=SEAT))
        except Refused as refused:
            sent.append(refused.message)
    play(fight, "Ann: parry", "Orc: parry")
    a_round(fight)
    return sent, fight.view(seat=SEAT), fight.events(seat=SEAT)


@pytest.mark.rule("table.hidden")
@pytest.mark.parametrize(
    ("gm_lines", "keys"),
    [
        ((), {"spy": {"at": "K9"}}),
        (("Spy: move K12",), {"spy": {"at": "K9"}}),
        ((), {"orc": {"hp": 7, "ac": -3, "hd": 9, "notes": "a doppelganger"}}),
        (("Orc: punch Ann", "roll Rat attack 20"), {}),
        ((), {"wall": "s"}),
    ],
)
def test_a_secret_changes_nothing_that_a_player_gets(gm_lines, keys):
    assert all_that_ann_is_sent(*gm_lines, **keys) == all_that_ann_is_sent()


@pytest.mark.rule("table.hidden")
def test_a_hidden_creature_is_revealed_by_attacking_and_its_numbers_stay_secret():
    fight = duel(orc=monster(hidden=True), foes=[monster("Rat", at="T9")])
    a_round(fight, "Orc: attack Ann")
    assert fight.creature("Orc", seat=SEAT).hp is None
    attack = next(event for event in fight.events(seat=SEAT) if event["type"] == "attack")
    assert (attack["actor"], attack["against"], attack["modifiers"]) == ("Orc", [], [])


def test_the_gm_sees_a_players_order_only_after_sealing():
    fight = duel()
    fight.order("Ann: parry", seat=SEAT)
    assert "parry" not in f"{fight.view()}{fight.events()}"
    play(fight, "gm: seal")
    assert fight.creature("Ann").order == "parry"


@pytest.mark.parametrize(
    "line",
    [
        "Bo: parry",
        "Orc: parry",
        "gm: heal Ann 5",
        "undo",
        "next",
        "roll Orc attack 1",
        "allow Ann: parry",
    ],
)
def test_a_player_acts_only_for_their_own(line):
    assert refusal(duel(party=[hero("Bo", at="A1")]), line, seat=SEAT)
