"""Pilots: sorting tasks, a solver in the audit, and drafts that aim at a pass rate."""

import json
from pathlib import Path

import pytest
import yaml
from support.commands import cli, write_files, write_task
from support.judging import add_output, output_line, pending
from support.model_server import ModelServer, say

import benchwright

READING = "Did the agent lapse"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def task(name):
    files = {"workspace/notes.txt": f"The {name} figure is forty-two.", "solution/solve.sh": "echo 42"}
    write_task(
        f"suite/{name}", files, prompt=f"Do {name}.", criteria=[{"id": "n", "reply": {"equals": "42"}}]
    )


def respond(text, model=""):
    if READING in text:
        lapse = "task" if "Do vague" in text else "environment" if "Do broken" in text else "agent"
        return json.dumps(
            {"answers": {"reason": f"It is the {lapse}.", "step": 1, "quote": "", "answer": lapse}}
        )
    return "42" if "Do easy" in text or ("Do split" in text and model == "strong") else "41"


@pytest.fixture
def server(monkeypatch):
    with ModelServer(lambda request: say(respond(request.text, request.model))) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


def test_tasks_are_sorted_with_reasons_and_nothing_is_asked_twice(server):
    for name in ("easy", "split", "hard", "vague", "broken"):
        task(name)
    given = {"models": ["openai/strong", "openai/weak"], "out": "run", "attempts": 2}
    report = benchwright.calibrate("suite", **given)
    rows = {row["task"]: row for row in report.rows()}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "easy": "too-easy",
        "split": "telling",
        "hard": "hard-and-fair",
        "vague": "unfair",
        "broken": "undecided",
    }
    assert rows["split"]["rates"] == {"openai/strong": 1, "openai/weak": 0}
    assert "0 of 4 attempts passed" in rows["vague"]["reason"] and "It is the task" in rows["vague"]["reason"]
    assert not report.complete and len(report.failures) == 1
    # The reader sees what the agent never opened, and the agent sees nothing of the grader.
    assert all(("forty-two" in each.text) == (READING in each.text) for each in server.requests)
    asked = len(server.requests)
    assert benchwright.calibrate("suite", **given).rows() == report.rows() and len(server.requests) == asked
    assert {row["agent"] for row in benchwright.results("run")} == {"loop"}
    [row] = benchwright.calibrate("suite", **given | {"models": "openai/weak", "tasks": "split"}).rows()
    assert row["verdict"] == "hard-and-fair"


def test_a_batch_takes_a_round_to_solve_and_one_to_read():
    task("vague")
    command = ("calibrate", "suite", "-m", "batch/x", "--attempts", 1, "-o", "run")
    for _ in range(2):
        assert "undecided" in cli(*command, status=3).out
        [request] = pending()
        add_output([output_line(request, say(respond(json.dumps(request))))])
    assert "The task is at fault" in cli(*command, status=1).out


def test_a_failure_that_nobody_has_read_is_not_called_fair():
    task("hard")
    [row] = benchwright.calibrate("suite", agents="noop", out="run").rows()
    assert row["verdict"] == "undecided" and "--judge" in row["reason"]


def test_a_solver_adds_warnings_to_the_audit_and_a_line_to_the_data_card(server):
    task("vague")
    task("hard")
    made = benchwright.release("suite", version="1", out="release", solver="openai/strong")
    unfair = {
        (t.task, f.kind, f.severity) for t in made.audit.tasks for f in t.findings if "unfair" in f.kind
    }
    assert unfair == {("vague", "unfair/task", "warning")} and made.audit.sound
    assert "openai/strong, checked in 2 of 2 tasks" in Path("release/public/DATA_CARD.md").read_text()


def test_an_audit_waits_for_its_solver():
    task("easy")
    command = ("audit", "suite", "--solver", "batch/x", "--repeats", 1, "--mutations", 0, "-o", "run")
    assert "undecided: solver" in cli(*command, status=3).out
    add_output([output_line(request, say("42")) for request in pending()])
    cli(*command, status=0)


def draft(name):
    spec = {"prompt": f"Do {name}.", "criteria": [{"id": "n", "reply": {"equals": "42"}}]}
    files = {
        "task.yaml": yaml.safe_dump(spec),
        "solution/solve.sh": "echo 42",
        "workspace/a.txt": "six sevens",
    }
    return "\n".join(f"=== FILE: {path} ===\n{text}" for path, text in files.items())


@pytest.mark.parametrize(("rounds", "status"), [(2, 0), (0, 1)])
def test_a_draft_is_hardened_and_then_checked_for_fairness_again(rounds, status):
    def write(request):
        if request.model == "solver" or READING in request.text:
            return respond(request.text)
        if "Review this task" in request.text:
            return say({"clear": True, "fair": True, "matched": True})
        wrong = request.text.partition("# What is wrong with it")[2]
        return draft("vague" if "too easy" in wrong else "hard" if "be unfair" in wrong else "easy")

    write_files(".", {"case.md": "A sum went astray."})
    flags = (
        "--kind",
        "code",
        "--pass-rate",
        0.4,
        "--solver",
        "openai/solver",
        "--rounds",
        rounds,
        "-o",
        "out",
    )
    with ModelServer(write) as server:
        done = cli("forge", "case", "case.md", "-m", "openai/writer", *flags, env=server.env, status=status)
    if status:
        assert "too easy: 100% of blind attempts pass" in done.out
        return
    about = json.loads(Path("out/case/forge.json").read_text())
    assert about["revisions"] == 2 and about["pilot"]["pass_rates"] == {"openai/solver": 0}
    assert "Do hard" in Path("out/case/task.yaml").read_text()


def test_the_reviewer_is_told_what_the_audit_suspects():
    def write(request):
        if "Review this task" in request.text:
            return say({"clear": True, "fair": "expects 'Xinhe'" not in request.text, "matched": True})
        return draft("easy").replace("'42'", "Xinhe").replace("42", "Xinhe")

    write_files(".", {"case.md": "A sum went astray."})
    flags = ("--kind", "code", "--rounds", 0, "-o", "out")
    with ModelServer(write) as server:
        cli("forge", "case", "case.md", "-m", "openai/writer", *flags, env=server.env, status=1)
    assert "expects 'Xinhe'" in Path("out/_rejected/case/REASONS.txt").read_text()


def test_the_reader_sees_a_missed_record_from_the_middle_of_a_large_file(server):
    lines = [f"KB-{number} is about tyre {number * 7}." for number in range(10_000, 50_000)]
    files = {"workspace/kb.txt": "\n".join(lines), "solution/solve.sh": "echo KB-30000"}
    criteria = [{"id": "n", "reply": {"contains": "KB-30000"}}]
    write_task("suite/large", files, prompt="Find the article.", criteria=criteria)
    benchwright.calibrate("suite", models="openai/weak", out="run", attempts=1)
    [reading] = [each.text for each in server.requests if READING in each.text]
    assert "KB-30000 is about tyre 210000." in reading and "KB-31000" not in reading
