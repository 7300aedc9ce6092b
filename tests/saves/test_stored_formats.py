"""What users stored with a release must open in every later one. Never regenerate a fixture."""

import json
import shutil
from pathlib import Path

import pytest

from roundkeeper import Fight
from roundkeeper.rules import FOLDERS
from tests.random_play import finish_by_tactics

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"

every_game = pytest.mark.parametrize("game", FOLDERS)


def standing(fight):
    return {t.name: [t.hp, t.at, list(t.conditions)] for t in fight.view().creatures}


@every_game
def test_a_save_opens_whole_at_its_waiting_die_and_plays_on(game, tmp_path):
    as_left = json.loads((FORMAT_1 / f"{game}.json").read_text(encoding="utf-8"))
    with Fight.open(shutil.copy(FORMAT_1 / f"{game}.fight", tmp_path), ask=True) as fight:
        assert (fight.prompt.kind, list(fight.prompt.actors)) == ("dice", as_left["roller"])
        assert standing(fight) == as_left["creatures"]
        assert len(fight.events()) >= as_left["events"]
        for word in ["undo"] * as_left["answers"] + ["redo"] * as_left["answers"]:
            fight.order(word)
        assert standing(fight) == as_left["creatures"]
        finish_by_tactics(fight)


@every_game
def test_an_encounter_that_includes_a_written_party_opens_and_plays(game):
    as_left = json.loads((FORMAT_1 / f"{game}.json").read_text(encoding="utf-8"))
    fight = Fight.open(FORMAT_1 / f"{game}.yaml", seed=1)
    party = {t.name: t.hp for t in fight.view().creatures if t.name in as_left["creatures"]}
    assert party
    assert party == {name: as_left["creatures"][name][0] for name in party}
    finish_by_tactics(fight)
