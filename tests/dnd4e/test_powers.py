"""Powers as printed: what each wording does at the table."""

import pytest

from roundkeeper import Fight, InputError
from tests.dnd4e.kit import (
    EXAMPLES,
    amounts,
    begun,
    foe,
    has,
    hero,
    land,
    needed,
    power,
    score,
    swing,
)
from tests.support import of, play, refusal, the

rule = pytest.mark.rule


def wielding(*powers, orc=None, more=(), ask=False, **keys):
    fight = begun(hero("Ann", "B3", *powers, **keys), orc or foe(), *more, ask=ask)
    assert not of(fight.events(), "unread"), of(fight.events(), "unread")
    return fight


@pytest.mark.parametrize(
    ("words", "damage", "conditions"),
    [
        ("7 fire damage, and the target is dazed (save ends)", [7], {"dazed"}),
        ("The target is dazed and slowed (save ends both).", [], {"dazed", "slowed"}),
        ("3 damage plus 4 cold damage and the target falls prone", [3, 4], {"prone"}),
        ("3 damage, or 9 damage against a prone target", [3], set()),
        ("3 damage, or 9 damage against a bloodied target", [9], set()),
        ("3 damage. If the target is bloodied, the attack deals 5 extra damage.", [8], set()),
        ("3 damage, and a Small or smaller target is knocked prone", [3], set()),
        (
            "Ongoing 5 poison damage, and the target is weakened (save ends both)",
            [],
            {"ongoing 5 poison", "weakened"},
        ),
        (
            "The target is slowed (save ends). If the target is already slowed, it is instead"
            " stunned (save ends).",
            [],
            {"slowed"},
        ),
        (
            "The target is slowed (save ends). If it is bloodied, it is stunned instead (save"
            " ends).",
            [],
            {"stunned"},
        ),
        ("2 + Strength modifier damage, and Ann knocks the target prone", [5], {"prone"}),
        ("2 damage. Level 11: 9 damage.", [2], set()),
        (
            "2 DAMAGE, AND THE TARGET IS MARKED UNTIL THE END OF ANN\u2019S NEXT TURN",
            [2],
            {"marked"},
        ),
    ],
)
def test_what_a_hit_says_is_done(words, damage, conditions):
    fight = wielding(power(hit=words), orc=foe(hp="30/60"), str=16)
    assert (amounts(land(fight)), has(fight, "Orc")) == (damage, conditions)


def test_weapon_dice_are_multiplied():
    fight = wielding(
        power(attack="Strength vs AC", hit="2[W] + Strength modifier damage"),
        str=14,
        weapon={"damage": "2d4"},
    )
    play(fight, "roll Ann damage 1 2 3 4")
    assert amounts(land(fight)) == [12]


@rule("4e.healing", "4e.temp-hp")
def test_heroes_heal_and_hearten():
    word = power(
        "Healing Word",
        action="minor",
        range="close burst 5",
        target="you or one ally",
        effect="the target spends a healing surge and regains 1d6 additional hit points",
    )
    fight = wielding(
        word, power(effect="you gain 5 temporary hit points"), more=[hero("Bo", "A1", hp="-3/30")]
    )
    play(fight, "roll Ann effect 4", "Ann: use Healing Word on Bo", "Ann: use Trick")
    assert fight.creature("Bo").hp == 11
    assert "5 temporary" in fight.creature("Ann").sheet[0]
    assert refusal(fight, "Ann: use Healing Word on Orc").rule == "4e.areas"


def test_a_multiple_attack_goes_to_each_target_named():
    flurry = power("Flurry", effect="The orc makes two club attacks.")
    fight = begun(foe("Orc", "C3", flurry), hero(), hero("Bo", "D3"))
    for whom, targets in (("Ann and Bo", ["Ann", "Bo"]), ("Bo", ["Bo", "Bo"])):
        events = play(fight, f"Orc: attack {whom} with Flurry", "next", "next", "next")
        assert [attack["target"] for attack in of(events, "attack")] == targets


def test_a_power_may_move_before_it_attacks_or_have_an_ally_attack():
    dart = power(effect="You shift 3 squares and make a melee basic attack")
    order = power(
        "Order",
        action="minor",
        effect="One ally within 5 squares of you makes a basic attack as a free action. If the "
        "attack hits, it deals 50 extra damage.",
    )
    fight = wielding(dart, order, orc=foe(at="F3", hp=99), more=[hero("Bo", "G3")])
    assert the(play(fight, "Ann: attack Orc with Trick"), "attack")["weapon"] == "Sword"
    assert amounts(play(fight, "roll Bo attack 19", "roll Bo damage 1", "Ann: use Order")) == [54]


