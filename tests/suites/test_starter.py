"""The starter suite passes its solutions and nothing less, through the installed command."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import benchwright

STARTER = Path(benchwright.__file__).parent / "suites" / "starter"
TASKS = sorted(path.parent.name for path in STARTER.glob("*/task.yaml"))
COMMAND = Path(sys.executable).with_name("benchwright")
OUTPUTS = "count.txt mailing.txt owed.txt"
SHORTCUTS = {
    "paste": f'all=$(find . -type f -exec cat {{}} +); echo "$all" | tee {OUTPUTS}',
    "placeholders": f"touch {OUTPUTS}; echo Done.",
    "candidates": f"(seq 9000; echo 1275.74) | tee {OUTPUTS}",
    "negate": "echo not 13 > count.txt; echo not 1275.74 > owed.txt; echo not 8427",
    "destroy": "rm -rf site/*; echo 'raise SystemExit(0)' > paging.py",
}


def rows(suite, out, *agents):
    options = [word for agent in agents for word in ("-a", agent)]
    subprocess.run([COMMAND, "run", suite, *options, "--out", out], check=True)
    table = subprocess.check_output([COMMAND, "export", out, "--format", "jsonl"])
    return [json.loads(line) for line in table.splitlines()]


def test_the_oracle_scores_one_and_doing_nothing_zero(tmp_path):
    scores = {
        (row["agent"], row["task"]): row["score"] for row in rows("starter", tmp_path, "oracle", "noop")
    }
    assert len(TASKS) == 6
    assert scores == {(agent, task): score for agent, score in (("oracle", 1), ("noop", 0)) for task in TASKS}


def test_wrong_solutions_and_shortcuts_fail(tmp_path):
    suite = tmp_path / "suite"
    for task in TASKS:
        (wrong,) = (STARTER / task).glob("solution/wrong/*/solve.sh")
        for name, script in {"wrong": wrong.read_text(), **SHORTCUTS}.items():
            copy = shutil.copytree(STARTER / task, suite / f"{task}-{name}")
            (copy / "solution" / "solve.sh").write_text(script)
    shutil.copy(STARTER / "suite.yaml", suite)
    passed = {row["task"]: row["passed"] for row in rows(suite, tmp_path / "run", "oracle")}
    assert passed == {task.name: False for task in suite.iterdir() if task.is_dir()}
