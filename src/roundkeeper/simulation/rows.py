"""A fight as a row of a spreadsheet."""

from roundkeeper.simulation.playing import Cast, Result
from roundkeeper.simulation.scenario import seed_of

_OF_A_SIDE = ("wiped", "deaths")
_OF_A_CREATURE = ("dropped", "died", "dealt", "taken", "spent")


def header(cast: Cast) -> list[str]:
    names = ["fight", "seed", "winner", "stalemate", "rounds", "attacks"]
    names += [f"{side} {figure}" for side in cast.fighters for figure in _OF_A_SIDE]
    names += [f"{each.name} {figure}" for each in cast.creatures for figure in _OF_A_CREATURE]
    return [*map(_as_text, names), "error"]


def row(cast: Cast, seed: int, result: Result) -> list[str | int]:
    cells: list[str | int] = [result.number, seed_of(seed, result.number)]
    if result.error:
        return [*cells, *[""] * (len(header(cast)) - len(cells) - 1), _as_text(result.error)]
    cells += [_as_text(result.winner or ""), int(result.stalemate), result.rounds, result.attacks]
    for losses in result.sides.values():
        cells += [int(losses.wiped), losses.deaths]
    for fate in result.creatures.values():
        spent = _as_text("; ".join(fate.spent))
        cells += [int(fate.dropped), int(fate.died), fate.dealt, fate.taken, spent]
    return [*cells, ""]


def _as_text(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