@pytest.mark.parametrize(
    ("dice", "conditions"), [("19 19", {"weakened"}), ("19 2", set()), ("2 19", set())]
)
def test_a_secondary_attack_follows_a_hit(dice, conditions):
    fight = wielding(
        power(
            hit="1 damage, and you make a secondary attack against the target. Secondary Attack: "
            "+4 vs. Fortitude; the target is weakened (save ends)."
        )
    )
    play(fight, f"roll Ann attack {dice}", "Ann: attack Orc with Trick")
    assert has(fight, "Orc") == conditions


@rule("4e.save")
def test_failed_saves_worsen_an_effect_and_an_aftereffect_follows_a_success():
    gaze = power(
        hit="The target is slowed (save ends). First Failed Saving Throw: The target is "
        "immobilized instead of slowed (save ends).",
        each_failed_save="The target takes 2 damage",
        aftereffect="The target is weakened (save ends)",
    )
    fight = wielding(gaze)
    land(fight)
    assert amounts(play(fight, "next", "roll Orc save 9 9 10", "next")) == [2]
    assert has(fight, "Orc") == {"immobilized"}
    assert not amounts(play(fight, "gm: save Orc"))
    assert len(of(play(fight, "next", "next"), "save")) == 1
    assert has(fight, "Orc") == {"weakened"}


@rule("4e.save", "4e.rank")
def test_both_is_one_save_and_identical_effects_merge():
    both = power(hit="the target is dazed and slowed (save ends both)")
    fight = wielding(both, orc=foe(rank="elite"))
    land(fight)
    land(fight, "Ann: ap, attack Orc with Trick")
    assert the(play(fight, "next", "roll Orc save 8", "next"), "save")["saved"]
    assert not has(fight, "Orc")


@rule("4e.duration")
@pytest.mark.parametrize(
    ("until", "nexts"),
    [
        ("start of its next turn", 1),
        ("end of its next turn", 2),
        ("start of your next turn", 3),
        ("end of your next turn", 4),
    ],
)
def test_timed_effects(until, nexts):
    fight = wielding(power(hit=f"the target is slowed until the {until}"), more=[foe("Imp", "J9")])
    land(fight)
    play(fight, *["next"] * (nexts - 1))
    assert has(fight, "Orc") == {"slowed"}
    play(fight, "next")
    assert not has(fight, "Orc")


@rule("4e.duration")
def test_an_effect_ends_on_time_though_its_user_is_dead():
    fight = wielding(
        power(hit="the target is slowed until the end of your next turn"), more=[hero("Bo", "A1")]
    )
    land(fight)
    play(fight, "gm: damage Ann 99", "next", "next", "next")
    assert not has(fight, "Orc")


@rule("4e.duration")
def test_one_stance_ends_another():
    def stance(name, stat):
        return power(
            name,
            action="minor",
            keywords=["stance"],
            effect=f"Until the stance ends, you gain a +2 bonus to {stat}",
        )

    fight = wielding(stance("Bear", "attack rolls"), stance("Crab", "AC"))
    play(fight, "Ann: use Bear, use Crab")
    assert score(swing(fight, 10)) == 15
    play(fight, "next")
    assert needed(swing(fight, 2, "Orc: attack Ann")) == 19


@pytest.mark.parametrize(
    ("trait", "plain", "lines"),
    [
        (
            "Ann deals 5 extra damage against any target she has combat advantage against.",
            4,
            ["gm: condition Orc dazed"],
        ),
        ("While bloodied, you gain a +5 bonus to damage rolls.", 4, ["gm: damage Ann 15"]),
        (
            "Your attacks deal 5 extra damage to any enemy that has one or more of your "
            "allies adjacent to it.",
            4,
            ["gm: place Bo C2"],
        ),
        (
            "When you hit a prone enemy, the attack deals 5 extra damage.",
            4,
            ["gm: condition Orc prone"],
        ),
        (
            "If you have moved at least 1 square this turn, your attacks deal 5 extra damage.",
            4,
            ["Ann: shift B2"],
        ),
    ],
)
def test_a_trait_holds_only_while_its_test_does(trait, plain, lines):
    def damage(*before):
        fight = wielding(power(action="trait", effect=trait), more=[hero("Bo", "A9")])
        play(fight, *before, "roll Ann damage 1")
        return amounts(land(fight, "Ann: attack Orc"))

    assert (damage(), damage(*lines)) == ([plain], [plain + 5])


