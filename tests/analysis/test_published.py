"""Published figures, reproduced through the command from the publishers' own scores."""

import csv

import pytest
from support.needs import shared_data
from support.results import document


def claw(*arguments):
    return document("report", shared_data("claw-eval-live") / "scores.csv", "--pass", 0.8, *arguments)


def test_claw_eval_live_passes():
    with (shared_data("claw-eval-live") / "published.csv").open() as file:
        published = {row["model"]: int(row["published_pass"]) for row in csv.DictReader(file)}
    rows = claw()["leaderboards"][0]["rows"]
    assert {row["model"]: row["passed"] for row in rows} == published
    assert [row["model"] for row in rows[:4]] == ["Claude Opus 4.6", "GPT-5.4", "Claude Sonnet 4.6", "GLM-5"]
    assert rows[0]["passed"] == 70


def test_claw_eval_live_tasks_without_grok():
    tasks = claw("--exclude", "Grok*", "--show", "tasks")["figures"][0]
    assert (len(tasks["facts"]["all_fail"]), len(tasks["facts"]["all_pass"])) == (27, 19)
    for row, name in zip(tasks["rows"], ("COMM_24", "D01", "DATA_08"), strict=False):
        assert row["task"].startswith(f"CTB_{name}_")


def test_claw_eval_live_overlap():
    pair = claw("--show", "overlap")["figures"][0]["rows"][0]
    assert (pair["model"], pair["other"], pair["shared"], pair["either"]) == (
        "Claude Opus 4.6",
        "GPT-5.4",
        63,
        74,
    )


def test_tau_bench_pass_hat_k():
    row = document("report", shared_data("tau-bench") / "scores.csv")["leaderboards"][0]["rows"][0]
    assert row["pass_hat_k"] == pytest.approx({"1": 0.420, "2": 0.273, "3": 0.220, "4": 0.200}, abs=0.0005)
