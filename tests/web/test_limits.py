"""Each limit that docs/browser.md states, at its edge."""

import json

import pytest
from websockets.exceptions import InvalidStatus

MEGABYTE = 1024 * 1024


def test_a_message_may_have_32000_characters(host):
    table = host("ford-2e")
    gm, ping = table.client(table.gm), json.dumps({"type": "ping", "id": 9})
    assert "refusal" not in gm.send(ping.ljust(32_000))
    assert "limit" in str(gm.send(ping.ljust(32_001))["refusal"])


def test_the_101st_screen_is_turned_away_unless_it_is_the_gms(host):
    table = host("ford-2e")
    for _ in range(100):
        table.client(table.join)
    with pytest.raises(InvalidStatus):
        table.client(table.join)
    assert table.client(table.gm).table["fight"]


def test_the_61st_player_is_refused(host):
    party = [{"name": "Ann", "class": "fighter", "count": 61}]
    table = host(
        {"ruleset": "2e", "map": "20x20", "sides": {"party": party, "foes": [{"name": "Rat"}]}}
    )
    # Several pages, to stay under the limit on messages from one.
    pages = [table.client(table.join) for _ in range(3)]
    *seated, last = (pages[n % 3].ask("sit", name=f"Ann {n}") for n in range(1, 62))
    assert len({reply["result"] for reply in seated}) == 60
    assert "60 players" in str(last["refusal"])


def test_an_uploaded_encounter_may_have_2_mb(host):
    table = host()
    text = b"ruleset: 2e\nsides: {party: [{name: Ann}], foes: [{name: Rat}]}\n#"
    assert "limit" in table.api("upload", content=text.ljust(2 * MEGABYTE + 1)).json()["detail"]
    assert table.api("upload", content=text.ljust(2 * MEGABYTE)).is_success


def test_an_uploaded_save_may_have_32_mb(host):
    table = host("ford-2e")
    # SQLite reads no further than the size in its header.
    save = table.fight.path.read_bytes()
    too_large = table.api("upload", content=save.ljust(32 * MEGABYTE + 1, b"\0"))
    assert "limit" in too_large.json()["detail"]
    assert table.api("upload", content=save.ljust(32 * MEGABYTE, b"\0")).is_success
