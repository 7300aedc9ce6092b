"""Orders to attack and to use powers."""

from roundkeeper.engine.orders.grammar import Clause
from roundkeeper.engine.placing import square_on
from roundkeeper.errors import InputError
from roundkeeper.grid.squares import Square, is_square, square_name
from roundkeeper.names import counted, listed, matching
from roundkeeper.rules.dnd4e import (
    aiming,
    charging,
    forced,
    granted,
    maneuvers,
    movement,
    triggers,
    usage,
    using,
)
from roundkeeper.rules.dnd4e.aiming import AREAS, TARGETED, Problem
from roundkeeper.rules.dnd4e.conditions import RULE_OF
from roundkeeper.rules.dnd4e.health import COUP_DE_GRACE
from roundkeeper.rules.dnd4e.modifiers import speed_of
from roundkeeper.rules.dnd4e.orders.deed import (
    ANY_TIME,
    VERBS,
    Deed,
    named,
    one,
    power_named,
    refuse,
    require_adjacent,
)
from roundkeeper.rules.dnd4e.powers.model import TURN_ACTIONS, Power, UsePower
from roundkeeper.rules.dnd4e.space import burst, distance, knows_of, squares_of
from roundkeeper.rules.dnd4e.state import Combatant, Table, Use

_CHOICES = "[at SQUARE] [to SQUARE] [for CREATURE] [knockout]"


class _Aim:
    """What an order says of where a power goes."""

    def __init__(self, table: Table, user: Combatant, clause: Clause, whom: str) -> None:
        self.table, self.state, self.user, self.clause = table, table.state, user, clause
        self.squares: list[Square] = []
        if at := clause.parts.get("at", ""):
            words = at.replace(",", " ").split()
            if all(map(is_square, words)):
                self.squares = [square_on(self.state.grid, word) for word in words]
            else:
                whom = whom or at
        self.targets = named(table, user, whom) if whom else []
        self.is_group = len(self.targets) > 1 and not ("," in whom or " and " in whom.lower())
        if self.is_group:
            self.targets.sort(key=lambda each: (each.life != "up", distance(user, each)))

    def use(self, power: Power) -> tuple[Use, Problem | None]:
        kind = power.range.kind
        if kind in ("melee", "ranged"):
            use, problem = self._at_creatures(power)
        elif kind in ("personal", "aura"):
            use, problem = self._personal(power)
        else:
            use, problem = self._at_area(power)
        parts = self.clause.parts
        use.named = named(self.table, self.user, parts["for"]) if "for" in parts else []
        use.named += self.targets
        use.to = square_on(self.state.grid, parts["to"]) if "to" in parts else None
        use.knockout = "knockout" in self.clause.flags
        if aiming.moves_first(power):
            problem = granted.problem_closing_in(self.state, use)
        return use, problem or forced.problem_with_square(self.state, use)

    def _on_squares(self) -> list[Combatant]:
        wanted = self.state.grid.mask(self.squares)
        there = [c for c in self.state.creatures.values() if c.in_play and not c.hidden]
        return self.targets or [c for c in there if squares_of(self.state, c) & wanted]

    def _at_creatures(self, power: Power) -> tuple[Use, Problem | None]:
        state, user, targets = self.state, self.user, self._on_squares()
        if not targets and power.targets.who.kind == "you or ally":
            targets = [user]
        if not targets:
            raise InputError(f"name a target for {power.name}")
        power = aiming.as_used_on(user, power, targets[0])
        most = power.targets.who.count or len(targets)
        if self.is_group:
            reached = [
                each for each in targets if not aiming.problem_with(state, user, power, each)
            ]
            targets = (reached or targets[:1])[:most]
        problems = [aiming.problem_with(state, user, power, target) for target in targets]
        if len(targets) > most:
            problems.insert(0, (TARGETED, f"{power.name} has only {counted(most, 'target')}"))
        return Use(user, power, list(dict.fromkeys(targets))), next(filter(None, problems), None)

    def _personal(self, power: Power) -> tuple[Use, Problem | None]:
        user, targets = self.user, self._on_squares()
        called = aiming.first_called(user, power)
        if called and targets:
            one_use = aiming.at_best(self.state, user, called, targets[0])
            problem = None if one_use else aiming.problem_with(self.state, user, called, targets[0])
            return Use(user, power, targets), problem
        open_ended = power.trigger or power.unread or power.by_hand
        chooses = any(
            isinstance(clause, UsePower) or clause.who.kind not in ("you", "target")
            for clause in power.effect
        )
        if targets and targets != [user] and not (open_ended or chooses):
            return Use(user, power, targets), (
                TARGETED,
                f"{power.name} is personal: it has no range",
            )
        return Use(user, power, targets if targets and open_ended else [user]), None

    def _at_area(self, power: Power) -> tuple[Use, Problem | None]:
        state, user, kind, size = self.state, self.user, power.range.kind, power.range.size
        problem = None
        aim = self.squares[0] if self.squares else self.targets[0].at if self.targets else None
        if kind == "close burst":
            use = aiming.close_burst(state, user, power)
        elif aim is None:
            raise InputError(f"aim {power.name} with `at SQUARE`")
        elif kind == "close blast":
            laid = aiming.blast_at(state, user, size, aim)
            best = None if self.squares else aiming.at_best(state, user, power, self.targets[0])
            laid = (best.origin or user.at, best.area) if best else laid
            use = aiming.over(state, user, power, *laid or (user.at, state.grid.bits(aim)))
            reach = f"a blast {size} from {user.name} cannot cover {square_name(aim)}"
            problem = None if laid else (AREAS, reach)
        elif kind == "area burst":
            use = aiming.over(state, user, power, aim, burst(state.grid, aim, 1, size))
            problem = aiming.origin_problem(state, user, power, aim)
        else:
            squares = self.squares or [aim]
            use = aiming.over(state, user, power, aim, state.grid.mask(squares) & state.grid.floor)
            problem = aiming.origin_problem(state, user, power, aim) or _wall_problem(squares, size)
        return use, problem or self._narrow(use)

    def _narrow(self, use: Use) -> Problem | None:
        """Keep to those named, where the power takes only some of those in its area."""
        power, wanted = use.power, self.targets
        most = power.targets.who.count
        if wanted and not power.defense and not self.is_group and power.range.kind == "close burst":
            most = most or len(wanted)
            # Naming oneself is plain enough, whatever a close burst usually leaves out.
            use.targets += [self.user] * (
                self.user in wanted and power.targets.who.kind == "creature"
            )
        if most:
            use.targets = [
                each for each in use.targets if knows_of(self.user, each) or each in wanted
            ]
        missing = [each for each in wanted if each not in use.targets]
        if most and not wanted and len(use.targets) > most:
            names = listed((each.name for each in use.targets if not each.hidden), "or")
            raise InputError(f"name whom {power.name} is for: {names}")
        if most and wanted:
            use.targets = ([each for each in wanted if each not in missing] or wanted)[:most]
        if missing and (len(missing) == len(wanted) or not self.is_group):
            return AREAS, f"{missing[0].name} is no target of {power.name}, {power.range}"
        return None


