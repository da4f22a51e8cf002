"""The web suite's make-up. Its oracles and wrong solutions are tried by the audit."""

from support.needs import need

import benchwright
from benchwright.sandbox.install import find_bubblewrap
from benchwright.tasks.solutions import solution_names


def test_its_make_up():
    need(find_bubblewrap(), "bubblewrap")
    suite = benchwright.load("web")
    tasks = list(suite.tasks())
    categories = sorted(task.tags["category"] for task in tasks)
    assert categories == ["convert", "extend", "fix", *["from-scratch"] * 4, "test"]
    assert sum(task.tags["stateful"] == "yes" for task in tasks) >= 5
    assert sum(blueprint.seeded for blueprint in suite.blueprints) >= 3
    for task in tasks:
        assert task.tags["difficulty"] and task.score.weights["rules"] >= 0.85
        assert any(c.kind == "page" and c.group in task.score.gate for c in task.criteria)
        assert any(name.startswith("wrong/") for name in solution_names(task))
