"""Orders that are no action, and so are carried out at once: checks, saves, purchases, rest."""

from collections.abc import Callable

from roundkeeper.engine.orders.grammar import Clause, Verbs
from roundkeeper.engine.rule import GM_RULING, Modifier
from roundkeeper.errors import InputError, Refused
from roundkeeper.names import exactly, pick, whole_number
from roundkeeper.reading.document import Node
from roundkeeper.reading.schema import Name, read
from roundkeeper.rules.adnd import gm
from roundkeeper.rules.adnd.scores import with_plus
from roundkeeper.rules.adnd2e import checks, points
from roundkeeper.rules.adnd2e.entry import ABILITIES, kind_of_weapon, parse_skill
from roundkeeper.rules.adnd2e.gear import SPELLS
from roundkeeper.rules.adnd2e.morale import roll_morale
from roundkeeper.rules.adnd2e.state import Combatant, Table2e

AT_ONCE: Verbs[Callable[[Table2e, Clause, Combatant], None]] = Verbs()
GM_VERBS: Verbs[Callable[[Table2e, Clause], None]] = Verbs()


@AT_ONCE.add(
    "check SKILL",
    "Roll a proficiency or an ability: `check riding`, `check dex -2`.",
    "skill",
    starts=False,
)
def _check(table: Table2e, clause: Clause, creature: Combatant) -> None:
    words, plus = with_plus(clause.need())
    name = pick(words, [*creature.skills, *ABILITIES], "skill")
    ability, modifier = creature.skills.get(name, (name[:3], 0))
    parts = [
        Modifier(checks.SKILL_NUMBER, checks.ability_score(creature, ability), ability.upper()),
        Modifier(checks.SKILL_NUMBER, modifier, name),
        Modifier(GM_RULING, plus, "as ordered"),
    ]
    checks.roll_under(table, creature, checks.SKILL_ROLL, name, parts)


@AT_ONCE.add(
    "save CATEGORY [physical] [dodgeable] [mind] [fear] [gas]",
    "Roll a saving throw: `save poison`, `save spell -2 mind`.",
    "saving throw",
    starts=False,
)
def _save(table: Table2e, clause: Clause, creature: Combatant) -> None:
    category, what, extra = gm.save_ordered(clause)
    checks.saving_throw(table, creature, category, what, clause.flags, extra)


@AT_ONCE.add(
    "buy PURCHASE [for NUMBER]",
    """Spend character points between fights: `buy weapon spear for 3`, `buy skill riding wis+3`,
    `buy spell haste`.""",
    starts=False,
)
def _buy(table: Table2e, clause: Clause, creature: Combatant) -> None:
    kind, _, what = clause.need().partition(" ")
    if not what:
        raise InputError(
            "say what kind: `buy weapon spear`, `buy skill riding wis+3`, `buy spell haste`"
        )
    kind = pick(kind, ("weapon", "skill", "spell"), "purchase")
    price = whole_number(clause.parts["for"], 0, 100) if clause.parts else points.USUAL_PRICE
    if kind == "weapon":
        points.buy_weapon(table, creature, kind_of_weapon(table.state, creature, what), price)
    elif kind == "spell":
        spell = SPELLS.get(table.state, pick(what, SPELLS.names(table.state), "spell"))
        if spell is None or clause.parts:
            raise Refused("A spell's price is 2 points and its level", points.SPELL_PRICE)
        points.buy_spell(table, creature, spell)
    else:
        name, _, score = what.rpartition(" ")
        if not name:
            raise InputError("give its ability and modifier too: `buy skill riding wis+3`")
        name = exactly(name, creature.skills) or read(Node(name), Name)
        points.buy_skill(table, creature, name, parse_skill(score), price)


@AT_ONCE.add("improve SKILL", "Spend a character point to raise a proficiency by 1.", starts=False)
def _improve(table: Table2e, clause: Clause, creature: Combatant) -> None:
    points.improve_skill(table, creature, pick(clause.need(), creature.skills, "skill"))


@GM_VERBS.add(
    "save CREATURE CATEGORY", "Call for a saving throw: `save party breath -2 dodgeable`."
)
@GM_VERBS.add("check CREATURE SKILL", "Call for a proficiency or ability check.")
def _call_for(table: Table2e, clause: Clause) -> None:
    gm.call_for(table, clause, AT_ONCE)


@GM_VERBS.add("morale CREATURE", "Have creatures check morale now.")
def _morale(table: Table2e, clause: Clause) -> None:
    for creatures in gm.sides_named(table, clause):
        roll_morale(table, creatures, "the GM's call")


@GM_VERBS.add("rest CREATURE", "A day's rest: spells return, bruises go, and 1 hp heals.")
def _rest(table: Table2e, clause: Clause) -> None:
    def refresh(creature: Combatant) -> None:
        creature.hp += creature.bruises
        creature.bruises, creature.has_turned_undead = 0, False

    gm.rest(table, clause, refresh)
