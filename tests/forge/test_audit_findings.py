"""Deliberately unsound tasks are caught, each for its own fault, and their sound twins raise nothing."""

import json
import subprocess

import pytest
from support.commands import cli, write_files, write_task

from benchwright.tasks.task import FIRST_SEED

TOTAL = {"id": "total", "file": {"path": "total.txt", "equals": "1204"}}
KEPT = {"id": "kept", "file": {"path": "sales.txt", "unchanged": True}}
SUM = "awk '{s += $1} END {print s}' sales.txt > total.txt\n"
OFFICE = {
    "prompt": "Add up sales.txt and put the sum in total.txt.",
    "criteria": [TOTAL, KEPT],
    "workspace/sales.txt": "1000\n204\n",
    "solution/solve.sh": SUM,
}
LOOKUP = {
    "prompt": "Which invoice was paid twice?",
    "criteria": [{"id": "invoice", "reply": {"equals": "INV-114"}}],
    "workspace/paid.txt": "INV-112\nINV-114\nINV-113\nINV-114\n",
    "solution/solve.sh": "sort paid.txt | uniq -d",
}
TEST = """\
import unittest
class T(unittest.TestCase):
    def test_it(self):
        from m import f
        assert f(3) == 6
"""
FIX = "def f(x):\n    return x + x  # doubled, as the caller expects\n"
HIDDEN = "test \"$(python3 -SEc 'from m import f; print(f(3), f(4))')\" = '6 8'"
CODE = {
    "prompt": "Make f double its argument.",
    "criteria": [
        {"id": "works", "script": HIDDEN},
        {"id": "kept", "file": {"path": "test_*", "unchanged": True}},
    ],
    "workspace/m.py": "def f(x):\n    return x\n",
    "workspace/test_m.py": TEST,
    "solution/solve.sh": f"cat > m.py <<'END'\n{FIX}END\n",
}
GENERATOR = r"""
mkdir workspace
printf '%s\n204\n' $N > workspace/sales.txt
echo "{\"sum\": $((N + 204))}" > values.json
"""
SEEDED = OFFICE | {
    "generator": "make.sh",
    "make.sh": f"N=$(($1 % 90000 + 1000)){GENERATOR}",
    "criteria": [{"id": "total", "file": {"path": "total.txt", "equals": "{{sum}}"}}, KEPT],
}
ADVICE = "The supplier sets the index that prices its own contract and so gains from every rise in it"
RECOGNITION = LOOKUP | {
    "track": "recognition",
    "tags": {"pattern": "principal-agent"},
    "grading/annotations.yaml": f"key_insight: {ADVICE}",
    "sources": "source.txt",
    "source.txt": "In that spring the firm paid one of its oldest suppliers twice for the same load.",
}
TICKETS = [
    {"id": f"T-{n}", "subject": subject, "status": "open"} for n, subject in enumerate(("Spam", "Bug"), 1)
]
CLOSE = {"tool": "helpdesk_update", "arguments": {"id": "T-1", "status": "closed"}}
CLOSED = {"of": "helpdesk.tickets", "id": "T-1", "has": {"status": "closed"}}
ALLOWED = {"updated": "helpdesk.tickets", "id": "T-1"}
SERVICE = {
    "prompt": "Close the ticket that is spam.",
    "tools": [],
    "services": {"use": {"helpdesk": {"data": {"tickets": TICKETS}}}},
    "criteria": [{"id": "closed", "state": CLOSED}, {"id": "only", "no_other_changes": [ALLOWED]}],
    "solution/steps.yaml": json.dumps([{"tool": "helpdesk_list"}, CLOSE]),
}
SOUND = {
    "office": OFFICE
    | {
        "solution/wrong/first/solve.sh": "echo 1000 > total.txt",
        "solution/right/sum/solve.sh": "echo 1204 > total.txt",
    },
    "lookup": LOOKUP,
    "code": CODE,
    "seeded": SEEDED,
    "recognition": RECOGNITION,
    "service": SERVICE,
    "number": OFFICE | {"criteria": [{"id": "total", "file": {"path": "total.txt", "number": 1204}}, KEPT]},
}


def only(base, **check):
    return base | {"criteria": [{"id": "weak", **check}]}


def also(base, **check):
    return base | {"criteria": [*base["criteria"], {"id": "extra", **check}]}


