"""What a power is worth, in points of damage, and what it is for."""

from msgspec.structs import replace

from roundkeeper.dice import parse_dice
from roundkeeper.rules.dnd4e.powers.model import (
    DEFENSES,
    YOU,
    Block,
    Damage,
    Force,
    Heal,
    Lasting,
    MakeField,
    Power,
    Trait,
    Travel,
    UsePower,
)
from roundkeeper.rules.dnd4e.state import Attack

_CONDITIONS = {
    "stunned": 12, "dominated": 12, "unconscious": 12, "dazed": 6, "blinded": 6, "weakened": 4,
    "restrained": 4, "immobilized": 3, "grabbed": 3, "prone": 2,
}  # fmt: skip


def weighed(powers: list[Power]) -> list[Power]:
    alone = {power.name: _worth(power, {}) for power in powers}
    basic = max((alone[power.name] for power in powers if power.basic), default=0)
    alone |= dict.fromkeys(("basic", "melee basic", "ranged basic", "charge"), basic)
    return [replace(power, worth=_worth(power, alone)) for power in powers]


def _worth(power: Power, others: dict[str, float]) -> float:
    second = _worth(power.secondary, others) / 2 if power.secondary else 0
    sure = _of_block(power.effect, others) + _of_block(power.miss, others) / 2
    # An attack whose hit is all left to the GM is still better than doing nothing.
    return _of_block(power.hit, others) + sure + second or (1.0 if power.defense else 0.0)


def _of_block(block: Block, others: dict[str, float]) -> float:
    worth = 0.0
    for clause in block:
        share = 0.3 if clause.checks else 1
        if isinstance(clause, Damage):
            worth += share * (parse_dice(clause.dice).middle if clause.dice else 6)
        elif isinstance(clause, UsePower):
            worth += share * sum(others.get(name, 0) for name in clause.powers)
        elif isinstance(clause, Lasting):
            worth += share * harm_of(clause.traits)
        elif isinstance(clause, MakeField):
            worth += 3
        elif isinstance(clause, Force) or clause.who == YOU:
            worth += 1
    return worth


def harm_of(traits: tuple[Trait, ...]) -> float:
    worth = 0.0
    for trait in traits:
        usual = 1.5 * trait.amount if trait.kind == "ongoing" else 1.5
        worth += _CONDITIONS.get(trait.words[0] if trait.words else "", usual)
    return worth


def in_vain(power: Power, attack: Attack | None) -> bool:
    """Whether it only raises defenses, and by too little to stop the hit that it answers."""
    lasting = [clause for clause in power.effect if isinstance(clause, Lasting)]
    traits = [trait for clause in lasting for trait in clause.traits]
    if not (attack and attack.hit and traits) or power.defense or len(lasting) < len(power.effect):
        return False
    if not all(t.kind == "modifier" and set(t.words) <= set(DEFENSES) for t in traits):
        return False
    return sum(t.amount for t in traits if attack.use.power.defense in t.words) <= attack.margin


def only_moves(power: Power) -> Travel | None:
    """The move, if that is all that the power does."""
    only = power.effect[0] if len(power.effect) == 1 and not power.defense else None
    return only if isinstance(only, Travel) and only.who == YOU and not only.checks else None


def heals(power: Power) -> bool:
    return not power.defense and any(
        isinstance(clause, Heal) and not clause.temporary and clause.surge != "lose"
        for clause in power.effect
    )


def helps_its_user(power: Power) -> bool:
    """A stance, a guard or the like, which needs no aiming."""
    if power.defense or power.range.kind not in ("personal", "aura") or not power.effect:
        return False
    return all(
        isinstance(clause, Lasting | MakeField) or (isinstance(clause, Heal) and clause.temporary)
        for clause in power.effect
    )