def _wall_problem(squares: list[Square], size: int) -> Problem | None:
    if len(set(squares)) > size:
        return AREAS, f"the wall has at most {size} squares"
    for number, (x, y) in enumerate(squares[1:], 1):
        if not any(abs(x - a) + abs(y - b) == 1 for a, b in squares[:number]):
            return AREAS, f"{square_name((x, y))} shares no side with the squares before it"
    return None


def _unavailable(table: Table, user: Combatant, power: Power) -> Problem | None:
    if reason := usage.why_not(table.state, user, power):
        return usage.USAGE, reason
    if "dominated" in user.conditions and power.usage != "at-will":
        return RULE_OF["dominated"], "it is dominated, and can use only at-will powers"
    return None


def _deed(table: Table, use: Use, problem: Problem | None) -> Deed:
    user, power = use.user, use.power
    if power.action == "trait":
        raise InputError(f"{power.name} is a trait, and always at work")
    for each in (_unavailable(table, user, power), problem):
        refuse(table, each, f"{user.name} cannot use {power.name}")
    use.allowed = problem is not None
    if power.action in TURN_ACTIONS:
        return Deed(power.action, lambda: using.use_power(table, use), use.power.range.provokes)
    refuse(
        table, triggers.why_not(table.state, user, power), f"{power.name} is refused; {user.name}"
    )

    def do() -> None:
        triggers.pay(table.state, user, power)
        using.use_power(table, use)

    return Deed(ANY_TIME, do, use.power.range.provokes)


def _chosen(table: Table, user: Combatant, aim: _Aim) -> tuple[Use, Problem | None]:
    """With the power named, or else the first that can reach."""
    if "with" in aim.clause.parts:
        return aim.use(power_named(user, aim.clause.parts["with"]))
    if not (aim.targets or aim.squares):
        raise aim.clause.misused()
    powers = [p for p in user.powers if p.defense or aiming.first_called(user, p)]
    powers = [power for power in powers if power.action in TURN_ACTIONS]
    powers = [power for power in powers if not _unavailable(table, user, power)] or powers
    if not powers:
        raise InputError(f"{user.name} has no attack to make on its turn: name a power with `use`")
    if aim.squares and not aim.targets:
        powers = [power for power in powers if power.range.size] or powers
    if user.character:
        # A hero's limited powers are spent only by name.
        powers = [power for power in powers if power.usage == "at-will"] or powers
    tried = [aim.use(power) for power in powers]
    furthest = max(tried, key=lambda pair: pair[0].power.range.reach)
    return next((pair for pair in tried if pair[1] is None), furthest)


@VERBS.add(
    f"attack [CREATURE] [with POWER] {_CHOICES}",
    """Attack with a power; by default, the first that can reach (for a hero, the first at-will).
    `at` aims an area, `to` says where it moves somebody, `for` whom it helps; `knockout` spares one
    that it drops.""",
    "shoot",
)
def _attack(table: Table, user: Combatant, clause: Clause) -> Deed:
    return _deed(table, *_chosen(table, user, _Aim(table, user, clause, clause.rest)))


