import pytest
from msgspec.structs import replace

from roundkeeper import Fight, InputError, compare, simulate
from roundkeeper.simulation.playing import play_batch
from roundkeeper.simulation.runs import variants_of
from tests.simulation.kit import ANN, BO, EXAMPLES, brute, duel, written


def test_each_variant_is_the_simulation_with_that_option():
    comparison = compare("ford-2e", "Critical Hits", 12, seed=4, jobs=1)

    assert [variant.value for variant in comparison.variants] == ["off", "on"]
    for variant in comparison.variants:
        alone = simulate("ford-2e", 12, seed=4, options={"critical-hits": variant.value}, jobs=1)
        assert (variant.sides, variant.mean_attacks) == (alone.sides, alone.mean_attacks)


def test_the_baseline_is_the_encounters_own_value(tmp_path):
    file = duel(tmp_path, "2e", options={"critical-hits": "on"})

    comparison = compare(file, "critical-hits", 2, jobs=1)

    assert comparison.baseline == "on"
    assert [variant.difference is None for variant in comparison.variants] == [False, True]


def test_a_rule_that_never_comes_into_play_changes_no_fight(tmp_path):
    _, variant = compare(duel(tmp_path, "2e"), "charge-distance", 50, jobs=1).variants

    assert variant.difference.verdict == "no clear difference: it changed no fight"
    assert variant.difference.wins.interval[0] < variant.difference.wins.by == 0


def test_all_options_are_ranked_by_what_they_change(tmp_path):
    # Only critical hits touch a duel of adjacent monsters, and only Ann can score them.
    sides = {
        "west": [brute("2e", ANN, hp=6, at="A1", attacks=[{"name": "claw", "damage": "5"}])],
        "east": [
            brute("2e", BO, hp=10, at="B1", thac0=21, attacks=[{"name": "maw", "damage": "9"}])
        ],
    }

    baseline, first, *others = compare(written(tmp_path, "2e", sides), "all", 250, seed=1).variants

    assert (baseline.value, first.value) == ("as it is", "critical-hits=on")
    assert first.difference.verdict == "more wins, fewer deaths and fewer wipes for west"
    assert {other.difference.fights_changed for other in others} == {0}


def test_a_range_of_counts_finds_the_fair_fight(tmp_path):
    # Two against two of the same creature is even.
    sides = {"west": [brute("2e", ANN, count=2)], "east": [brute("2e", ANN, name="Orc")]}

    comparison = compare(written(tmp_path, "2e", sides, map="6x6"), "orc=1..3", 60, seed=1, jobs=1)

    one, two, three = (variant.wins["west"] for variant in comparison.variants)
    assert one > two > three
    assert (comparison.vary, comparison.baseline, comparison.fairest) == ("Orc.count", 1, 2)


def creatures(file, vary):
    variants = variants_of(file, vary, None, None)
    return [list(each.table().state.creatures.values())[1:] for each in variants.scenarios]


def test_a_count_cuts_or_extends_the_lists_of_squares_and_hit_points(tmp_path):
    orcs = brute("2e", BO, name="St. Orc", Count=2, AT=["K5", "K9"])
    orcs["Hit Points"] = [orcs.pop("hp"), 3]
    file = written(tmp_path, "2e", {"west": [brute("2e", ANN)], "east": [orcs]})

    one, three = creatures(file, "st. orc.count=1,3")

    assert [(orc.at, orc.hp) for orc in one] == [((10, 4), 7)]
    assert [orc.hp for orc in three] == [7, 3, 7]
    assert [orc.at for orc in three[:2]] == [(10, 4), (10, 8)]
    assert max(abs(three[2].at[0] - 10), abs(three[2].at[1] - 4)) == 1


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("2..4", [2, 3, 4]),
        ("2-4", [2, 3, 4]),
        ("2\u20134", [2, 3, 4]),
        ("4 to 2", [2, 3, 4]),
        ("0..6:3", [0, 3, 6]),
        ("-2..-1, 5,5", [-2, -1, 5]),
    ],
)
def test_a_range_is_read_as_people_type_it(values, expected, tmp_path):
    varied = creatures(duel(tmp_path, "2e"), f"Bo.AC={values}")
    assert [bo.ac for (bo,) in varied] == expected


@pytest.mark.parametrize(
    "entry",
    [{"monster": "goblin", "count": 2}, {"stats": "Goblins (2): AC 6; HD 1; hp 4, 5; D 1-6"}],
)
def test_bestiary_monsters_and_stat_blocks_vary_by_their_names(entry, tmp_path):
    file = written(tmp_path, "2e", {"west": [brute("2e", ANN)], "east": [entry]})

    assert [len(group) for group in creatures(file, "goblins=1..3")] == [1, 2, 3]
    assert variants_of(file, "goblin=1..3", None, None).baseline == 1


def test_an_included_creature_cannot_vary_and_is_told_why(tmp_path):
    party = written(tmp_path, "2e", {"party": [brute("2e", ANN)]})
    file = written(tmp_path, "2e", {"west": [{"include": party.name}], "east": [brute("2e", BO)]})

    with pytest.raises(InputError, match="Ann is in an included file"):
        compare(file, "Ann.hp=5,9")


def test_a_number_inside_another_key_can_vary(tmp_path):
    varied = creatures(duel(tmp_path, "4e"), "Bo.defenses.AC=14,18")
    assert [(bo.defenses["ac"], bo.defenses["will"]) for (bo,) in varied] == [(14, 20), (18, 20)]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("critical-hit", "unknown option 'critical-hit'; vary ability-move, .*critical-hits"),
        ("critical-hits=often", "choose from off or on"),
        ("Orc.count=0..3", "with Orc.count at 0: count: 0 is outside 1 to 500"),
        ("Orc.count=1..900000", "limit of 40 values"),
        ("Orc.count=4", "two values or more"),
        ("Orc.count=1..4:0", "0 is outside"),
        ("Orcc.count=1..4", "did you mean 'Orc'"),
        ("Orc.cuont=1..4", "did you mean 'count'"),
        ("Orc.ac.rear=1..4", "ac has no part called 'rear'"),
    ],
)
def test_what_cannot_vary_is_named(vary, message):
    with pytest.raises(InputError, match=message):
        compare("ford-2e", vary)


def test_in_a_fight_in_progress_options_vary_and_numbers_do_not():
    fight = Fight.open("ford-2e")

    assert len(compare(fight, "critical-hits", 1, jobs=1).variants) == 2
    with pytest.raises(InputError, match="only options can vary"):
        compare(fight, "Orc.count=1..3")


@pytest.mark.parametrize("example", EXAMPLES)
def test_sparing_the_fights_that_an_option_cannot_touch_changes_no_result(example):
    scenarios = variants_of(example, "all", None, None).scenarios

    together = play_batch(scenarios, 1, range(1, 4))

    in_full = [replace(scenario, only_change="") for scenario in scenarios]
    assert together == play_batch(in_full, 1, range(1, 4))
