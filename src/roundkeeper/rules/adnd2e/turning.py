"""Turning undead."""

from roundkeeper.dice import parse_dice
from roundkeeper.engine.rule import rule
from roundkeeper.rules.adnd.casting import turning_die, turning_level
from roundkeeper.rules.adnd.entry import UNDEAD
from roundkeeper.rules.adnd.scores import row_for
from roundkeeper.rules.adnd2e import reach
from roundkeeper.rules.adnd2e.conditions import gain
from roundkeeper.rules.adnd2e.state import Act, Battle, Combatant, Table2e

TURN_UNDEAD = rule(
    "2e.action.turn",
    """Turning undead is a no-move action in the base phase, once a fight, and damage does not
    disrupt it. A priest, or a paladin as two levels lower, rolls one d20 against the table. Of the
    undead in sight that it beats, 2d6 flee or are destroyed, lowest HD first.""",
)
TURNING_TABLE = rule(
    "2e.table.turning",
    """The ladder is: no effect, 20, 19, 16, 13, 10, 7, 4, T, T, D, D, D+. A level 1 priest against
    a skeleton is at 10. Go a step up for each of levels 2 to 9, 10-11, 12-13 and 14+, and a step
    down for each of zombie, ghoul, shadow, wight, ghast, wraith, mummy, spectre, vampire, ghost and
    lich. T turns with no roll, D destroys, and D+ also turns 2d4 more.""",
)

NO_EFFECT = "no effect"
LADDER = (NO_EFFECT, "20", "19", "16", "13", "10", "7", "4", "T", "T", "D", "D", "D+")
_STEPS_UP = {level: level - 1 for level in range(1, 11)} | {12: 10, 14: 11}
_HOW_MANY, _HOW_MANY_MORE = parse_dice("2d6"), parse_dice("2d4")


def rung(level: int, kind: str) -> str:
    steps_down = UNDEAD.index(kind) if kind in UNDEAD else len(UNDEAD)
    step = LADDER.index("10") + row_for(_STEPS_UP, level) - steps_down
    return LADDER[max(0, min(len(LADDER) - 1, step))]


def undead_before(state: Battle, priest: Combatant) -> list[Combatant]:
    foes = [f for f in state.foes_seen_by(priest) if f.undead and "turned" not in f.conditions]
    return foes and sorted(
        (foe for foe in foes if reach.sees(state, priest, foe)), key=lambda f: f.hit_dice
    )


def turn_undead(table: Table2e, priest: Combatant, act: Act) -> bool:
    undead, level = undead_before(table.state, priest), turning_level(priest) or priest.level
    if not undead:
        return False
    priest.has_turned_undead = True
    table.reveal(priest)
    needs = {foe.undead: rung(level, foe.undead) for foe in undead}
    die = turning_die(table, priest) if any(need.isdigit() for need in needs.values()) else 0
    beaten = [foe for foe in undead if _beats(die, needs[foe.undead])]
    number = (
        table.roll(_HOW_MANY, "effect", priest.name, "how many are turned").total if beaten else 0
    )
    more = 0
    if len(beaten) > number and "D+" in needs.values():
        more = table.roll(_HOW_MANY_MORE, "effect", priest.name, "how many more are turned").total

    outcome = f"up to {number + more} are affected" if beaten else "none is affected"
    text = f"{priest.name} turns undead{f' (d20 {die})' if die else ''}: {outcome}"
    detail = "\n".join(f"{kind}, at level {level}: {need}" for kind, need in needs.items())
    table.tell(TURN_UNDEAD, text, priest, kind="turn-undead", detail=detail)
    for foe in beaten[:number]:
        if needs[foe.undead].startswith("D"):
            foe.hp = min(foe.hp, 0)
            gain(table, foe, "dead", TURNING_TABLE, news="is destroyed")
        else:
            gain(table, foe, "turned", TURNING_TABLE, news="is turned, and flees")
    for foe in [foe for foe in beaten[number:] if needs[foe.undead] == "D+"][:more]:
        gain(table, foe, "turned", TURNING_TABLE, news="is turned, and flees")
    return True


def _beats(die: int, need: str) -> bool:
    return die >= int(need) if need.isdigit() else need != NO_EFFECT