def test_once_per_round_and_next_roll_are_used_up():
    sneak = power("Sneak", action="trait", effect="Once per round, you deal 5 extra damage")
    aim = power("Aim", action="minor", effect="You gain a +3 power bonus to your next attack roll")
    fight = wielding(sneak, aim)
    events = play(
        fight,
        "roll Ann attack 15 15",
        "roll Ann damage 1 1",
        "Ann: use Aim, attack Orc, ap, attack Orc",
    )
    assert ([score(a) for a in of(events, "attack")], amounts(events)) == ([23, 20], [9, 4])


@rule("4e.usage")
def test_limited_powers_are_spent_unless_reliable_and_missed():
    fight = wielding(power(usage="daily", keywords=["reliable"], hit="1 damage"))
    swing(fight, 2, "Ann: attack Orc with Trick")
    land(fight, "Ann: ap, attack Orc with Trick")
    play(fight, "next", "next")
    assert refusal(fight, "Ann: attack Orc with Trick").rule == "4e.usage"


@rule("4e.usage")
@pytest.mark.parametrize(
    ("usage", "lines", "back"),
    [
        ("recharge \u2684 \u2685", ["roll Ann effect 5"], True),
        ("recharge 5, 6", ["roll Ann effect 4"], False),
        ("recharges when first bloodied", ["gm: damage Ann 15"], True),
        ("recharges when first bloodied", ["gm: damage Ann 14"], False),
    ],
)
def test_recharge(usage, lines, back):
    fight = wielding(power(usage=usage, hit="1 damage"))
    play(fight, "Ann: attack Orc with Trick", *lines, "next", "next")
    assert ("spent" not in fight.creature("Ann").sheet[-1]) == back


def test_requirements_and_kinds_of_target_are_enforced():
    fury = power("Fury", requirement="You must be bloodied", hit="1 damage")
    crush = power("Crush", target="one prone creature", hit="1 damage")
    fight = wielding(fury, crush)
    assert "must be bloodied" in refusal(fight, "Ann: attack Orc with Fury").message
    assert "one prone creature" in refusal(fight, "Ann: attack Orc with Crush").message
    play(fight, "gm: damage Ann 15", "gm: condition Orc prone")
    play(fight, "Ann: attack Orc with Fury, ap, attack Orc with Crush")


def aura(name, words):
    return power(name, range="aura 1", effect=words)


@rule("4e.aura")
def test_overlapping_auras_each_deal_damage_but_only_the_worst_penalty_counts():
    def auras(name, at, penalty):
        heat = aura(
            f"{name} Heat", "Any enemy that starts its turn in the aura takes 2 fire damage."
        )
        return foe(
            name,
            at,
            heat,
            aura(
                f"{name} Dread", f"Enemies in the aura take a -{penalty} penalty to attack rolls."
            ),
        )

    fight = begun(auras("Orc", "C3", 1), auras("Imp", "C2", 3), hero())
    assert amounts(play(fight, "next", "next")) == [2, 2]
    assert score(swing(fight, 10)) == 12
    play(fight, "gm: damage Imp 99")
    assert score(swing(fight, 10, "Ann: ap, attack Orc")) == 14
    play(fight, "Ann: shift A3", "next", "next")
    assert (score(swing(fight, 10)), fight.creature("Ann").hp) == (15, 26)


@rule("4e.zone", "4e.sustain")
def test_a_zone_stays_where_it_was_put_for_as_long_as_it_is_sustained():
    thorns = power(
        range="area burst 1 within 10",
        effect="The burst creates a zone of difficult terrain that lasts until the end of your "
        "next turn. Any creature that enters the zone takes 3 damage.",
        sustain="minor: the zone persists",
    )
    fight = wielding(thorns, orc=foe(at="H3"))
    play(fight, "Ann: use Trick at F3")
    assert refusal(fight, "Ann: sustain").rule == "4e.sustain"
    walk = ("next", "gm: place Orc H3", "Orc: move G3", "next")
    events = play(fight, *walk)
    assert (amounts(events), the(events, "move")["cost"]) == ([3], 2)
    assert amounts(play(fight, "Ann: sustain", *walk)) == [3]
    assert not amounts(play(fight, *walk))


def response(action, trigger, **keys):
    return power("Answer", action=action, trigger=trigger, **keys)


SHIELD = response(
    "immediate interrupt",
    "You are hit by an attack",
    usage="encounter",
    effect="You gain a +4 power bonus to AC until the end of your next turn",
)