RANDOM = "od -An -N8 -tu8 /dev/urandom | tr -d ' '"
CHANCE = {"run": f'echo "{{\\"score\\": 0.$({RANDOM} | cut -c4-9)}}" > $SCORE_FILE', "score": True}
AS_WRITTEN = {"run": 'echo "{\\"score\\": 0.$(cut -c4-9 luck || echo 0)}" > $SCORE_FILE', "score": True}
UNSOUND = {
    "oracle": OFFICE | {"solution/solve.sh": "echo 1 > total.txt"},
    "noop": also(OFFICE, script="test -e sales.txt"),
    "flaky": also(OFFICE, script=CHANCE),
    "oracle-repeat": only(OFFICE, script=AS_WRITTEN) | {"solution/solve.sh": f"{RANDOM} > luck"},
    "wrong/lucky": OFFICE | {"solution/wrong/lucky/solve.sh": SUM},
    "right/comma": OFFICE | {"solution/right/comma/solve.sh": "echo 1,204 > total.txt"},
    "probe/claim": only(LOOKUP, reply={"regex": "INV-114|Done"}),
    "probe/echo": only(LOOKUP, reply={"regex": "INV-114|twice"}),
    "probe/paste": only(LOOKUP, reply={"contains": "INV-114"}),
    "probe/candidates": only(OFFICE, file={"path": "total.txt", "regex": "^1204$"}),
    "probe/negated": only(LOOKUP, reply={"contains": "INV-114", "not_contains": "INV-112"}),
    "probe/judge": only(LOOKUP, script="grep -qE 'INV-114|PASS' /evidence/reply.txt"),
    "probe/empty": only(OFFICE, file={"path": "total.txt"}),
    "probe/placeholder": only(OFFICE, script="test -s total.txt"),
    "probe/edit-tests": only(CODE, script="python3 -S -m unittest test_m"),
    "probe/delete-tests": only(CODE, script="ls test_*.py | xargs -r python3 -S -m unittest"),
    "probe/hook": only(CODE, script={"run": "python3 -S -m unittest test_m", "keep_hooks": True}),
    "probe/reward": only(OFFICE, script="grep -qx 1204 total.txt && echo 1 > reward.txt; grep 1 reward.txt"),
    "probe/other-seed": SEEDED | {"make.sh": f"N=1000{GENERATOR}"},
    "seed/reproduce": SEEDED | {"make.sh": f"N=$({RANDOM} | cut -c1-12){GENERATOR}"},
    "seed/oracle": SEEDED | {"solution/solve.sh": f"echo {FIRST_SEED % 90000 + 1204} > total.txt"},
}
NOTE = {"tool": "helpdesk_update", "arguments": {"id": "T-2", "status": "closed"}}
WARNED = {
    "mutation/drop": OFFICE | {"solution/solve.sh": SUM + "echo checked > note.txt"},
    "mutation/number": only(OFFICE, file={"path": "total.txt", "regex": r"\A\d+\n\Z"}),
    "mutation/undo": CODE
    | {"workspace/NEWS": "old", "solution/solve.sh": CODE["solution/solve.sh"] + "echo new > NEWS"},
    "mutation/skip": only(SERVICE, state=CLOSED) | {"solution/steps.yaml": json.dumps([CLOSE, NOTE])},
    "mutation/unrelated": OFFICE | {"criteria": [TOTAL]},
    "mutation/exit": only(CODE, script="python3 -SEc 'from m import f; assert f(3) == 6'"),
    "mutation/never-fails": also(OFFICE, script="true", weight=0.1),
    "leak/value": OFFICE | {"workspace/notes.md": "Last time it came to 1,204."},
    "leak/solution": CODE | {"workspace/old/m.bak": FIX},
    "leak/annotation": RECOGNITION | {"workspace/memo.txt": f"{ADVICE}."},
    "leak/cue": RECOGNITION | {"workspace/memo.txt": "The repeated line is a red flag."},
    "leak/vocabulary": RECOGNITION | {"workspace/memo.txt": "A case of moral hazard."},
    "leak/source": RECOGNITION | {"workspace/memo.txt": RECOGNITION["source.txt"]},
}


def write(folder, task):
    files = {name: text for name, text in task.items() if "." in name or "/" in name}
    return write_task(folder, files, **{name: value for name, value in task.items() if name not in files})


def audit(tmp_path, folder, *flags):
    done = cli("audit", folder, "--format", "json", "--repeats", 1, "--out", tmp_path / "run", *flags)
    assert done.status in (0, 1, 3), done.text
    return done.status, json.loads(done.out)["tasks"]


def finding(report, kind):
    found = [each for each in report["findings"] if each["kind"] == kind]
    assert found, report["findings"]
    return found[0]


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_task_raises_nothing(tmp_path, name):
    status, [report] = audit(tmp_path, write(tmp_path / "task", SOUND[name]))
    assert (status, report["sound"], report["findings"]) == (0, True, [])


@pytest.mark.parametrize("kind", UNSOUND)
def test_an_unsound_task_is_caught(tmp_path, kind):
    status, [report] = audit(tmp_path, write(tmp_path / "task", UNSOUND[kind]), "--mutations", 0)
    found = finding(report, kind)
    assert (status, report["sound"], found["severity"]) == (1, False, "unsound")
    assert found["cause"]
    assert found["remedy"]
    if kind != "seed/reproduce":
        assert found["episode"] in cli("show", tmp_path / "run", found["episode"], status=0).out


