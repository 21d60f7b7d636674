import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rxncast.planning.aims import Aim, Belief, chance_of_best, expected_gain, front, worths_of
from rxncast.table.outcome import Outcome

YIELD, EE = Outcome("yield", "yield"), Outcome("ee", "ee", signed=True)
DRAWS = np.random.default_rng(0).normal(size=(2, 200_000))
HEAVY_DRAWS = np.random.default_rng(1).standard_t(5, size=(2, 200_000))


def belief(mean, deviation):
    return Belief(np.array([float(mean)]), np.array([float(deviation)]))


@pytest.mark.parametrize(
    ("aim", "mean", "best"),
    [
        (Aim(YIELD), 85, 90),
        (Aim(YIELD, "min"), 15, 10),
        (Aim(EE, "min"), -60, -75),
        (Aim(EE, "either"), -5, 20),
        (Aim(Outcome("rate", "number")), 120, 130),
    ],
)
def test_gain_and_chance_match_sampling(aim, mean, best):
    worths = worths_of([aim], np.array([[best]], float))
    sampled = aim.worth(mean + 20 * DRAWS[0]).clip(max=aim.ceiling + 5) - worths[0, 0]
    gain = expected_gain([aim], [belief(mean, 20)], worths)
    assert gain == pytest.approx(sampled.clip(min=0).mean(), rel=0.02)
    chance = chance_of_best([aim], [belief(mean, 20)], worths)
    results = aim.worth(mean + 20 * HEAVY_DRAWS[0])
    won = results[(results < 100) | (aim.outcome != EE)] > worths[0, 0]
    assert chance == pytest.approx(won.mean(), abs=0.005)


def test_two_aims_gain_the_area_added_under_the_front():
    aims, beliefs = [Aim(YIELD), Aim(EE)], [belief(60, 20), belief(70, 25)]
    worths = np.array([[40, 90], [80, 50], [30, 30], [95, np.nan]])
    y, e = (60 + 20 * DRAWS[0]).clip(0, 105), (70 + 25 * DRAWS[1]).clip(0, 105)

    def under(width, height):
        return np.minimum(y, width) * np.minimum(e, height)

    added = y * e - under(40, 90) - under(80, 50) + under(40, 50)
    assert expected_gain(aims, beliefs, worths) == pytest.approx(added.mean(), rel=0.02)
    y, e = 60 + 20 * HEAVY_DRAWS[0], 70 + 25 * HEAVY_DRAWS[1]
    y, e = y[e < 100], e[e < 100]
    matched = ((y <= 40) & (e <= 90)) | ((y <= 80) & (e <= 50))
    assert chance_of_best(aims, beliefs, worths) == pytest.approx(1 - matched.mean(), abs=0.005)


def test_a_quantitative_yield_cannot_be_beaten_but_candidates_are_still_ranked():
    beliefs, worths = [Belief(np.array([50.0, 90.0]), np.array([10.0, 10.0]))], np.array([[100.0]])
    assert not chance_of_best([Aim(YIELD)], beliefs, worths).any()
    low, high = expected_gain([Aim(YIELD)], beliefs, worths)
    assert high > 100 * low > 0


@pytest.mark.parametrize(
    ("results", "reactions", "chance"),
    [
        ([1, 2, 3, np.nan], [0, 1, 2, 3], 1 / 2),
        ([3, 3, 3, 1], [0, 1, 2, 3], 1 / 4),
        ([3, 3, 3, 1], [0, 0, 0, 1], 1 / 2),  # one reaction, repeated
        ([3, 3, 3, 3], [0, 1, 2, 3], 1 / 5),
    ],
)
def test_even_odds_of_passing_a_plateau_follow_the_rule_of_succession(results, reactions, chance):
    aim = Aim(Outcome("ddG", "ddg")).after(np.array(results, float), np.array(reactions))
    assert aim.chance(belief(3, 1), 3) == pytest.approx(chance)
    assert aim.chance(belief(2, 1), 2) == pytest.approx(1 / 2)


@pytest.mark.parametrize(
    ("results", "chance"),
    [([90, 50], 1 / 2), ([99.99, 50], 1 / 3), ([99.99, 95, 91, 50], 1 / 5)],
)
def test_yields_just_short_of_quantitative_make_it_less_likely(results, chance):
    aim = Aim(YIELD).after(np.array(results, float), np.arange(len(results)))
    assert aim.chance(belief(100, 10), 99.999) == pytest.approx(chance, abs=1e-3)


@given(st.lists(st.sampled_from([0, 40, 95, 99, 100]), min_size=1), st.sampled_from([YIELD, EE]))
def test_a_higher_worth_is_never_likelier(results, outcome):
    aim = Aim(outcome).after(np.array(results, float), np.arange(len(results)))
    chances = np.array([aim.chance(belief(90, 15), worth) for worth in range(-5, 105)]).ravel()
    assert np.all(np.diff(chances, prepend=1, append=0) <= 0)


def test_failures_are_no_plateau():
    aim = Aim(YIELD).after(np.zeros(9), np.arange(9))
    assert aim.chance(belief(0, 5), 0) == pytest.approx(1 / 2, abs=1e-3)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=12))
def test_the_front_holds_each_unmatched_result_once(points):
    worths = np.array(points, float).reshape(-1, 2)
    unmatched = {
        p for p in points if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in points)
    }
    assert [points[row] for row in front(worths)] == sorted(unmatched)