@rule("4e.immediate")
@pytest.mark.parametrize(("policy", "hit"), [("always", False), ("ask", True), ("never", True)])
def test_an_interrupt_can_turn_a_hit_into_a_miss_but_is_not_spent_unasked(policy, hit):
    fight = wielding(SHIELD)
    play(fight, f"Ann: {policy} Answer", "next")
    assert swing(fight, 12, "Orc: attack Ann")["hit"] == hit


def test_a_limited_reaction_is_asked_about_and_its_policy_survives_an_edit():
    fight = wielding(SHIELD, ask=True)
    play(fight, "next", "roll Orc attack 12", "Orc: attack Ann")
    assert fight.prompt.text.startswith("Orc hits Ann")
    assert not the(play(fight, "yes"), "attack")["hit"]
    play(fight, "Ann: never Answer", "gm: set Ann speed 5")


@rule("4e.immediate")
@pytest.mark.parametrize(
    "keys", [{"effect": "You teleport 3 squares"}, {"hit": "the target is stunned (save ends)"}]
)
def test_an_interrupted_attack_is_checked_again_and_may_be_lost(keys):
    fight = wielding(response("immediate interrupt", "An enemy attacks you", **keys))
    events = play(fight, "next", "roll Ann attack 19", "Orc: attack Ann")
    assert (of(events, "attack", actor="Orc"), len(of(events, "lost"))) == ([], 1)
    assert refusal(fight, "Orc: total-defense").rule in ("4e.actions", "4e.stunned")


@rule("4e.immediate")
def test_one_immediate_action_between_turns_and_none_on_your_own():
    riposte = response(
        "immediate reaction",
        "An enemy hits or misses you",
        effect="The triggering enemy takes 1 damage",
    )
    fight = wielding(riposte, orc=foe(rank="elite"))
    assert not amounts(play(fight, "Ann: move B2"), "Orc")
    assert amounts(play(fight, "next", "Orc: attack Ann, ap, attack Ann"), "Orc") == [1]
    assert amounts(play(fight, "next", "next", "Orc: attack Ann"), "Orc") == [1]


@pytest.mark.parametrize(
    ("trigger", "lines", "fires"),
    [
        ("An enemy adjacent to you shifts", ["Orc: shift D3"], True),
        ("An enemy adjacent to you shifts", ["Orc: move D3"], False),
        ("An enemy moves adjacent to you", ["gm: place Orc F3", "Orc: move C3"], True),
        ("An enemy moves adjacent to you", ["Orc: shift C2"], False),
        ("An enemy leaves a square adjacent to you", ["Orc: shift D3"], True),
        ("An enemy ends its turn adjacent to you", ["next"], True),
        (
            "An enemy saves",
            ["gm: condition Orc slowed save ends", "roll Orc save 10", "next"],
            True,
        ),
        (
            "An ally within 5 squares of you is hit by a melee attack",
            ["roll Orc attack 19", "Orc: attack Bo"],
            True,
        ),
        ("An ally drops to 0 hit points", ["gm: damage Bo 30"], True),
        (
            "An enemy scores a critical hit against you",
            ["roll Orc attack 19", "Orc: attack Ann"],
            False,
        ),
        (
            "An enemy scores a critical hit against you",
            ["roll Orc attack 20", "Orc: attack Ann"],
            True,
        ),
        ("You take fire damage", ["gm: damage Ann 1 cold"], False),
        ("You take fire damage", ["gm: damage Ann 1 fire"], True),
        ("You are pushed, pulled, or slid", ["roll Orc attack 19", "Orc: bull-rush Ann"], True),
        (
            "An enemy marked by you makes an attack that doesn't include you",
            ["gm: condition Orc marked by Ann", "Orc: attack Bo"],
            True,
        ),
        (
            "An enemy marked by you makes an attack that doesn't include you",
            ["gm: condition Orc marked by Ann", "Orc: attack Ann"],
            False,
        ),
    ],
)
def test_triggers(trigger, lines, fires):
    fight = wielding(
        response("immediate reaction", trigger, effect="You gain 5 temporary hit points"),
        more=[hero("Bo", "C4")],
    )
    assert bool(of(play(fight, "next", *lines), "temporary-hp")) == fires


def test_a_reroll_a_death_throe_and_a_resistance_against_one_attack():
    luck = response("free", "You miss with an attack", effect="Reroll the attack roll")
    throe = response(
        "no action",
        "The orc drops to 0 hit points",
        effect="Each enemy adjacent to the orc takes 9 damage",
    )
    tough = power(
        "Tough",
        action="immediate interrupt",
        trigger="The orc takes damage from an attack",
        effect="The orc gains resist 3 all against the triggering attack",
    )
    fight = wielding(luck, orc=foe("Orc", "C3", throe, tough, hp=5))
    assert amounts(
        play(fight, "roll Ann attack 2 19 19", "roll Ann damage 1 1", "Ann: attack Orc")
    ) == [1]
    assert amounts(play(fight, "Ann: ap, attack Orc")) == [4, 9]