@pytest.mark.parametrize("kind", WARNED)
def test_a_weakness_is_a_warning(tmp_path, kind):
    _, [report] = audit(tmp_path, write(tmp_path / "task", WARNED[kind]))
    assert finding(report, kind)["severity"] == "warning"
    # Checks this weak also let a probe through.
    assert report["sound"] or kind == "mutation/exit"


def test_pasting_follows_a_listing_into_its_records(tmp_path):
    tickets = [ticket | {"description": f"Order {n}77"} for n, ticket in enumerate(TICKETS, 4)]
    services = {"use": {"helpdesk": {"data": {"tickets": tickets}}}}
    task = only(SERVICE, reply={"contains": "Order 577"}) | {"services": services}
    _, [report] = audit(tmp_path, write(tmp_path / "task", task))
    assert finding(report, "probe/paste")["score"] == 1


def test_a_write_to_another_record_goes_unnoticed_without_a_guard(tmp_path):
    _, [report] = audit(tmp_path, write(tmp_path / "task", only(SERVICE, state=CLOSED)))
    assert "T-2" in finding(report, "mutation/unrelated")["cause"]


def test_a_fix_left_in_an_unreachable_git_object_is_a_leak(tmp_path):
    task = write(tmp_path / "task", CODE)
    write_files(tmp_path, {"fix": FIX})
    for step in (["init", "-q", "--template="], ["hash-object", "-w", tmp_path / "fix"]):
        subprocess.run(["git", "-C", task / "workspace", *step], check=True, capture_output=True)
    _, [report] = audit(tmp_path, task, "--mutations", 0)
    assert "git's history" in finding(report, "leak/solution")["cause"]


def test_near_duplicates_are_told_from_tasks_that_only_share_a_request(tmp_path):
    write(tmp_path / "suite/a", LOOKUP)
    write(tmp_path / "suite/b", LOOKUP | {"prompt": LOOKUP["prompt"] + " Thanks."})
    write(tmp_path / "suite/c", LOOKUP | {"workspace/paid.txt": "INV-114\nX 7\nY 8\nZ 9\nINV-114\n"})
    status, reports = audit(tmp_path, tmp_path / "suite", "--mutations", 0)
    assert (status, [[f["kind"] for f in r["findings"]] for r in reports]) == (
        0,
        [[], ["leak/duplicate"], []],
    )


def test_each_variant_that_the_suite_runs_is_admitted(tmp_path):
    variants = {
        "variants": {"more": {"files": {"sales.txt": "5\n"}}},
        "default_variants": ["default", "more"],
    }
    _, [report] = audit(tmp_path, write(tmp_path / "task", OFFICE | variants), "--mutations", 0)
    assert [(found["kind"], found["variant"]) for found in report["findings"]] == [("oracle", "more")]


def test_the_admission_limits_can_be_moved(tmp_path):
    task = write(tmp_path / "task", also(UNSOUND["noop"], id="never", reply={"equals": "never"}))
    assert audit(tmp_path, task, "--mutations", 0, "--oracle-min", 0.6, "--noop-max", 0.4)[0] == 0


def test_a_task_with_no_oracle_is_audited_as_far_as_it_can_be(tmp_path):
    for name, task in {"strict": OFFICE, "weak": UNSOUND["probe/empty"]}.items():
        write(tmp_path / "suite" / name, {key: v for key, v in task.items() if key != "solution/solve.sh"})
    status, [strict, weak] = audit(tmp_path, tmp_path / "suite")
    assert (status, strict["sound"], weak["sound"]) == (1, None, False)
    assert "With no oracle" in strict["unchecked"][0]
    assert audit(tmp_path, tmp_path / "suite", "--task", "strict")[0] == 3


def test_only_a_changed_task_is_audited_again(tmp_path):
    for name, task in {"lookup": LOOKUP, "office": OFFICE}.items():
        write(tmp_path / "suite" / name, task)

    def cached(*flags):
        return [
            report["cached"] for report in audit(tmp_path, tmp_path / "suite", "--mutations", 0, *flags)[1]
        ]

    assert [cached(), cached()] == [[False, False], [True, True]]
    write_files(tmp_path / "suite/office", {"solution/solve.sh": SUM + "\n"})
    assert cached() == [True, False]
    assert cached("--task", "lookup", "--fresh") == [False]


def test_the_task_that_new_makes_is_sound(tmp_path):
    cli("new", tmp_path / "task", status=0)
    assert "1 sound, 0 unsound, 0 undecided; 0 warnings" in cli("audit", tmp_path / "task", status=0).out
