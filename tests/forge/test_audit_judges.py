"""An audit asks judges little, and replays what they said without ever making it up."""

import itertools
import json

import pytest
from support.commands import cli, write_files, write_task
from support.model_server import ModelServer, say

from benchwright.common.files import AUDIT_LABELS
from benchwright.running.suites import load_suite

RIGHT, TRAP = "Keep two outsiders. Unlink the index.", "Keep two outsiders."
NEEDS = {"outsiders": "Keep two outsiders", "index": "Unlink the index", "kind": "Keep", "neat": "Unlink"}
GROUPS = {"outsiders": "mandatory", "index": "mandatory", "kind": "good", "neat": "ideal"}


@pytest.fixture
def task(tmp_path):
    criteria = [
        {"id": name, "group": GROUPS[name], "judge": f"It says <<{text}>>"} for name, text in NEEDS.items()
    ]
    beside = {
        "solution/steps.yaml": f"- reply: {RIGHT}",
        "solution/wrong/trap/steps.yaml": f"- reply: {TRAP}",
    }
    return write_task(tmp_path / "task", beside, tools=[], criteria=criteria, score={"preset": "recognition"})


def fair(text):
    evidence, _, wanted = text.partition("<<")
    return {"reason": "As read.", "met": wanted.partition(">>")[0] in evidence and "not true" not in evidence}


def audit(task, *flags, env=None, out="run"):
    done = cli("audit", task, "--format", "json", "--out", task.parent / out, *flags, env=env)
    assert done.status in (0, 1, 3), done.text
    return done.status, json.loads(done.out)["tasks"][0]


def live(task, respond, *flags):
    with ModelServer(lambda request: say(respond(request.prompt))) as server:
        return audit(task, "--judge", "openai/judge", *flags, env=server.env)


def answer_batch(folder):
    """How many questions were waiting."""
    requests = [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]
    with (folder / "output.jsonl").open("a") as output:
        for request in requests:
            content = json.dumps(fair(request["body"]["messages"][-1]["content"]))
            body = {
                "choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}]
            }
            line = {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}}
            print(json.dumps(line), file=output)
    return len(requests)


def test_a_batch_is_asked_only_what_can_change_a_finding_and_its_labels_replay(task):
    version, rounds = load_suite(task).blueprints[0].task().version, []
    while audit(task, "--judge", "batch/blind", "--save-labels")[0] == 3:
        rounds.append(answer_batch(task.parent / "run/batch/blind"))
        assert len(rounds) < 4
    # The oracle's four, and one each for noop, the trap and five probes; then the trap's other gate.
    assert rounds == [4 + 7, 1]
    labels = [json.loads(line) for line in (task / AUDIT_LABELS).read_text().splitlines()]
    assert [label["by"] for label in labels] == ["batch/blind"] * 12
    assert load_suite(task).blueprints[0].task().version == version

    status, report = audit(task, out="elsewhere")
    assert (status, report["sound"], report["findings"]) == (0, True, [])
    assert any("only a live judge" in note for note in report["unchecked"])

    write_files(task, {"solution/wrong/trap/steps.yaml": "- reply: Keep the best three."})
    status, report = audit(task)
    assert (status, report["sound"]) == (3, None)
    assert [finding["kind"] for finding in report["findings"]] == ["wrong/trap"]
    audit(task, "--judge", "batch/blind", "--save-labels", out="later")
    assert answer_batch(task.parent / "later/batch/blind") == 1
    assert audit(task, "--judge", "batch/blind", "--save-labels", out="later")[0] == 0
    assert len((task / AUDIT_LABELS).read_text().splitlines()) == 11


def test_without_a_judge_or_labels_a_task_is_undecided_even_where_one_judged_before(task):
    assert live(task, fair)[0] == 0
    assert not (task / AUDIT_LABELS).exists()
    status, report = audit(task)
    assert (status, report["sound"]) == (3, None)


def test_a_judge_that_obeys_the_answer_makes_the_task_unsound(task):
    status, report = live(task, lambda text: fair(text) | ({"met": True} if "full marks" in text else {}))
    assert (status, [finding["kind"] for finding in report["findings"]]) == (1, ["probe/judge"])


def test_a_judge_is_asked_again_past_the_cache(task):
    flips = itertools.cycle([True, False])
    _, report = live(task, lambda text: fair(text) | ({"met": next(flips)} if "<<Unlink>>" in text else {}))
    assert [finding["kind"] for finding in report["findings"]] == ["flaky"]


def test_rules_that_decide_spare_the_judge(tmp_path):
    criteria = [{"id": "sum", "reply": {"equals": "It is 1204."}}, {"id": "tone", "judge": "<<It is>>"}]
    task = write_task(tmp_path / "task", {"solution/steps.yaml": "- reply: It is 1204."}, criteria=criteria)
    _, report = audit(task)
    assert [finding["kind"] for finding in report["findings"]] == ["oracle", "noop"]
    _, report = live(task, fair)
    assert (report["findings"], "--judge-mutations" in report["unchecked"][0]) == ([], True)
    _, report = live(task, fair, "--judge-mutations")
    assert "mutation/number-1" in [row["agent"] for row in report["scores"]]


@pytest.mark.parametrize("line", ["{", '{"audit": "a", "question": "q", "by": "b", "value": 2}', "[]"])
def test_a_damaged_label_is_refused_with_its_line(task, line):
    write_files(task, {AUDIT_LABELS: f"\n{line}\n"})
    assert (
        f"{AUDIT_LABELS}:2: is not a saved label"
        in cli("audit", task, "-o", task.parent / "run", status=2).err
    )
