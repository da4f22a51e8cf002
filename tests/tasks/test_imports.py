import pytest
from support.commands import cli, exported, write_files, write_task

import benchwright

GENERATOR = """import json, pathlib, sys, kit
pathlib.Path("values.json").write_text(json.dumps({"word": f"{kit.WORD}-{sys.argv[1]}"}))
pathlib.Path("solution").mkdir()
pathlib.Path("solution/solve.sh").write_text(f"echo {kit.WORD}-{sys.argv[1]} | rev")
"""


def suite(folder, beside=None, **fields):
    write_files(folder, {"suite.yaml": "name: shared", "_shared/kit.py": "WORD = 'ash'", "_shared/other": ""})
    fields = {"generator": "generate.py", "imports": "../_shared/kit.py", **fields}
    write_task(folder / "task", {"generate.py": GENERATOR, **(beside or {})}, prompt="{{word}}", **fields)
    return folder


def only_task(folder):
    (blueprint,) = benchwright.load(folder).blueprints
    return blueprint.task()


def test_an_edit_to_an_import_makes_a_new_instance_and_version(tmp_path):
    before = only_task(suite(tmp_path))
    (tmp_path / "_shared/kit.py").write_text("WORD = 'elm'")
    after = only_task(tmp_path)
    assert (before.prompt[:3], after.prompt[:3]) == ("ash", "elm")
    assert before.version != after.version
    assert not after.workspace


def test_a_release_takes_the_import_and_nothing_beside_it(tmp_path):
    check = {"id": "reversed", "script": {"run": '[ "$(rev /evidence/reply.txt)" = "$CASE_WORD" ]'}}
    cli("release", suite(tmp_path / "s", criteria=[check]), "--version", 1, "-o", tmp_path / "r", status=0)
    assert [path.name for path in (tmp_path / "r/public/_shared").iterdir()] == ["kit.py"]
    cli("run", tmp_path / "r", "-a", "oracle", "-o", tmp_path / "run", status=0)
    assert [row["score"] for row in exported(tmp_path / "run")] == [1]


def test_an_adapted_task_gets_its_own_copy(tmp_path):
    options = ("--dimension", "pressure", "-m", "batch/b", "-o", tmp_path / "out")
    cli("forge", "adapt", suite(tmp_path / "s") / "task", *options, status=3)
    request = (tmp_path / "out/_run/batch/b/requests.jsonl").read_text()
    assert "WORD = 'ash'" in request and "../_shared" not in request


@pytest.mark.parametrize(
    ("beside", "fields", "message"),
    [
        ({}, {"imports": "../_shared/kid.py"}, "there is no file ../_shared/kid.py"),
        ({}, {"imports": "../_shared"}, "../_shared is a folder"),
        ({}, {"imports": "_shared/kit.py"}, "from the task's folder"),
        ({"kit.py": ""}, {}, "already has a file kit.py"),
        ({}, {"generator": None}, "imports are for a generator"),
    ],
)
def test_a_faulty_import_is_refused(tmp_path, beside, fields, message):
    assert message in cli("check", suite(tmp_path, beside, **fields), status=2).err


def test_an_import_from_outside_the_suite_is_named_first(tmp_path):
    write_files(tmp_path, {"kit.py": "WORD = 'oak'"})
    folder = suite(tmp_path / "s", imports="../../kit.py")
    assert str(tmp_path / "kit.py") in cli("--refuse-outside", "check", folder, status=2).err
