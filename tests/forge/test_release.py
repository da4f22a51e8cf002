import json
import shutil

import pytest
from support.commands import cli, exported, write_files, write_task

from benchwright.tasks.release import file_hashes


def add(suite, name, family, **fields):
    answer = f"{name}-{sum(map(ord, name)) * 7919}"
    steps = {"solution/steps.yaml": json.dumps([{"reply": answer}])}
    criteria = [{"id": "answer", "reply": {"equals": answer}}]
    write_task(
        suite / name,
        steps,
        **{"prompt": f"Guess {name}.", "criteria": criteria} | fields,
        tags={"family": family},
    )


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("release")
    write_files(
        root / "suite", {"suite.yaml": "name: quiz\ndefaults: {tools: []}", "notes.txt": "PRIVATE NOTES"}
    )
    for number in range(6):
        add(root / "suite", f"task{number}", "ab"[number % 2], private=number == 0)
    cli("release", root / "suite", "--version", "1.0", "--private", 0.34, "-o", root / "one", status=0)
    return root


def manifest(part):
    return json.loads((part / "release.json").read_text())


def test_a_release_is_split_by_family_and_the_public_part_tells_nothing_of_the_private(made):
    public, private = manifest(made / "one/public"), manifest(made / "one/private")
    assert (
        sorted(task["family"] for task in private["tasks"].values()) == ["a", "b"]
        and "task0" in private["tasks"]
    )
    assert public["commitment"] == private["commitment"] and public["private_tasks"] == 2
    assert {task["sound"] for task in public["tasks"].values()} == {True}
    files = [path for path in (made / "one/public").rglob("*") if path.is_file()]
    everything = "".join(f"{path.relative_to(made)}{path.read_text()}" for path in files)
    assert not [
        secret for secret in (*private["tasks"], private["salt"], "PRIVATE NOTES") if secret in everything
    ]
    assert all(
        public["canary"] in path.read_text() for path in files if path.name in ("task.yaml", "DATA_CARD.md")
    )


def test_a_run_on_a_release_tags_its_parts_and_publishes_only_one(made, tmp_path):
    for part in ("public", "private"):
        out = cli("run", made / "one" / part, "-a", "oracle", "-o", tmp_path / "run", status=0).out
    assert "Public against private" in out
    assert (
        sorted(row["tags"]["split"] for row in exported(tmp_path / "run")) == ["private"] * 2 + ["public"] * 4
    )
    assert "6 already done" in cli("run", made / "one", "-a", "oracle", "-o", tmp_path / "run", status=0).err
    assert len(cli("export", tmp_path / "run", "--public").out.splitlines()) == 4
    assert "6 episodes" in cli("grade", tmp_path / "run", status=0).err


def test_a_changed_release_is_refused(made, tmp_path):
    copy = shutil.copytree(made / "one", tmp_path / "copy")
    task = copy / "private/task0/task.yaml"
    task.write_text(task.read_text() + "# edited\n")
    for where in (copy, task.parent):
        assert "task.yaml: was changed after release 1.0" in cli("run", where, "-a", "noop", status=2).err
    forged = manifest(copy / "private") | {"files": file_hashes(copy / "private")}
    (copy / "private/release.json").write_text(json.dumps(forged))
    assert "committed" in cli("run", copy / "private", "-a", "noop", status=2).err
    (copy / "public/release.json").write_text('{"format": 99}')
    assert "Upgrade benchwright" in cli("run", copy / "public", "-a", "noop", status=2).err


def test_without_its_private_part_a_release_cannot_keep_tasks_on_their_side(made, tmp_path):
    options = ("--version", 2, "--previous", made / "one/public", "-o", tmp_path / "two")
    assert "private part" in cli("release", made / "suite", *options, status=2).err


def test_an_unsound_task_stops_a_release(tmp_path):
    add(tmp_path / "suite", "easy", "a", tools=[], criteria=[{"id": "any", "reply": {"regex": "."}}])
    assert (
        "unsound"
        in cli("release", tmp_path / "suite", "--version", "1", "-o", tmp_path / "out", status=1).err
    )
    assert not (tmp_path / "out").exists()


def test_new_signals_lead_to_a_next_release_with_anchors(made, tmp_path):
    suite = shutil.copytree(made / "suite", tmp_path / "suite")
    add(suite, "fresh", "c")
    add(suite, "task0", "a", prompt="Guess again.", private=True)
    weights = write_files(tmp_path, {"w.csv": "family,weight\na,3\nb,1\nc,2"}) / "w.csv"
    proposed = cli(
        "release", "next", made / "one", "--weights", weights, "--pool", suite, "--format", "json"
    ).out
    proposal = json.loads(proposed)
    assert proposal["drift"] == pytest.approx(1 / 3) and proposal["to_write"] == {"c": 1}
    assert (proposal["added"], len(proposal["anchors"])) == (["fresh"], 4)
    (tmp_path / "next.json").write_text(proposed)
    options = ("--selection", tmp_path / "next.json", "--previous", made / "one", "--weights", weights)
    cli("release", suite, "--version", "1.1", *options, "-o", tmp_path / "two", status=0)
    change = json.loads(cli("release", "diff", made / "one", tmp_path / "two", "--format", "json").out)
    assert (change["added"], change["removed"]) == (["fresh"], ["task3", "task5"])
    assert (change["changed"], change["moved"], change["unchanged"]) == (["task0"], [], 3)
    assert "b: 50.0% -> 16.7%" in cli("release", "diff", made / "one", tmp_path / "two").out


def test_a_gap_between_public_and_private_is_reported(tmp_path):
    rows = [
        {"task": f"t{n}", "model": model, "score": float(n % 2 == 0 or (model == "leaky" and n < 60))}
        | {"tags": {"split": "public" if n < 60 else "private"}}
        for n in range(100)
        for model in ("leaky", "clean", "other")
    ]
    (tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (figure,) = json.loads(cli("report", tmp_path / "r.jsonl", "--format", "json").out)["figures"]
    assert {row["model"]: (row["gap"], row["suspect"]) for row in figure["rows"]} == {
        "leaky": (0.5, True),
        "clean": (0, False),
        "other": (0, False),
    }
