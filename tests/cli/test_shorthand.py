"""Orders typed in a hurry."""

import pytest

from tests.rules.adnd2e.kit import duel, hero, monster, wizard
from tests.support import of, play, refusal, the


@pytest.mark.parametrize("words", ["Wolf 1 w dagger", "w 1 w/ dagger", "w 1 with dagger"])
def test_w_between_two_words_means_with(words):
    fight = duel(hero(weapons=["long sword", "dagger"]), monster("Wolf", count=2, at=["F5", "F6"]))

    assert "Wolf 1 with dagger" in the(play(fight, f"Ann: attack {words}"), "declared")["text"]


@pytest.mark.parametrize("spell", ["magic missile", "hold person"])
def test_a_spells_name_is_an_order_even_if_it_starts_like_a_verb(spell):
    events = play(duel(wizard(spell), monster(at="K5")), f"Ann: {spell} at Orc", "next")

    assert [event["spell"] for event in of(events, "cast")] == [spell]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ann: juggle the idol", "`do juggle the idol`"),
        ("Ann: atack Orc", "did you mean 'attack'?"),
        ("juggle the idol", "`NAME: do juggle the idol`"),
    ],
)
def test_an_unknown_order_points_to_do(line, hint):
    assert hint in refusal(duel(), line).message
