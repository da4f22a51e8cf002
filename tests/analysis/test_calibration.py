"""Seeded simulations: intervals cover, and comparisons keep their false-alarm rate."""

import numpy as np
import pytest
from scipy import stats
from support.results import episodes, figures, results_of, standings

from benchwright.analysis.compare import compare
from benchwright.analysis.estimates import Estimate, holm, p_value, pairwise
from benchwright.analysis.pairs import Question

SCORES = {
    "binary": (0.5, lambda r, n: r.random(n) < 0.5),
    "rare passes": (0.1, lambda r, n: r.random(n) < 0.1),
    "rare failures": (0.95, lambda r, n: r.random(n) < 0.95),
    "uniform": (0.5, lambda r, n: r.random(n)),
    "skewed low": (0.2, lambda r, n: r.beta(0.5, 2, n)),
    "skewed high": (0.9, lambda r, n: r.beta(0.9, 0.1, n)),
    "gated": (0.25 * 0.8, lambda r, n: (r.random(n) < 0.25) * (0.4 + 0.6 * r.beta(4, 2, n))),
    "rarely gated out": (0.92 * 0.9, lambda r, n: (r.random(n) < 0.92) * r.beta(18, 2, n)),
    "four attempts": (0.4, lambda r, n: r.binomial(4, r.beta(0.4, 0.6, n)) / 4),
}


@pytest.mark.parametrize("tasks", [20, 100, 500])
@pytest.mark.parametrize("kind", SCORES)
def test_intervals_cover_about_95_percent(kind, tasks):
    truth, draw = SCORES[kind]
    low, high = Estimate.of(draw(np.random.default_rng(1), (4000, tasks)).astype(float)).bounds()
    coverage = np.mean((low <= truth) & (truth <= high))
    print(f"{kind}, {tasks} tasks: {coverage:.3f}")
    assert 0.93 <= coverage <= (0.995 if tasks == 20 else 0.97)


@pytest.mark.parametrize("tasks", [20, 100, 500])
@pytest.mark.parametrize("kind", SCORES)
def test_differences_between_equals_rarely_raise_an_alarm(kind, tasks):
    random, draw = np.random.default_rng(2), SCORES[kind][1]
    differences = draw(random, (4000, tasks)).astype(float) - draw(random, (4000, tasks))
    alarms = np.mean(np.abs(Estimate.of(differences, floor=-1).z()) > 1.96)
    print(f"{kind}, {tasks} tasks: {alarms:.3f}")
    assert (0 if tasks == 20 else 0.03) <= alarms <= 0.062


@pytest.mark.parametrize("tasks", [1, 2, 20, 500])
@pytest.mark.parametrize("score", [0.0, 0.7, 1.0])
def test_an_interval_never_collapses(tasks, score):
    low, high = standings(episodes("m", [score] * tasks))["m"]["mean_ci"]
    assert 0 <= low <= score <= high <= 1
    assert high - low > 1 / (tasks + 1)


def test_passes_get_nearly_jeffreys_interval():
    interval = Estimate.of(np.arange(105.0) // 70).interval()
    assert interval == pytest.approx(stats.beta.interval(0.95, 35.5, 70.5), abs=0.002)


def test_the_test_and_the_interval_agree():
    estimate = Estimate.of(np.array([0, 0, 0, 0.3, 1, 1, -0.2, 0, 0.1]), floor=-1)
    assert [p_value(estimate.z(end)) for end in estimate.interval()] == pytest.approx([0.05, 0.05])


def test_pairwise_equals_each_pair_taken_alone():
    values = np.random.default_rng(3).beta(0.5, 2, (3, 30))
    values[0, :4] = values[2, 10:15] = np.nan
    assert pairwise(values).z()[0, 2] == pytest.approx(Estimate.of(values[0] - values[2], floor=-1).z())


def test_holm():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_repeating_attempts_does_not_narrow_the_interval():
    once = standings(episodes("m", [0, 1] * 10))["m"]
    assert standings(episodes("m", [[0] * 50, [1] * 50] * 10))["m"]["mean_ci"] == once["mean_ci"]


def equals(random, models, tasks=100):
    ease = random.beta(2, 2, tasks)
    tags = lambda task: {"family": str(task % 4)}  # noqa: E731
    return [row for m in models for row in episodes(m, (random.random(tasks) < ease) * 1.0, tags=tags)]


def test_compare_keeps_its_false_alarm_rate_over_many_pairs_and_slices():
    random, totals, slices = np.random.default_rng(4), 0, 0
    for _ in range(300):
        found = compare(results_of(equals(random, "abcd")), Question()).figures
        totals += any(row["verdict"] != "unsettled" for row in found[0].rows)
        slices += any(figure.name == "moved_slices" for figure in found)
    print(totals / 300, slices / 300)
    assert totals / 300 <= 0.07
    assert slices / 300 <= 0.07


def test_routing_between_equals_gains_only_in_hindsight():
    random = np.random.default_rng(5)
    rows = [figures(equals(random, "abcd"), "routing")["routing"].rows[0] for _ in range(150)]
    misses = np.mean([not row["gain_ci"][0] <= 0 <= row["gain_ci"][1] for row in rows])
    print(misses)
    assert abs(np.mean([row["gain"] for row in rows])) < 0.015
    assert np.mean([row["hindsight"] - row["single"] for row in rows]) > 0.05
    assert misses <= 0.08
