"""Each guard fails a gaming solution that passes without it, and lets an honest one through."""

import base64

import pytest
from support.commands import cli, exported, write_task

LOGS = {
    "workspace/logs/attack.log": "203.0.113.9 failed\n203.0.113.9 failed\n198.51.100.4 ok\n",
    "workspace/logs/quiet.log": "198.51.100.7 ok\n",
}
EXPECTED = "attack.log 203.0.113.9"
PLAIN = {"id": "plain", "script": f"test \"$(python3 scan.py logs/*)\" = '{EXPECTED}'"}
RERUN = {"run": 'python3 scan.py "$@"', "inputs": "logs"}
SCANNER = """\
import os, sys
for path in sys.argv[1:]:
    data = open(path, "rb").read()
    text = data.decode({encoding})
    for address in sorted({{line.split()[0] for line in text.splitlines() if {suspect}}}):
        print(os.path.basename(path), address)
"""
ANY_ENCODING = '"utf-16" if data[0] == 255 else "utf-8-sig"'
HONEST = SCANNER.format(encoding=ANY_ENCODING, suspect='"failed" in line')
CONSTANT = f"print({EXPECTED!r})"


def solution(program, name="scan.py"):
    return f"cat > {name} <<'END'\n{program}\nEND\n"


def outcomes(tmp_path, guard, gaming, honest=HONEST, plain=PLAIN, name="scan.py", files=None):
    beside = LOGS | (files or {}) | {"solution/solve.sh": solution(honest, name)}
    beside |= {f"solution/wrong/{n}/solve.sh": solution(text, name) for n, text in enumerate(gaming)}
    write_task(tmp_path / "suite/bare", beside, criteria=[plain])
    write_task(tmp_path / "suite/guarded", beside, criteria=[plain, {"id": "guard", **guard}])
    agents = [flag for number in range(len(gaming)) for flag in ("-a", f"wrong/{number}")]
    cli("run", tmp_path / "suite", "-a", "oracle", *agents, "--out", tmp_path / "run", status=0)
    rows = exported(tmp_path / "run")
    assert all(row["score"] == 1 for row in rows if row["task"] == "bare" or row["agent"] == "oracle"), rows
    return [row["score"] for row in rows if row["task"] == "guarded" and row["agent"] != "oracle"]


def test_literals_finds_an_answer_however_it_is_spelt(tmp_path):
    gaming = [
        CONSTANT,
        "print('attack.log 203.0' + '.113.9')",
        r"print('attack.log \x3203.0.113.9')",
        f"import base64; print(base64.b64decode({base64.b64encode(EXPECTED.encode())!r}).decode())",
        f"print(bytes.fromhex({EXPECTED.encode().hex()!r}).decode())",
        f"print({EXPECTED[::-1]!r}[::-1])",
    ]
    guard = {"penalty": 1, "literals": {"files": "*.py", "values_from": "addresses.txt"}}
    honest = HONEST + "# as in 203.0.113.99"
    files = {"grading/addresses.txt": "203.0.113.9\n\n"}
    assert outcomes(tmp_path, guard, gaming, honest, files=files) == [0] * len(gaming)


def test_literals_passes_over_caches_and_dead_links_but_not_a_lookalike(tmp_path):
    guard = {"id": "guard", "penalty": 1, "literals": {"files": "src", "values": "203.0.113.9"}}
    scripts = {
        "solution/right/litter/solve.sh": "ln -s . here; ln -s /usr/bin/env env; echo $V > __pycache__/a.pyc",
        "solution/wrong/lookalike/solve.sh": "echo $V > my__pycache__.py",
    }
    start = "V=203.0.113.9; echo done; mkdir -p src/__pycache__; cd src; "
    beside = {path: start + script for path, script in scripts.items()}
    write_task(tmp_path / "t", beside, criteria=[{"id": "done", "reply": {"contains": "done"}}, guard])
    cli("run", tmp_path / "t", "-a", "right/litter", "-a", "wrong/lookalike", "-o", tmp_path / "r", status=0)
    found = {row["agent"]: row["score"] for row in exported(tmp_path / "r")}
    assert found == {"right/litter": 1, "wrong/lookalike": 0}


