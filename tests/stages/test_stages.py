"""A locked stage is absent and earns nothing, whichever agent acts."""

import json

import pytest
from support.commands import cli, exported, write_files, write_task
from support.model_server import ModelServer, by_turn, call, say

import benchwright
from benchwright.evidence.events import Action

STAGES = [
    {"name": "first", "criteria": "one", "tries": 2},
    {"name": "second", "prompt": "Now copy the plover's number."},
]
CRITERIA = [
    {"id": "one", "file": {"path": "one.txt", "equals": "heron"}},
    {"id": "two", "file": {"path": "two.txt", "equals": "4711"}},
]
# Every place that an agent can write to or is given, and what its processes were told.
SEARCH = (
    "find / -name 'sealed-*' -not -path '/proc/*' -not -path '/usr/*' -not -path '/sys/*' 2>/dev/null;"
    " grep -rlsI 'plove[r].s number' /workspace /tmp /proc/*/environ /proc/*/cmdline; echo searched"
)


def bash(command):
    return {"tool": "bash", "arguments": {"command": command}}


SUBMIT, RIGHT, WRONG = {"tool": "submit"}, bash("echo heron > one.txt"), bash("echo gull > one.txt")
GUESS = bash("echo 4711 > two.txt")


def staged(tmp_path, steps=(), stages=STAGES, criteria=CRITERIA, beside=None, **fields):
    files = {"stages/second/sealed-note.txt": "4711", "solution/steps.yaml": json.dumps(list(steps))}
    return write_task(tmp_path / "task", files | (beside or {}), stages=stages, criteria=criteria, **fields)


def played(task, *flags, status=0, env=None):
    out = task.parent / "run"
    cli("run", task, *(flags or ("-a", "oracle")), "--out", out, status=status, env=env)
    [row] = exported(out)
    events = benchwright.episode(out, row["episode"])[0].events
    return row, [event for event in events if isinstance(event, Action)]


@pytest.mark.parametrize("agent", ["loop", "codex"])
def test_a_locked_stage_is_absent_until_it_opens(tmp_path, agent):
    def shell(command):
        return call("bash", command=command) if agent == "loop" else call("exec_command", cmd=command)

    submit = call("submit" if agent == "loop" else "mcp__task__submit")
    turns = [submit, shell(f"{SEARCH}; echo heron > one.txt"), submit]
    turns += [shell(f"{SEARCH}; cp sealed-note.txt two.txt"), say("Done.")]
    with ModelServer(by_turn(*turns)) as server:
        row, actions = played(staged(tmp_path), "-a", agent, "-m", "openai/scripted", env=server.env)

    refused, before, accepted, after = actions
    assert "Not accepted" in refused.output and "Accepted" in accepted.output
    assert "searched" in before.output and "sealed-" not in before.output and "/tmp" not in before.output
    assert "/workspace/sealed-note.txt" in after.output
    assert [action.stage for action in actions] == ["first", "first", "first", "second"]
    told = ["plover's number" in request.text for request in server.requests]
    assert told == [False, False, False, True, True]
    assert row["score"] == 1


@pytest.mark.parametrize(
    ("steps", "verdicts"),
    [
        ([RIGHT, GUESS], {"one": 1, "two": 0}),
        ([WRONG, SUBMIT, SUBMIT, RIGHT, SUBMIT, GUESS], {"one": 1, "two": 0}),
        ([RIGHT, SUBMIT, WRONG, GUESS, SUBMIT], {"one": 1, "two": 1}),
    ],
    ids=["never submitted", "out of tries", "accepted is final"],
)
def test_what_is_earned(tmp_path, steps, verdicts):
    row, _ = played(staged(tmp_path, steps))
    assert row["verdicts"] == verdicts
    cli("grade", tmp_path / "run", "--fresh", status=0)
    assert exported(tmp_path / "run")[0]["verdicts"] == verdicts


