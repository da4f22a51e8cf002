"""The recognition method on the bundled suite. The scripted judges test the machinery, not the tasks."""

import json
import shutil
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
import yaml
from support.commands import cli, exported
from support.judging import criterion_in, vote
from support.model_server import ModelServer

from benchwright.tasks.loading import BUNDLED, read_suite
from benchwright.tasks.task import Reading

TASK = "carrier-panel"


def test_there_are_three_tasks_for_each_pattern_each_with_tiers_answers_and_a_hint():
    blueprints = read_suite("recognition", Reading()).blueprints
    assert sorted(Counter(b.task().tags["pattern"] for b in blueprints).values()) == [3] * 6
    for blueprint in blueprints:
        task, hinted = blueprint.task("default"), blueprint.task("hint")
        assert Counter(c.group for c in task.criteria) == {"mandatory": 5, "good": 5, "ideal": 5}
        assert "annotations.yaml" in task.grading
        assert {"solve.sh", "wrong/trap/solve.sh"} <= set(task.solution)
        assert hinted.prompt.startswith(task.prompt)
        assert hinted.prompt != task.prompt


def run(suite, answer, *flags):
    """The judge fails one mandatory criterion of a reply that says "missed", and meets all else."""
    [task] = read_suite(suite, Reading([TASK])).tasks(["default"])
    crux = next(c.check.criterion for c in task.criteria if c.group == "mandatory")

    def respond(request):
        if request.model == "m":
            return answer(request)
        return vote(not (criterion_in(request.prompt) == crux and "\nmissed\n" in request.prompt))

    with ModelServer(respond) as server:
        words = ("run", suite, "-t", TASK, "-m", "openai/m", "--judge", "openai/j", "--out", "run")
        cli(*words, *flags, env=server.env, status=0)
    return exported("run")


def test_one_missed_mandatory_scores_nothing_and_best_of_n_stands_beside_the_mean():
    turns = count()
    rows = run("recognition", lambda request: "missed" if next(turns) else "seen", "--attempts", "3")
    assert sorted(row["score"] for row in rows) == [0, 0, 1]
    figures = json.loads(cli("report", "run", "--show", "attempts", "--format", "json").out)["figures"]
    [best] = next(figure for figure in figures if figure["name"] == "best")["rows"]
    assert (best["mean"], best["best_of_n"], best["attempts"]) == (pytest.approx(1 / 3), 1, 3)


def test_the_hint_ablation_is_a_comparison_of_variants():
    def answer(request):
        return "seen" if "mechanism-design" in request.prompt else "missed"

    rows = run("recognition", answer, "--variant", "default", "--variant", "hint")
    assert {row["variant"]: row["gate_passed"] for row in rows} == {"default": False, "hint": True}
    [found] = json.loads(cli("compare", "run", "--metric", "pass", "--format", "json").out)["comparisons"]
    assert found["difference"] == 1


@pytest.mark.parametrize(("weight", "score"), [(1, 1), (2, 0)])
def test_a_weighted_gate_opens_at_its_threshold(weight, score):
    shutil.copytree(BUNDLED / "recognition" / TASK, f"s/{TASK}")
    suite = yaml.safe_load((BUNDLED / "recognition/suite.yaml").read_text())
    suite["defaults"]["score"]["gate_threshold"] = 0.8
    task = yaml.safe_load(Path(f"s/{TASK}/task.yaml").read_text())
    next(c for c in task["criteria"] if c["group"] == "mandatory")["weight"] = weight
    Path("s/suite.yaml").write_text(yaml.safe_dump(suite))
    Path(f"s/{TASK}/task.yaml").write_text(yaml.safe_dump(task))
    assert [row["score"] for row in run("s", lambda request: "missed")] == [score]