@VERBS.add(f"use POWER [on CREATURE] {_CHOICES}", "Use any power. See `attack`.", "cast", "drink")
def _use(table: Table, user: Combatant, clause: Clause) -> Deed:
    aim = _Aim(table, user, clause, clause.parts.get("on", ""))
    return _deed(table, *aim.use(power_named(user, clause.need())))


@VERBS.add(
    "charge CREATURE [with POWER] [to SQUARE] [knockout]",
    "Run at a creature and make a melee basic attack, or `with bull rush`, at +1.",
)
def _charge(table: Table, charger: Combatant, clause: Clause) -> Deed:
    state, target = table.state, one(table, charger, clause.need())
    said, power = clause.parts.get("with", ""), aiming.basic_attack(charger)
    if (
        said
        and matching(said, ["bull rush"])
        and not matching(said, [p.name for p in charger.powers])
    ):
        power = maneuvers.bull_rush_power(charger)
        _require_size(table, charger, target, maneuvers.BULL_RUSH)
    elif said:
        power = power_named(charger, said)
        if not (power.basic or "charge" in power.keywords) or power.range.kind != "melee":
            table.refuse(
                charging.CHARGE, f"a charge ends in a melee basic attack, not {power.name}"
            )
    if power is None or not target.in_play or target is charger:
        raise InputError(f"{charger.name} cannot charge {target.name}")
    what = f"{charger.name} cannot charge {target.name}"
    refuse(table, _unavailable(table, charger, power), what)
    if stuck := movement.why_stuck(charger):
        table.refuse(stuck[0], f"{what} while {stuck[1]}")
    to = square_on(state.grid, clause.parts["to"]) if "to" in clause.parts else None
    plan = charging.plan(state, charger, target, power, to)
    if plan is None:
        speed, away = speed_of(state, charger), distance(charger, target)
        reason = f"no way of up to {speed} squares, each nearer, ends in reach; move closer first"
        reason = "a charge must move 2 squares or more; attack instead" if away <= 2 else reason
        table.refuse(charging.CHARGE, f"{what}: {reason}")
        plan = charging.allowed(state, charger, target, power)
    charge = plan
    charge.use.knockout = "knockout" in clause.flags

    def do() -> None:
        charging.charge(table, charge)
        charging.end_actions(state, charger)

    return Deed("standard", do)


def _require_size(table: Table, creature: Combatant, target: Combatant, rule_id: str) -> None:
    if target.size > creature.size + 1:
        table.refuse(rule_id, f"{target.name} is more than one size larger than {creature.name}")


def _maneuver(table: Table, user: Combatant, clause: Clause, power: Power, rule_id: str) -> Use:
    target = one(table, user, clause.need())
    _require_size(table, user, target, rule_id)
    if problem := aiming.problem_with(table.state, user, power, target):
        table.refuse(rule_id, f"{user.name} cannot try {power.name}: {problem[1]}")
    to = square_on(table.state.grid, clause.parts["to"]) if "to" in clause.parts else None
    use = Use(user, power, [target], to=to)
    astray = forced.problem_with_square(table.state, use)
    refuse(table, astray, f"{user.name} cannot try {power.name}")
    use.allowed = bool(problem or astray)
    return use


@VERBS.add("grab CREATURE", "Strength against Reflex, to hold a creature. `sustain` keeps it.")
def _grab(table: Table, user: Combatant, clause: Clause) -> Deed:
    if not user.free_hand:
        table.refuse(maneuvers.GRAB, f"{user.name} has no free hand to grab with")
    use = _maneuver(table, user, clause, maneuvers.grab_power(user), maneuvers.GRAB)
    return Deed("standard", lambda: using.use_power(table, use))


@VERBS.add("bull-rush CREATURE [to SQUARE]", "Strength against Fortitude, to push 1 and follow.")
def _bull_rush(table: Table, user: Combatant, clause: Clause) -> Deed:
    use = _maneuver(table, user, clause, maneuvers.bull_rush_power(user), maneuvers.BULL_RUSH)
    return Deed("standard", lambda: maneuvers.bull_rush(table, use))


@VERBS.add("coup-de-grace CREATURE [with POWER]", "Attack an adjacent, helpless creature.")
def _coup_de_grace(table: Table, user: Combatant, clause: Clause) -> Deed:
    target = one(table, user, clause.need())
    require_adjacent(table, user, target, COUP_DE_GRACE)
    if "helpless" not in target.conditions:
        table.refuse(COUP_DE_GRACE, f"{target.name} is not helpless: `attack` instead")
    use, problem = _chosen(table, user, _Aim(table, user, clause, target.name))
    use.coup_de_grace, use.targets = True, [target]
    deed = _deed(table, use, problem)
    return Deed("standard", deed.do, deed.provokes)