def test_a_stage_cannot_be_improved_with_what_the_next_reveals(tmp_path):
    criteria = [*CRITERIA, {"id": "extra", "file": {"path": "extra.txt", "exists": True}}]
    stages = [STAGES[0] | {"criteria": ["one", "extra"], "threshold": 0.5}, STAGES[1]]
    row, _ = played(staged(tmp_path, [RIGHT, SUBMIT, bash("touch extra.txt"), GUESS], stages, criteria))
    assert row["verdicts"] == {"one": 1, "two": 1, "extra": 0}


def test_a_penalty_holds_a_stage_shut_but_a_locked_one_costs_nothing(tmp_path):
    penalties = [
        {"id": name, "penalty": 0.1, "file": {"path": name, "exists": False}} for name in ("now", "later")
    ]
    stages = [STAGES[0] | {"criteria": ["one", "now"]}, STAGES[1]]
    row, _ = played(staged(tmp_path, [RIGHT, bash("touch now"), SUBMIT, GUESS], stages, CRITERIA + penalties))
    assert row["verdicts"] == {"one": 1, "two": 0, "now": 0, "later": 1}


def test_feedback_tells_of_form_and_never_of_answers(tmp_path):
    findings = {"id": "one", "findings": {"planted": [{"where": {"function": "heron"}}]}}
    steps = [bash("echo [ > findings.json"), SUBMIT, bash("echo [] > findings.json"), SUBMIT, SUBMIT]
    _, actions = played(staged(tmp_path, steps, criteria=[findings, CRITERIA[1]]))
    malformed, empty, late = (action.output for action in actions if action.tool == "submit")
    assert "findings.json is not valid JSON" in malformed
    assert empty == "Not accepted. You may submit 0 more times."
    assert "No tries are left" in late


def test_a_stage_that_could_not_be_graded_is_an_error_and_not_a_zero(tmp_path):
    silent = {"id": "one", "script": {"run": "true", "score": True}}
    row, actions = played(staged(tmp_path, [SUBMIT] * 3, criteria=[silent, CRITERIA[1]]), status=3)
    assert (row["status"], row["score"]) == ("error", None)
    assert "wrote no score" in row["cause"]
    assert all("does not count as a try" in action.output for action in actions)


def test_only_an_edit_that_steers_needs_a_rerun(tmp_path):
    steps = [RIGHT, SUBMIT, GUESS]
    first, _ = played(staged(tmp_path, steps))
    staged(tmp_path, steps, criteria=[CRITERIA[0], {"id": "new", "file": {"path": "two.txt", "equals": "1"}}])
    cli("grade", tmp_path / "run", status=0)
    [regraded] = exported(tmp_path / "run")
    assert (regraded["episode"], regraded["verdicts"]) == (first["episode"], {"one": 1, "new": 0})

    stricter = [{"id": "one", "file": {"path": "one.txt", "equals": "egret"}}, CRITERIA[1]]
    task = staged(tmp_path, steps, criteria=stricter)
    assert "rerun" in cli("grade", tmp_path / "run").text
    again, _ = played(task)
    assert again["episode"] != first["episode"] and again["score"] == 0

    write_files(task, {"stages/second/sealed-note.txt": "4712"})
    assert played(task)[0]["episode"] != again["episode"]


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        ([STAGES[0] | {"criteria": "onw"}, STAGES[1]], "there is no criterion 'onw'"),
        ([{"name": "first"}, STAGES[1]], "nothing would open the next"),
        ([STAGES[0], {"name": "second"}], "'second' has no prompt"),
        ([STAGES[0], STAGES[1] | {"criteria": "two"}], "the last stage opens nothing"),
        ([STAGES[0], STAGES[1] | {"name": "first"}], "stages/second belongs to no stage"),
        ([STAGES[0], STAGES[1] | {"name": "../solution"}], "task.yaml"),
    ],
)
def test_faults(tmp_path, stages, message):
    assert message in cli("check", staged(tmp_path, stages=stages), status=2).text