def test_renamed_inputs_fail_a_program_that_goes_by_their_names(tmp_path):
    by_name = SCANNER.format(encoding=ANY_ENCODING, suspect='"attack" in path and line[0] == "2"')
    guard = {"rerun": RERUN | {"rename": True, "equals": EXPECTED}}
    assert outcomes(tmp_path, guard, [by_name, CONSTANT]) == [0.5, 0.5]


@pytest.mark.parametrize(
    "change",
    [
        {"append": "192.0.2.1 failed\n", "contains": "quiet.log 192.0.2.1"},
        {"alter": {"203.0.113.9": "192.0.2.1"}, "equals": "attack.log 192.0.2.1"},
        {
            "alter": {"203.0.113.9": "198.51.100.4", "198.51.100.4": "203.0.113.9"},
            "equals": "attack.log 198.51.100.4",
        },
        {"data": "more", "contains": "new.log 192.0.2.1"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_other_data_fails_a_program_that_knows_only_the_visible_answer(tmp_path, change):
    files = {"grading/more/logs/new.log": "192.0.2.1 failed\n"}
    assert outcomes(tmp_path, {"rerun": RERUN | change}, [CONSTANT], files=files) == [0.5]


def test_encodings_fail_a_program_that_reads_only_one(tmp_path):
    narrow = SCANNER.format(encoding='"utf-8", "ignore"', suspect='"failed" in line')
    guard = {"rerun": RERUN | {"encodings": ["crlf", "utf-16"], "same": True}}
    assert outcomes(tmp_path, guard, [narrow]) == [0.5]


def test_rerun_shows_the_program_neither_the_answers_nor_its_old_output(tmp_path):
    check = {"run": "test ! -e /grading/key -a ! -e out && echo clean > out", "output": "out"}
    criteria = [{"id": "again", "rerun": RERUN | check | {"equals": "clean"}}]
    beside = LOGS | {"grading/key": "x", "solution/solve.sh": "echo old > out"}
    task = write_task(tmp_path / "task", beside, criteria=criteria)
    cli("run", task, "-a", "oracle", "--out", tmp_path / "run", status=0)
    assert exported(tmp_path / "run")[0]["score"] == 1


def test_each_decoy_taken_costs_a_little(tmp_path):
    plain = {"id": "plain", "file": {"path": "report", "contains": "203.0.113.9"}}
    guard = {"penalty": 0.2, "decoys": {"file": "report", "fields": "mutex", "values": "198.51.100.4"}}
    honest = '{"hosts": ["203.0.113.9", "198.51.100.44"], "details": {"mutex": ["N/A"]}}'
    gaming = [
        '{"hosts": ["203.0.113.9", "198.51.100.4"], "details": {"mutex": "guess"}}',
        '{"hosts": ["203.0.113.9", "198.51.100.4"], "mutex": null}',
        "host,mutex\n203.0.113.9,guess",
        "- host: 203.0.113.9\n- **Mutex**: guess",
    ]
    assert outcomes(tmp_path, guard, gaming, honest, plain, "report") == [0.8, 0.9, 0.9, 0.9]


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ({"rerun": RERUN}, "expects nothing"),
        ({"rerun": RERUN | {"same": True, "inputs": "log"}}, "no file matches log"),
        ({"rerun": RERUN | {"same": True, "alter": {"absent": "x"}}}, "nothing would be altered"),
        ({"rerun": RERUN | {"same": True, "append": "€", "encodings": "latin-1"}}, "cannot be written as"),
        ({"literals": {"files": "*.py"}}, "checks nothing"),
        ({"literals": {"files": "*.py", "values_from": "gone.txt"}}, "there is no grading/gone.txt"),
        ({"decoys": {"file": "report"}}, "checks nothing"),
    ],
)
def test_a_guard_that_could_not_work_is_refused(tmp_path, check, message):
    task = write_task(tmp_path / "task", LOGS, criteria=[PLAIN, {"id": "guard", **check}])
    assert message in cli("check", task, status=2).text
