import pytest
from scipy import stats
from support.results import episodes, figures


def group(loose, size, gate=False):
    return {"loose": loose, "strict": None if loose is None else loose == 1, "size": size, "gate": gate}


def test_the_gate_is_told_apart_from_the_rest():
    rows = episodes(
        "m",
        [0.8, 0, 0, 0],
        gate_passed=lambda task: task == 0,
        groups=lambda task: {
            "must": group(0.8 if task else 1, 5, True),
            "good": group([1, 0.4, 0.6, 0.8][task], 5),
        },
    )
    row = figures(rows, "gate")["gate"].rows[0]
    assert [row[key] for key in ("gate_pass_rate", "conditional_score", "rest_met", "rest:good")] == [
        0.25,
        0.8,
        0.6,
        0.6,
    ]


def test_strict_is_shown_by_size_beside_independent_failures():
    parts = [group(1, 2), group(0.5, 2), group(0.25, 4), group(0.25, 4)]
    found = figures(episodes("m", [0.5] * 4, groups=lambda task: {"process": parts[task]}), "groups")
    row = found["groups"].rows[0]
    assert (row["loose"], row["strict"], row["independent"]) == (0.5, 0.25, (0.25 + 0.0625) / 2)
    by_size = [(r["size"], r["tasks"], r["strict"], r["independent"]) for r in found["strict_by_size"].rows]
    assert by_size == [(2, 2, 0.5, 0.25), (4, 2, 0, 0.0625)]


def test_a_group_that_is_mostly_unjudged_has_no_figure():
    rows = episodes("m", [0] * 4, groups=lambda task: {"judged": group(None if task else 1, 2)})
    assert figures(rows, "groups")["groups"].rows[0]["loose"] is None


def test_a_slice_needs_its_own_coverage():
    rows = episodes("m", [1, None] + [0, 1] * 9, tags=lambda task: {"level": "hard" if task < 2 else "easy"})
    found = {row["value"]: (row["mean"], row["coverage"]) for row in figures(rows, "slices")["slices"].rows}
    assert found == {"easy": (0.5, 1), "hard": (None, 0.5)}


def test_baselines_and_gaps_do_not_decide_what_all_fail():
    rows = episodes("a", [0, 1, 1, 0] + [1] * 6) + episodes("b", [0, 1, 0, None] + [1] * 6)
    found = figures(rows + episodes(None, [1] * 10, agent="oracle"), "tasks")
    assert found["tasks"].facts["all_fail"] == ["t0"]
    assert (found["tasks"].rows[0]["task"], found["tasks"].rows[0]["discrimination"]) == ("t2", 0.5)
    assert [(row["solvers"], row["tasks"]) for row in found["solvers"].rows] == [(0, 1), (1, 1), (2, 7)]


def test_an_unscored_criterion_has_not_failed():
    rows = episodes("a", [0], verdicts={"x": 0, "y": 0.5, "z": None}) + episodes(
        "b", [0], verdicts={"x": 0, "y": 1}
    )
    assert [(r["criterion"], r["fail_rate"]) for r in figures(rows, "criteria")["criteria"].rows] == [
        ("x", 1),
        ("y", 0.5),
    ]


def test_overlap_against_the_superset_expectation():
    rows = episodes("a", [int(i < 61) for i in range(223)]) + episodes(
        "b", [int(35 <= i < 82) for i in range(223)]
    )
    found = figures(rows, "overlap")
    pair = found["overlap"].rows[0]
    assert (pair["shared"], pair["jaccard"], pair["superset"]) == pytest.approx((26, 0.317, 0.770), abs=0.001)
    assert [(r["name"], r["unique"], r["covered"]) for r in found["cover"].rows] == [
        ("a", 35, 61),
        ("b", 21, 82),
    ]


def test_routing_finds_a_real_division_of_labour():
    tags = lambda task: {"kind": "xy"[task % 2]}  # noqa: E731
    rows = episodes("a", [1, 0] * 30, tags=tags) + episodes("b", [0, 1] * 20 + [0, 0] * 10, tags=tags)
    row = figures(rows, "routing")["routing"].rows[0]
    assert row["routes"] == {"x": "a", "y": "b"}
    assert row["routed"] == pytest.approx(5 / 6)
    assert row["gain_ci"][0] > 0


def test_the_frontier_leaves_out_the_beaten_and_the_unpriced():
    entries = {"cheap": ([1, 0], 1), "best": ([1, 1], 4), "beaten": ([1, 0], 2), "unpriced": ([1, 1], None)}
    rows = [
        row for m, (scores, cost) in entries.items() for row in episodes(m, scores, cost_usd=cost, turns=3)
    ]
    found = figures(rows, "cost")
    assert {row["name"]: (row["frontier"], row["cost_per_pass"]) for row in found["cost"].rows} == {
        "cheap": (True, 2),
        "best": (True, 4),
        "beaten": (False, 4),
        "unpriced": (None, None),
    }
    assert found["usage"].rows[0]["turns"] == 3


def test_correlation_with_an_index_names_the_outlier():
    scores, index = [0.1, 0.21, 0.3, 0.9, 0.5, 0.59, 0.7], [10, 20, 30, 40, 50, 50, 70]
    rows = [row for i, score in enumerate([*scores, 0.5]) for row in episodes(f"lab/m-{i}", [score])]
    figure = figures(rows, "index", index={f"M {i}": value for i, value in enumerate(index)})["index"]
    assert figure.facts["pearson"] == pytest.approx(stats.pearsonr(index, scores)[0])
    assert figure.facts["spearman"] == pytest.approx(stats.spearmanr(index, scores)[0])
    assert [row["model"] for row in figure.rows if row["outlier"]] == ["lab/m-3"]
    assert "Not in the index: lab/m-7." in figure.notes


def test_harness_shift_leaves_out_a_modified_agent_that_the_leaderboard_keeps():
    means = {("a", "one"): 0.8, ("b", "one"): 0.6, ("a", "two"): 0.5, ("b", "two"): 0.7, ("a", "tuned"): 1.0}
    rows = [r for (m, a), s in means.items() for r in episodes(m, [s] * 5, agent=a, modified=a == "tuned")]
    found = figures(rows, "harness")
    assert found["shift"].facts == {"mean_absolute_shift": 0.2, "rank_changes": 2}
    assert {row["candidate"] for row in found["comparison"].rows} == {"two"}
    assert (found["leaderboard"].rows[0]["agent"], found["leaderboard"].rows[0]["modified"]) == (
        "tuned",
        True,
    )


def test_a_variant_is_measured_from_the_default():
    rows = episodes("m", [1] * 20, variant="skill") + episodes("m", [0, 1] * 10)
    row = figures(rows, "variants")["comparison"].rows[0]
    assert (row["baseline"], row["difference"], row["verdict"]) == ("default", 0.5, "better")


def test_an_unranked_contestant_has_a_score_in_no_figure():
    extras = {
        "tags": lambda t: {"k": str(t % 2)},
        "groups": {"g": group(1, 2)},
        "gate_passed": True,
        "cost_usd": 1,
    }
    rows = episodes("a", [[0, 1]] * 100, **extras) + episodes("b", [0.5] * 100, **extras)
    found = figures(rows + episodes("down", [0.8765] + [None] * 99, **extras), "all")
    assert len(found) > 10
    assert "0.8765" not in repr(found)
    assert {name for name, f in found.items() if any(r.get("name") == "down" for r in f.rows)} == {
        "leaderboard",
        "cost",
    }
