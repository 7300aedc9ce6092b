"""Random orders and answers in any game, and what must hold after each."""

from importlib import import_module
from itertools import combinations

from roundkeeper import Refused
from roundkeeper.dice import parse_dice
from roundkeeper.grid.squares import parse_square, space
from roundkeeper.rules import FOLDERS, ruleset
from tests.support import of

KITS = {game: import_module(f"tests.rules.{folder}.kit") for game, folder in FOLDERS.items()}
EXAMPLES = [(game, example) for game, kit in KITS.items() for example in kit.EXAMPLES]


def random_options(game, rng):
    return {option.name: rng.choice(option.values) for option in ruleset(game).options}


def random_answer(game, fight, rng):
    prompt = fight.prompt
    if prompt.kind == "dice":
        return " ".join(str(rng.randint(1, sides)) for sides in parse_dice(prompt.dice).sides)
    return (
        KITS[game].random_order(fight, rng)
        if prompt.kind == "orders"
        else rng.choice(prompt.choices)
    )


def one_answer(game, fight, rng):
    """Give a random line that is not refused, and return it with its events."""
    while True:
        line = random_answer(game, fight, rng)
        try:
            events = fight.order(line).events
        except Refused as refused:
            if refused.rule == "table.failure":
                raise
            continue
        assert not of(events, "failure"), line
        return line, events


def check_positions(game, view):
    standing = [t for t in view.creatures if t.present and not t.fallen and not t.riding]
    squares = {t.name: set(space(parse_square(t.at), t.span)) for t in standing}
    for name, own in squares.items():
        assert all("wall" not in view.legend[view.map[y][x]] for x, y in own), name
    may_share = getattr(KITS[game], "may_share", lambda *_: False)
    for one, other in combinations(standing, 2):
        assert not squares[one.name] & squares[other.name] or may_share(one, other), (one, other)


def unable(game, view):
    return {token.name for token in view.creatures if KITS[game].UNABLE & set(token.conditions)}


def checked_answer(game, fight, rng):
    before = unable(game, fight.view())
    line, events = one_answer(game, fight, rng)
    view = fight.view()
    assert all(token.hp <= token.max_hp for token in view.creatures), line
    if view.prompt.kind == "orders":
        check_positions(game, view)
    changed = {e.get("actor") for e in of(events, "condition")} | {e.get("target") for e in events}
    acted = {e["actor"] for e in events if e["type"] in ("attack", "cast")}
    assert not acted & (before & unable(game, view)) - changed, line


def finish_by_tactics(fight):
    fight.order("real all off")
    fight.order("tactics all")
    for _ in range(20_000):
        if fight.finished:
            break
        assert not of(fight.order("next").events, "failure")
    assert fight.finished