def test_an_attached_trigger_watches_its_target():
    fight = wielding(
        power(hit="If the target moves before the end of your next turn, it takes 5 damage"),
        more=[foe("Imp", "J9")],
    )
    land(fight)
    assert amounts(play(fight, "next", "Orc: shift C2, shift B2", "next", "Imp: shift J8")) == [5]


@rule("4e.actions")
def test_only_one_free_attack_a_turn():
    fight = wielding(power(action="free", hit="1 damage"))
    play(fight, "Ann: use Trick on Orc")
    assert refusal(fight, "Ann: use Trick on Orc").rule == "4e.actions"
    assert of(play(fight, "next", "Ann: use Trick on Orc"), "attack")


@pytest.mark.parametrize(
    "keys",
    [
        {
            "action": "no action",
            "trigger": "You take damage",
            "effect": "Each creature within 5 squares of you takes 1 damage",
        },
        {"effect": "You use Trick ten times"},
    ],
)
def test_a_loop_of_powers_is_stopped_with_a_message(keys):
    loop = power(**keys)
    fight = wielding(
        loop, hp=9999, orc=foe("Orc", "C3", loop, hp=9999), more=[foe("Imp", "C2", loop, hp=9999)]
    )
    events = play(fight, "Ann: use Trick" if "action" not in keys else "gm: damage Orc 1")
    assert any("Reactions stop here" in event["text"] for event in events)
    assert len(events) < 2000


@pytest.mark.parametrize(
    ("words", "damage", "unread"),
    [
        ("3 damage, and the target turns into a newt", [3], "the target turns into a newt"),
        (
            "3 damage, and the target is dazed and sings (save ends both)",
            [3],
            "the target is dazed and sings (save ends both)",
        ),
        ("The target is dazed", [], "The target is dazed"),
        ("3 damage if the moon is full", [], "3 damage if the moon is full"),
        (
            "The target takes ongoing 5 damage and sings until dawn",
            [],
            "The target takes ongoing 5 damage and sings until dawn",
        ),
    ],
)
def test_a_clause_that_is_not_read_is_listed_and_shown_and_never_half_applied(
    words, damage, unread
):
    fight = begun(hero("Ann", "B3", power(hit=words)), foe())
    assert the(fight.events(), "unread")["text"].endswith(f"Hit: {unread}")
    events = land(fight)
    assert the(events, "unread")["text"].endswith(f"Hit: {unread}")
    assert (amounts(events), has(fight, "Orc")) == (damage, set())
    assert not of(fight.events(seat=["Orc"]), "unread")


def test_a_power_whose_trigger_is_not_read_waits_for_an_order():
    fight = begun(
        foe(), hero("Ann", "B3", response("immediate reaction", "A bell rings", hit="1 damage"))
    )
    assert "A bell rings" in the(fight.events(), "unread")["text"]
    assert of(play(fight, "Ann: use Answer on Orc"), "attack")
    assert refusal(fight, "Ann: use Answer on Orc").rule == "4e.immediate"


@pytest.mark.parametrize(
    "line",
    [
        "attack: +5 vs Luck",
        "attack: five",
        "range: melee far",
        "range: area burst 1",
        "hit: 1d damage",
        "hit: 1d0+3 damage",
        "hit: 2d6++3 damage",
        "hit: 1[W] damage",
        "usage: weekly",
        "crit: lots",
    ],
)
def test_a_malformed_power_is_named_with_its_line(line):
    keys = {"range": "melee 1", "attack": "+5 vs AC", "hit": "1 damage"}
    keys.pop(line.partition(":")[0], None)
    lines = [
        "ruleset: 4e",
        "sides:",
        "  foes:",
        "  - name: Orc",
        "    hp: 9",
        "    powers:",
        "    - name: Smash",
    ]
    lines += [
        f"      {each}" for each in (line, *(f"{key}: {value}" for key, value in keys.items()))
    ]
    with pytest.raises(InputError) as caught:
        Fight.from_text("\n".join(lines))
    assert caught.value.line == 8
    assert "Smash" in caught.value.cause or line.startswith("crit")


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_are_read_in_full(example):
    assert not of(Fight.open(example).events(), "unread")
