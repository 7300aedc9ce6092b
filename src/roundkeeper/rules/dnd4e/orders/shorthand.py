"""A power's name as an order."""

from roundkeeper.engine.orders.common import POLICY_VERBS
from roundkeeper.names import exactly, matching
from roundkeeper.rules.dnd4e.orders.deed import VERBS
from roundkeeper.rules.dnd4e.state import Combatant

_LONGEST_SHORTHAND = 20
"""In words."""


def spelt_out(creature: Combatant, words: str) -> str:
    """Players say a power's name: `low cut ogre` is `use Low Cut on ogre`."""
    names = [power.name for power in creature.powers]
    return ",".join(_with_use(part, names, n == 0) for n, part in enumerate(words.split(",")))


def _with_use(part: str, names: list[str], is_first: bool) -> str:
    said = part.split()
    if not said or len(said) > _LONGEST_SHORTHAND:
        return part
    for length in range(len(said), 0, -1):
        name, rest = " ".join(said[:length]), said[length:]
        # After a comma it may be one more of a list of targets, so it must be given in full.
        found = matching(name, names) if is_first else list(filter(None, [exactly(name, names)]))
        if len(found) != 1 or (_is_an_order(part) and (length == 1 or not exactly(name, names))):
            continue
        joined = not rest or rest[0].lower() in ("on", "at", "to", "for", "knockout")
        order = " ".join(["use", found[0], *["on"] * (not joined), *rest])
        return order if is_first else f" {order}"
    return part


def _is_an_order(words: str) -> bool:
    """The start of a verb is never taken for a power, even if it could be several verbs."""
    verbs, first = VERBS | POLICY_VERBS, words.split()[0].lower()
    spellings = (name for verb in verbs for name in (verb.name, *verb.aliases))
    return bool(verbs.spelt(words.strip())) or any(name.startswith(first) for name in spellings)
