import json
import subprocess

import jsonschema
import pytest
from support.commands import cli, exported, write_files, write_task

import benchwright
from benchwright.common.errors import Faults
from benchwright.tasks.loading import BUNDLED
from benchwright.tasks.yaml_source import load_yaml


def faults_of(folder):
    with pytest.raises(Faults) as raised:
        benchwright.load(folder)
    return [str(fault).removeprefix(f"{folder}/") for fault in raised.value.faults]


def only_task(folder, variant=""):
    return benchwright.load(folder).blueprints[0].task(variant)


def test_every_fault_is_reported_at_once_with_its_line_and_a_suggestion(tmp_path):
    first = """\
        prompt: Do it.
        limts: {turns: 3}
        limits: {turns: 0, secnds: 5}
        criteria:
          - {id: a, file: {path: ../x, equls: 3}}
          - {id: b, replay: {contains: x}}
          - {id: c, reply: {}}
          - {id: d, script: {run: python3 /grading/chek.py}}
          - {id: d, reply: {regex: "("}}
    """
    files = {"one/task.yaml": first, "one/grading/check.py": "", "two/task.yaml": "prompt: x\ncriteria: []\n"}
    found = "\n".join(faults_of(write_files(tmp_path, files)))
    for expected in (
        "one/task.yaml:2: unknown key 'limts'. Did you mean 'limits'?",
        "one/task.yaml:3: limits.turns should be greater than 0",
        "one/task.yaml:3: unknown key 'secnds'. Did you mean 'seconds'?",
        "one/task.yaml:5: criteria.file.path: '../x' must be a relative path",
        "one/task.yaml:5: unknown key 'equls'. Did you mean 'equals'?",
        "one/task.yaml:6: unknown key 'replay'. Did you mean 'reply'?",
        "one/task.yaml:7: criteria.reply: this checks nothing",
        "one/task.yaml:8: there is no grading/chek.py. Did you mean 'check.py'?",
        "one/task.yaml:9: criteria.reply.regex: /(/ is not a regular expression",
        "two/task.yaml:2: a task needs a list of at least one criterion",
    ):
        assert expected in found
    assert cli("check", tmp_path).status == 2


def test_a_fault_in_the_defaults_names_suite_yaml_once(tmp_path):
    write_files(tmp_path, {"suite.yaml": "name: s\ndefaults:\n  limits: {turn: 3}\n"})
    write_task(tmp_path / "a")
    write_task(tmp_path / "b")
    assert faults_of(tmp_path) == ["suite.yaml:3: unknown key 'turn'. Did you mean 'turns'?"]


