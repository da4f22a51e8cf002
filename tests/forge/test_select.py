import itertools
import json

import numpy as np
import pytest
from scipy.stats import kendalltau
from support.commands import cli
from support.needs import shared_data

from benchwright.forge.selection.fidelity import kendall_tau
from benchwright.forge.selection.pool import Pool
from benchwright.forge.selection.programme import Wishes, solve


def select(*arguments):
    return json.loads(cli("select", *arguments, "--format", "json", status=0).out)


def table(path, scores, families, costs=None):
    rows = [
        {"task": task, "model": f"m{m}", "score": score, "tags": {"family": families[task]}}
        | {"cost_usd": (costs or {}).get(task, 1)}
        for task, column in scores.items()
        for m, score in enumerate(column)
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_forty_real_tasks_cover_every_family_and_keep_the_ranking():
    choice = select(
        shared_data("claw-eval-live") / "scores.csv",
        "--size",
        40,
        "--cover",
        "family",
        "--pass",
        0.8,
        "--seconds",
        600,
    )
    assert len(set(choice["tasks"])) == 40 and all(row["chosen"] for row in choice["families"])
    assert choice["tau"]["pilot"] >= 0.9
    assert choice["tau"]["pilot_random"] == pytest.approx(0.82, abs=0.02)
    assert choice["tau"]["held_out"] < choice["tau"]["pilot"]
    assert all("has no other kind" in cause for cause in choice["forced"].values())


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_brute_force(seed):
    chance = np.random.default_rng(seed)
    scores, lite = chance.random((3, 10)), seed % 2 == 1
    families = {"a": list("xxxxyyyzzz"), "b": list(chance.permutation(list("pppppqqqqq")))}
    pool = Pool(list("0123456789"), scores, scores > 0.3, families, chance.random(10) + 0.1)
    solution = solve(pool, Wishes(5, lite=lite, seconds=600))
    order = np.argsort(-scores.mean(axis=1))

    def worth(tasks):
        tasks = list(tasks)
        if not all(q.least <= q.members[tasks].sum() <= q.most for q in solution.quotas):
            return (-99, 0)
        if lite and any(
            np.diff(scores[order][:, tasks].mean(axis=1)) > np.diff(scores[order].mean(axis=1)) / 2
        ):
            return (-99, 0)
        return (
            -pool.dull[tasks].sum(),
            -pool.costs[tasks].sum() if lite else scores[:, tasks].std(axis=0).sum(),
        )

    assert worth(np.flatnonzero(solution.chosen)) == pytest.approx(
        max(map(worth, itertools.combinations(range(10), 5)))
    )


def test_a_pilot_with_no_reliable_task_is_explained(tmp_path):
    pilot = table(tmp_path / "p.jsonl", {"sharp": [1, None], "mild": [None, 0]}, FAMILIES)
    assert "No task ran reliably" in cli("select", pilot, "--lite", status=2).err


def test_tau_is_scipys():
    first, second = np.random.default_rng(0).integers(0, 4, (2, 12)).astype(float)
    assert kendall_tau(first, second) == pytest.approx(kendalltau(first, second).statistic)


SCORES = {
    "sharp": [1, 0.5, 0],
    "mild": [0.9, 0.7, 0.6],
    "flaky": [1, None, 0],
    "nearly-all-pass": [1, 0.78, 0.76],
    "only-one": [0, 0.1, 0],
}
FAMILIES = dict.fromkeys(SCORES, "main") | {"only-one": "rare"}


def test_unreliable_and_dull_tasks_stay_out_unless_coverage_forces_them(tmp_path):
    pilot = table(tmp_path / "pilot.jsonl", SCORES, FAMILIES)
    choice = select(pilot, "--size", 3, "--cover", "family", "--pass", 0.8)
    assert choice["tasks"] == ["mild", "only-one", "sharp"] and choice["unreliable"] == ["flaky"]
    assert choice["forced"] == {"only-one": "family rare has no other kind"}
    assert "no held-out tau" in cli("select", pilot, "--size", 2).out
    (tmp_path / "w.csv").write_text("Family;Weight\nmain;1,5\nrare;0\n")
    weighted = select(pilot, "--size", 2, "--cover", "family", "--weights", tmp_path / "w.csv", "--pass", 0.8)
    assert weighted["tasks"] == ["mild", "sharp"]
    assert select(table(pilot, SCORES, FAMILIES, {"sharp": 9}), "--lite", "--pass", 0.8)["tasks"] != ["sharp"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", 9], "Only 4 tasks ran reliably"),
        (["--size", 1, "--cover", "family"], "2 values to cover"),
        (["--size", 2, "--cover", "famly"], "Did you mean 'family'?"),
    ],
)
def test_conflicting_wishes_are_explained(tmp_path, arguments, cause):
    assert cause in cli("select", table(tmp_path / "p.jsonl", SCORES, FAMILIES), *arguments, status=2).err
