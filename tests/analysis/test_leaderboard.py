import numpy as np
import pytest
from support.results import episodes, figures, results_of, standings

from benchwright.analysis.leaderboard import below, leaderboards


def unscored(task, passed, **columns):
    return {"task": f"u{task}", "model": "m", "status": "unscored", "passed": passed, **columns}


def test_order_is_by_pass_rate_then_mean_and_full_ties_share_a_rank():
    scores = {"steady": [0.7, 0.7], "low": [0.8, 0], "high": [0.8, 0.2], "twin": [0.2, 0.8]}
    rows = standings([row for model in scores for row in episodes(model, scores[model])], pass_mark=0.8)
    assert {name: row["rank"] for name, row in rows.items()} == {"high": 1, "twin": 1, "low": 3, "steady": 4}


def test_attempts_are_averaged_within_a_task():
    row = standings(episodes("m", [[1, 1, 1, 0], [0, 0]]))["m"]
    assert (row["mean"], row["passed"], row["tasks"], row["best_of_n"]) == (0.375, 0.75, 2, 0.5)
    assert row["pass_hat_k"] == {"1": 0.375, "2": 0.25}
    assert row["pass_at_k"] == {"1": 0.375, "2": 0.5}


def test_rounding_does_not_miss_the_pass_mark():
    assert standings(episodes("m", [0.7 + 0.1]), pass_mark=0.8)["m"]["passed"] == 1


def test_a_pass_mark_replaces_the_stated_passes():
    rows = episodes("m", [0.5, 0.9], passed=True)
    assert [standings(rows, pass_mark=mark)["m"]["passed"] for mark in (None, 0.8)] == [2, 1]


def test_tracks_are_never_averaged():
    results = results_of(episodes("m", [1], track="web") + episodes("m", [0], track="code"))
    assert [(board.track, board.rows[0]["mean"]) for board in leaderboards(results)] == [
        ("code", 0),
        ("web", 1),
    ]


def test_errors_stay_outside_the_mean():
    row = standings(episodes("m", [1] * 9 + [None]))["m"]
    assert (row["mean"], row["coverage"], row["rank"]) == (1, 0.9, 1)


def test_one_scored_and_99_in_error_has_no_figure():
    rows = episodes("m", [1] + [None] * 99)
    row = standings(rows)["m"]
    assert row["coverage"] == 0.01
    assert {row[key] for key in ("rank", "mean", "mean_ci", "passed", "pass_rate", "pass_rate_ci")} == {None}
    assert row["pass_hat_k"] == {}
    assert standings(rows, min_coverage=0)["m"]["mean"] == 1


def test_skipping_tasks_lowers_coverage_but_a_smaller_variant_does_not():
    rows = standings(
        episodes("a", [1] * 10) + episodes("b", [1] * 2) + episodes("a", [1] * 3, variant="hint")
    )
    assert {name: row["coverage"] for name, row in rows.items()} == {
        "a [default]": 1,
        "a [hint]": 1,
        "b [default]": 0.2,
    }


def test_decided_unscored_episodes_count_in_the_pass_rate():
    row = standings([*episodes("m", [1] * 9), unscored(0, False)])["m"]
    assert (row["mean"], row["pass_rate"], row["passed"]) == (1, 0.9, 9)


def test_a_judge_outage_that_decides_only_failures_does_not_bias_the_pass_rate():
    rows = episodes("m", [0, 1] * 45) + [unscored(i, None if i % 2 else False) for i in range(10)]
    row = standings(rows)["m"]
    assert (row["pass_rate"], row["pass_rate_range"]) == (0.5, (0.45, 0.5))


def test_decided_episodes_still_bound_the_rate_when_some_are_open():
    rows = episodes("m", [1] * 90) + [unscored(i, False if i else None) for i in range(10)]
    assert standings(rows)["m"]["pass_rate"] == 0.91


def test_a_new_pass_mark_is_applied_to_an_unscored_range():
    rows = [*episodes("m", [0] * 9), unscored(0, None, score_low=0.6, score_high=0.9)]
    assert standings(rows, pass_mark=0.5)["m"]["pass_rate"] == 0.1


def test_unknown_cost_is_not_zero():
    rows = episodes("known", [1, 1], cost_usd=0.25) + episodes(
        "partly", [1, 1], cost_usd=[0.25, None].__getitem__
    )
    rows += episodes("unrun", [None, None], cost_usd=0.0) + episodes(
        "cut", [1, None], cost_usd=[0.25, None].__getitem__
    )
    costs = {name: row["cost_usd"] for name, row in standings(rows).items()}
    assert costs == {"known": 0.5, "partly": None, "unrun": None, "cut": 0.25}


def test_only_clear_leads_narrow_the_ranks():
    rows = standings(episodes("a", [1] * 40) + episodes("b", [0] + [1] * 39) + episodes("c", [0, 1] * 20))
    assert [row["rank_range"] for row in rows.values()] == [(1, 2), (1, 2), (3, 3)]


def test_versions_are_never_mixed_silently():
    rows = episodes("a", [1, 1], version="1") + episodes("b", [1, 1], version=["1", "2"].__getitem__)
    for mix, coverage in ((False, 2 / 3), (True, 1)):
        board = figures(rows, "leaderboard", mix_versions=mix)["leaderboard"]
        assert "Different versions of 1 task (t1)" in board.notes[0]
        assert board.rows[0]["coverage"] == pytest.approx(coverage)


def test_one_id_in_two_suites_is_two_tasks():
    assert standings(episodes("m", [1], suite="x") + episodes("m", [0], suite="y"))["m"]["tasks"] == 2


def test_contestants_who_ran_different_suites_get_a_board_for_each():
    results = results_of(episodes("a", [1], suite="x") + episodes("b", [0], suite="y"))
    assert [(board.suite, len(board.rows)) for board in leaderboards(results)] == [("x", 1), ("y", 1)]


def test_below_names_the_low_and_the_unknown():
    rows = episodes("good", np.full(3, 0.7)) + episodes("low", [0.5] * 3) + episodes("down", [1, None, None])
    assert [text.split()[0] for text in below(results_of(rows), 0.7)] == ["low", "down"]
    assert below(results_of([]), 0.7)


def test_the_mean_is_shown_with_the_range_that_unscored_episodes_leave():
    rows = [*episodes("m", [0.5] * 9), unscored(0, None, score_low=0.5, score_high=1)]
    assert standings(rows)["m"]["mean_range"] == (0.5, 0.55)


def test_the_unranked_come_last():
    assert list(standings(episodes("a", [None]) + episodes("b", [0]) + episodes("c", [1]))) == ["c", "b", "a"]


def test_variants_of_one_task_have_their_own_versions():
    found = figures(
        episodes("m", [0], version="1") + episodes("m", [1], version="2", variant="hint"), "variants"
    )
    assert found["comparison"].rows[0]["tasks"] == 1
    assert "versions" not in " ".join(found["leaderboard"].notes)