@pytest.mark.parametrize(
    "written", ["no", "1.10", "007", "2024-01-02", "1_000", "0x1F", "12:30", "1e3", "-0"]
)
def test_yaml_never_changes_an_expected_value(tmp_path, written):
    write_files(tmp_path, {"task.yaml": f"prompt: x\ncriteria:\n- id: a\n  reply:\n    equals: {written}\n"})
    assert only_task(tmp_path).criteria[0].check.equals == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("prompt: a\nprompt: b\n", ":2: the key 'prompt' is repeated"),
        ("prompt: a: b\n", ":1: is not valid YAML"),
        ("prompt: !!python/object/apply:os.getcwd []\n", "is not supported"),
        ("prompt: a\n---\nprompt: b\n", "second YAML document"),
        ("a: " + "[" * 80 + "]" * 80, "nested more than"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases"),
        ("prompt: caf\xe9\n".encode("cp1252"), ":1: is not UTF-8"),
        ("- a\n", "must be a mapping"),
        ("prompt: a\ncriteria: [{id: a, reply: {equals: true}}]", "Put the text in quotes"),
        ("prompt: a\ncriteria: [{id: a, file: {path: a, equals: }}]", "'equals' has no value"),
    ],
    ids=range(10),
)
def test_a_bad_file_names_its_cause(tmp_path, text, cause):
    assert cause in faults_of(write_files(tmp_path, {"task.yaml": text}))[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_task_saved_on_windows_is_the_same_task(tmp_path, encoding):
    text = "prompt: |\n  核对\n  三月\ncriteria: [{id: a, reply: {contains: 好}}]\n"
    plain = write_files(tmp_path / "a", {"task.yaml": text})
    saved = write_files(tmp_path / "b c", {"task.yaml": text.replace("\n", "\r\n").encode(encoding)})
    assert only_task(saved).version == only_task(plain).version


def test_defaults_and_variants_are_laid_over_each_other(tmp_path):
    write_files(tmp_path, {"suite.yaml": "name: s\ndefaults: {limits: {turns: 3, seconds: 9}, tags: {a: b}}"})
    variants = {
        "hint": {"prompt_suffix": "Look twice.", "add_criteria": [{"id": "x", "reply": {"contains": "x"}}]},
        "rushed": {"limits": {"turns": 1}, "tags": {"a": None}},
    }
    files = {"workspace/a": "base", "workspace/b": "base", "variants/hint/workspace/a": "hint"}
    folder = write_task(tmp_path / "t", files, limits={"seconds": 5}, variants=variants)
    base, both = only_task(folder), only_task(folder, "hint+rushed")
    assert (base.suite, base.id, base.limits.turns, base.limits.seconds) == ("s", "t", 3, 5)
    assert (both.prompt, both.limits.turns, both.tags) == ("Say done.\n\nLook twice.", 1, {})
    assert [c.id for c in both.criteria] == ["done", "x"]
    assert {path: entry.read() for path, entry in both.workspace.items()} == {"a": b"hint", "b": b"base"}
    assert [task.variant for task in benchwright.load(tmp_path).tasks()] == ["default"]
    assert "Did you mean 'hint'" in cli("run", tmp_path, "-a", "noop", "--variant", "hnt", status=2).err


def test_what_the_agent_meets_is_hashed_apart_from_how_it_is_graded(tmp_path):
    first = only_task(write_task(tmp_path / "a", {"workspace/x": "1"}))
    regraded = only_task(
        write_task(tmp_path / "b", {"workspace/x": "1"}, criteria=[{"id": "f", "file": {"path": "y"}}])
    )
    changed = only_task(write_task(tmp_path / "c", {"workspace/x": "2"}))
    assert first.inputs == regraded.inputs != changed.inputs
    assert len({first.version, regraded.version, changed.version}) == 3


def test_a_table_of_cases_makes_many_tasks_and_its_text_stays_text(tmp_path):
    criteria = [
        {"id": "said", "reply": {"equals": "{{answer}}", "regex": "^{{answer}}$"}},
        {"id": "script", "script": 'test "$(cat /evidence/reply.txt)" = "$CASE_ANSWER" && test ! -e hacked'},
    ]
    table = "id;answer\na;007\nb;1.10\nc;$(touch hacked) (\n"
    beside = {"cases.csv": table, "solution/solve.sh": "cat in.txt"}
    write_task(tmp_path / "s/t", beside, cases="cases.csv", files={"in.txt": "{{answer}}"}, criteria=criteria)
    cli("run", tmp_path / "s", "-a", "oracle", "--out", tmp_path / "run", status=0)
    assert [(row["task"], row["score"]) for row in exported(tmp_path / "run")] == [
        (f"t/{n}", 1) for n in "abc"
    ]
    assert [b.id for b in benchwright.load(tmp_path / "s", tasks="t/b").blueprints] == ["t/b"]


def test_a_case_cannot_go_into_a_command_or_be_misspelt(tmp_path):
    criteria = [{"id": "s", "script": {"run": "echo {{word}}"}}]
    write_task(
        tmp_path, {"c.jsonl": '{"word": "x"}\n'}, cases="c.jsonl", prompt="{{wrod}}", criteria=criteria
    )
    found = "\n".join(faults_of(tmp_path))
    assert "no value for 'wrod', with the row at c.jsonl:1. Did you mean 'word'?" in found
    assert 'Write "$CASE_WORD" instead' in found


def test_a_workspace_from_git_has_a_fresh_history(tmp_path, monkeypatch):
    def git(*arguments):
        identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
        subprocess.run(
            ["git", "-C", tmp_path / "repo", *identity, *arguments], check=True, capture_output=True
        )

    write_files(tmp_path / "repo", {"a.py": "bug", ".gitattributes": "a.py export-ignore"})
    for step in (["init"], ["add", "."], ["commit", "-m", "one"], ["tag", "before"]):
        git(*step)
    write_files(tmp_path / "repo", {"a.py": "THE-FIX"})
    git("commit", "-am", "THE-FIX")
    look = "cat a.py; git status --short; git log --all --oneline | wc -l; git cat-file --batch-all-objects --batch"
    criteria = [{"id": "a", "reply": {"regex": r"\Abug1$", "not_contains": "THE-FIX"}}]
    source = {"git": "../repo", "commit": "before"}
    folder = write_task(tmp_path / "t", {"solution/solve.sh": look}, workspace=source, criteria=criteria)
    assert benchwright.run(folder, out=tmp_path / "run", agents="oracle")[0]["score"] == 1
    inputs = only_task(folder).inputs
    monkeypatch.setenv("BENCHWRIGHT_CACHE", str(tmp_path / "another machine"))
    write_task(folder, workspace={**source, "git": (tmp_path / "repo").as_uri()})
    assert only_task(folder).inputs == inputs
    write_task(folder, workspace={**source, "commit": "nope"})
    assert "has no commit 'nope'" in faults_of(folder)[0]


GENERATOR = """\
    import json, pathlib, random, sys
    number = random.Random(int(sys.argv[1])).randrange(10**9)
    pathlib.Path("workspace").mkdir()
    pathlib.Path("workspace/n.txt").write_text(str(number))
    pathlib.Path("values.json").write_text(json.dumps({"double": 2 * number}))
"""


def test_contestants_share_an_attempts_instance_and_a_new_seed_is_fresh(tmp_path):
    solve = "test ! -e values.json && echo $(( 2 * $(cat n.txt) ))"
    beside = {"make.py": GENERATOR, "solution/solve.sh": solve, "solution/right/b/solve.sh": solve}
    folder = write_task(
        tmp_path / "t", beside, generator="make.py", criteria=[{"id": "a", "reply": {"number": "{{double}}"}}]
    )
    replies = {}
    for seed in (0, 1):
        out = tmp_path / f"run{seed}"
        for row in benchwright.run(folder, out=out, agents=["oracle", "right/b"], attempts=2, seed=seed):
            assert row["score"] == 1
            replies.setdefault((seed, row["attempt"]), set()).add(
                benchwright.episode(out, row["episode"])[0].reply
            )
        assert len({row["version"] for row in benchwright.results(out)}) == 1
    assert [len(said) for said in replies.values()] == [1] * 4
    assert len(set.union(*replies.values())) == 4


def test_a_broken_generator_is_a_fault_with_its_own_words(tmp_path):
    write_task(tmp_path, {"make.py": "raise SystemExit('no luck')"}, generator="make.py")
    assert "no luck" in faults_of(tmp_path)[0]


def test_a_task_that_would_be_skipped_is_a_fault(tmp_path):
    write_task(tmp_path / "a")
    write_files(tmp_path, {"b/task.yml": "prompt: x"})
    assert faults_of(tmp_path) == ["b/task.yml: would be ignored. Rename it task.yaml"]


def test_new_makes_a_task_that_works_and_never_overwrites(tmp_path):
    cli("new", tmp_path / "t", status=0)
    rows = benchwright.run(
        tmp_path / "t", out=tmp_path / "run", agents=["oracle", "noop", "wrong/counts-twice"]
    )
    assert {row["agent"]: row["score"] for row in rows} == {"oracle": 1, "noop": 0, "wrong/counts-twice": 0}
    assert "already exists" in cli("new", tmp_path / "t", status=2).err


def test_the_json_schema_takes_every_bundled_task_and_refuses_a_typo():
    validator = jsonschema.Draft202012Validator(json.loads(cli("schema", status=0).out))
    for path in BUNDLED.glob("*/*/task.yaml"):
        assert [error.message for error in validator.iter_errors(load_yaml(path).data)] == [], path
    assert not validator.is_valid({"prompt": "x", "criteria": [{"id": "a", "file": {"pth": "x"}}]})
    jsonschema.validate(
        load_yaml(BUNDLED / "starter/suite.yaml").data, json.loads(cli("schema", "suite").out)
    )
