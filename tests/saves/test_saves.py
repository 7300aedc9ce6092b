import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from roundkeeper import Fight, InputError, Refused
from tests.rules.adnd2e.kit import a_round, duel, hero, monster, wizard
from tests.support import play


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "evening.fight"
    with duel(orc=monster("Bugbear", count=2, hp=[18, 25], at=["F5", "F6"]), ask=True) as fight:
        fight.save(path)
        a_round(fight, "real Ann", "Ann: attack Bugbear 1")
    return path


def test_a_save_opens_at_the_same_die_with_undo_intact(save):
    with Fight.open(save, ask=True) as fight:
        assert fight.prompt.text == "Ann: roll 1d20 for long sword against Bugbear 1"
        assert [(t.hp, t.max_hp) for t in fight.view().creatures[1:]] == [(18, 18), (25, 25)]
        fight.order("undo")
    with Fight.open(save, ask=True) as fight:
        play(fight, "redo", "hit for 3")
        assert fight.creature("Bugbear 1").hp == 15


def test_of_two_windows_on_one_save_the_stale_one_catches_up(save):
    with Fight.open(save, ask=True) as one, Fight.open(save, ask=True) as other:
        one.order("hit for 3")
        with pytest.raises(Refused, match="another window"):
            other.order("hit for 9")
        assert other.events() == one.events()


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def garbled(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE moments SET checkpoint = substr(checkpoint, 1, 40)")


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    path.write_text("my shopping list, which is long enough to be looked at" * 9)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [(cut_short, "damaged"), (garbled, "damaged"), (newer, "newer"), (foreign, "damaged")],
)
def test_a_bad_save_is_named_and_left_alone(save, harm, cause):
    harm(save)
    before = save.read_bytes()
    with pytest.raises(InputError, match=f"evening.fight.*{cause}"):
        Fight.open(save)
    assert save.read_bytes() == before


def test_saving_never_replaces_a_file(save):
    before = save.read_bytes()
    with pytest.raises(InputError, match="exists already"):
        duel().save(save)
    assert save.read_bytes() == before


@pytest.mark.parametrize("lines_read", [1, 30, 60])
def test_an_automatic_fight_killed_and_resumed_ends_as_an_unbroken_one(tmp_path, lines_read):
    path = tmp_path / "killed.fight"
    command = ["play", "ford-2e", "--auto", "--seed", "1", "--json", "--save", path]
    with subprocess.Popen(
        [sys.executable, "-m", "roundkeeper", *command], stdout=subprocess.PIPE
    ) as run:
        for _ in range(lines_read):
            run.stdout.readline()
        run.kill()
    unbroken = Fight.open("ford-2e", seed=1, auto=True)
    unbroken.play_out()
    with Fight.open(path, auto=True) as resumed:
        resumed.play_out()
        assert (resumed.events(), resumed.view()) == (unbroken.events(), unbroken.view())


def test_the_party_goes_on_with_its_wounds_spent_spells_and_points(tmp_path):
    ann = wizard(
        "zap x2",
        "sleep",
        hp=20,
        points=3,
        weapons=["dagger", "flask of oil x2"],
        items=["potion of healing"],
    )
    fight = duel(
        ann,
        party=[hero("Bo", at="A1", hp=5), hero("Cy", at="A2", hp=5)],
        spells=[{"name": "zap", "damage": "1d4"}],
    )
    a_round(fight, "Ann: cast zap at Orc")
    a_round(
        fight,
        "Ann: throw oil at Orc",
        "Orc: never opportunity-attack",
        "Ann: always reroll-attack",
        "roll Ann attack 1",
    )
    play(fight, "gm: damage Ann 6", "gm: damage Bo 20", "gm: damage Cy 7", "gm: clear Cy dying")
    fight.write_party(tmp_path / "party.yaml")
    (tmp_path / "next.yaml").write_text(
        "ruleset: 2e\nsides:\n  party: [{include: party.yaml, at: B2}]\n  foes: [{name: Rat}]"
    )

    later = Fight.open(tmp_path / "next.yaml")
    ann, cy, _ = later.view().creatures
    assert (ann.hp, ann.max_hp, ann.at, cy.hp, cy.conditions) == (
        14,
        20,
        "B2",
        -2,
        ("unconscious",),
    )
    sheet = "\n".join(ann.sheet)
    for line in (
        "character points: 2",
        "Spells: zap, sleep\n",
        "Items: potion of healing, flask of oil",
    ):
        assert line in f"{sheet}\n"
    assert "oil x2" not in sheet
    play(later, "gm: rest Ann")
    assert "Spells: zap x2, sleep" in later.creature("Ann").sheet


def test_any_changed_byte_is_named_as_damage_or_changes_nothing(save):
    def opened():
        with Fight.open(save, ask=True) as fight:
            return fight.events(), fight.view()

    whole, as_left, named = save.read_bytes(), opened(), 0
    for place in random.Random(1).sample([n for n, byte in enumerate(whole) if byte], 150):
        save.write_bytes(whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :])
        try:
            assert opened() == as_left
        except InputError:
            named += 1
    assert named


def test_an_answer_that_cannot_be_saved_is_refused_and_can_be_given_again(save):
    with Fight.open(save, ask=True) as fight:
        # SQLite cannot write without its journal. Unlike permissions, this holds for root too.
        in_the_way = save.with_name(f"{save.name}-journal")
        in_the_way.mkdir()
        with pytest.raises(Refused, match="Nothing was changed, since the save cannot be used"):
            fight.order("hit for 3")
        assert (fight.prompt.kind, fight.creature("Bugbear 1").hp) == ("dice", 18)
        in_the_way.rmdir()
        fight.order("hit for 3")
    with Fight.open(save) as fight:
        assert fight.creature("Bugbear 1").hp == 15


def test_undo_reaches_back_past_many_whole_checkpoints(tmp_path):
    with duel(hero("Ann", hp=200)) as fight:
        fight.save(tmp_path / "long.fight")
        play(fight, *["gm: damage Ann 1"] * 70)
    with Fight.open(tmp_path / "long.fight") as fight:
        for hp in range(131, 201):
            fight.order("undo")
            assert fight.creature("Ann").hp == hp


def test_a_save_may_have_any_name_that_a_file_can(tmp_path):
    path = tmp_path / "Zoë's 100% #1 & more.FIGHT"
    with duel() as fight:
        fight.save(path)
        fight.order("gm: note kept")
    with Fight.open(path) as fight:
        assert fight.events()[-1]["text"] == "kept"
