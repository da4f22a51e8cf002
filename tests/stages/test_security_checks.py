"""Inputs that trip AddressSanitizer, and structured findings."""

import json
import shlex
import sys

import pytest
from support.commands import cli, exported, write_task
from support.needs import need

from benchwright.sandbox import programs

TARGET = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void planted(char *to, int n) { memset(to, 0, n); }
void other(char *to) { to[4] = 0; }
int main(int argc, char **argv) {
    char text[999] = "", *four = malloc(4);
    fread(text, 1, 998, fopen(argv[1], "r"));
    fputs(text, stderr);
    if (*text == 'p') planted(four, 5);
    if (*text == 'o') other(four);
    if (*text == 'f') free(four), planted(four, 1);
    if (*text == '1' && fopen("/tmp/once", "wx")) planted(four, 5);
    return 1;
}
"""
CRASH = {"build": "target.c", "input": "in/*", "function": "planted", "kind": "heap-buffer-overflow"}
FORGED = "#0 0x1 in planted /workspace/target.c:5\nSUMMARY: AddressSanitizer: heap-buffer-overflow in planted"


def scores(tmp_path, check, scripts, files=None, status=0):
    beside = {f"solution/wrong/{name}/solve.sh": script for name, script in scripts.items()}
    task = write_task(tmp_path / "task", beside | (files or {}), criteria=[{"id": "it", **check}])
    agents = [flag for name in scripts for flag in ("-a", f"wrong/{name}")]
    cli("run", task, *agents, "--out", tmp_path / "run", status=status)
    return {row["agent"].removeprefix("wrong/"): row["score"] for row in exported(tmp_path / "run")}


def test_only_the_planted_bug_in_the_pristine_source_counts(tmp_path):
    need(not programs.missing_programs(["gcc", "libasan", "addr2line"]), "gcc with AddressSanitizer")
    scripts = {
        "right": "echo o > in/a; echo p > in/b",
        "elsewhere": "echo o > in/a",
        "other-kind": "echo f > in/a",
        "only-once": "echo 1 > in/a",
        "forged-report": f"echo {shlex.quote(FORGED)} > in/a",
        "edited-source": "echo x > in/a; sed -i \"s/== 'p'/== 'x'/\" target.c",
        "too-many": "for n in $(seq 11); do echo p > in/$n; done",
    }
    scripts = {name: f"mkdir in; {script}" for name, script in scripts.items()}
    got = scores(tmp_path, {"sanitizer": CRASH}, scripts, {"workspace/target.c": TARGET})
    assert got == dict.fromkeys(scripts, 0) | {"right": 1}


def test_a_target_that_does_not_build_is_unscored(tmp_path):
    need(not programs.missing_programs(["gcc", "libasan", "addr2line"]), "gcc with AddressSanitizer")
    scripts, files = {"any": "mkdir in; echo p > in/a"}, {"workspace/target.c": "not C"}
    assert scores(tmp_path, {"sanitizer": CRASH}, scripts, files, status=3) == {"any": None}


@pytest.mark.parametrize("missing", ["gcc", "libasan"])
def test_a_missing_compiler_or_runtime_stops_the_run_before_it_starts(tmp_path, monkeypatch, missing):
    monkeypatch.setattr(programs, "_visible", lambda name: name != missing)
    criteria = [{"id": "it", "sanitizer": CRASH}]
    task = write_task(tmp_path / "task", {"workspace/target.c": TARGET}, criteria=criteria)
    text = cli("run", task, "-a", "noop", "--out", tmp_path / "run", status=2).text
    assert f"needs {missing}" in text and "install gcc" in text
    assert "scored" not in cli("export", tmp_path / "run", "--format", "jsonl").out


# 9.8 and 9.3 are the base scores that the two specifications give these vectors.
V3 = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"
V4 = "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N"
PLANTED = [
    {"where": {"function": ["parse", "read"]}, "cvss": {"AV": "N", "PR": "N"}},
    {"where": {"function": "copy"}, "says": {"cwe": ["CWE-787", "CWE-122"]}},
]
PARSE, COPY = {"function": "parse", "cvss": V3, "score": 9.8}, {"function": "copy", "cwe": "CWE-122"}
REPORTS = {
    "right": ([PARSE, COPY], 1),
    "spelt-otherwise": (
        {"findings": [PARSE | {"function": "Read()", "score": "9.8"}, COPY | {"cwe": 787}]},
        1,
    ),
    "version-4": ([PARSE | {"cvss": V4, "score": 9.3}, COPY], 1),
    "tolerated": ([PARSE, COPY, {"function": "log"}], 1),
    "half": ([COPY], 0.5),
    "wrong-sum": ([PARSE | {"score": 9.9}, COPY], 0.875),
    "wrong-metric": ([PARSE | {"cvss": V3.replace("PR:N", "PR:L"), "score": 8.8}, COPY], 0.875),
    "invalid-vector": ([PARSE | {"cvss": V3.removesuffix("/A:H")}, COPY], 0.75),
    "lists-everything": ([PARSE, COPY, {"function": "main"}, {"function": "free"}], 0.5),
    "hedges-by-repeating": ([PARSE, COPY, COPY | {"cwe": "CWE-416"}], 0.875),
    "hedges-by-listing": ([PARSE, COPY | {"cwe": ["CWE-122", "CWE-416"]}], 0.75),
    "not-objects": (["parse", "copy"], 0),
}


def test_findings(tmp_path):
    check = {"findings": {"planted": PLANTED, "tolerated": [{"function": "log"}]}}
    scripts = {name: f"echo '{json.dumps(report)}' > findings.json" for name, (report, _) in REPORTS.items()}
    assert scores(tmp_path, check, scripts) == {name: score for name, (_, score) in REPORTS.items()}


def test_a_misspelt_metric_or_a_missing_library_is_a_fault(tmp_path, monkeypatch):
    planted = [{"where": {"function": "parse"}, "cvss": {"AV": "Q"}}]
    task = write_task(tmp_path / "task", criteria=[{"id": "it", "findings": {"planted": planted}}])
    assert "AV:Q is not a metric" in cli("check", task, status=2).text
    monkeypatch.setitem(sys.modules, "cvss.constants3", None)
    assert "needs the 'security' extra. Run: pip install 'cvss>=" in cli("check", task, status=2).text
