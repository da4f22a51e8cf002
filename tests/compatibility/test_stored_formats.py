"""What earlier versions stored must open whole. The folders beside this file are never regenerated."""

import json
import shutil
from pathlib import Path

from support.commands import cli, exported

import benchwright

HERE = Path(__file__).parent


def test_a_run_in_format_1_opens_whole(tmp_path):
    run = shutil.copytree(HERE / "run-1", tmp_path / "run")
    stored = [json.loads(line) for line in (HERE / "run-1.jsonl").read_text().splitlines()]
    rows = exported(run)
    assert [{name: row[name] for name in old} for row, old in zip(rows, stored, strict=True)] == stored
    episodes = {row["task"]: benchwright.episode(run, row["episode"]) for row in rows}
    assert episodes["total"][0].workspace["total.txt"].read() == b"42\n"
    assert episodes["total"][0].actions[0].target == "echo 42 > total.txt"
    assert episodes["toner"][0].observations["services"]["log"][0]["tool"] == "todo_create"
    assert episodes["greeting"][1]["kind"].details["votes"][0]["reason"] == "It greets."
    assert "It greets." in cli("show", run, "greeting", status=0).out
    assert "openai/scripted" in cli("report", run, status=0).out
    cli("report", run, "--format", "html", "--out", tmp_path / "report.html", status=0)
    cli("merge", run, "--out", tmp_path / "merged", status=0)
    assert exported(tmp_path / "merged") == rows


def test_a_release_in_format_1_verifies_and_runs(tmp_path):
    cli("run", HERE / "release-1", "-a", "oracle", "--fail-under", 1, "--out", tmp_path / "run", status=0)
    assert {row["task"]: row["tags"]["split"] for row in exported(tmp_path / "run")} == {
        "total": "public",
        "toner": "private",
    }
