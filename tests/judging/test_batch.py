"""`batch/NAME` as a judge and as an agent's model."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from pydantic import TypeAdapter
from support.commands import cli, exported, spawn, wait_until, write_task
from support.gateways import bare_world
from support.judging import add_output, criterion_in, judged, output_line, pending, replying_task, vote
from support.manual import blocks
from support.model_calls import HELLO
from support.model_server import ModelServer, call, say

from benchwright.common.errors import Waiting
from benchwright.models.messages import ContextFull
from benchwright.models.pool import ModelPool
from benchwright.models.settings import Settings


def go(status):
    return cli("run", "s", "-a", "oracle", "--judge", "batch/x", "--out", "run", status=status)


def by_criterion():
    return {criterion_in(request["body"]["messages"][-1]["content"]): request for request in pending()}


@pytest.fixture
def asked():
    replying_task("s", criteria=[{"id": name, "judge": name} for name in "abc"])
    assert "requests.jsonl" in go(3).err
    return by_criterion()


def test_requests_are_in_the_batch_format_and_waiting_has_no_score(asked):
    assert [(row["status"], row["score"]) for row in exported("run")] == [("waiting", None)]
    assert len({request["custom_id"] for request in asked.values()}) == 3
    for request in asked.values():
        assert (request["method"], request["url"]) == ("POST", "/v1/chat/completions")
        assert (
            TypeAdapter(CompletionCreateParamsNonStreaming).validate_python(request["body"])["model"] == "x"
        )
    go(3)
    assert by_criterion() == asked


def test_partial_output_leaves_just_the_rest_pending(asked):
    add_output([output_line(asked["c"], vote()), output_line(asked["a"], vote(False))])
    go(3)
    assert (list(by_criterion()), exported("run")[0]["verdicts"]) == (["b"], {"a": 0, "b": None, "c": 1})
    add_output([output_line(asked["b"], vote())], file="second.jsonl")
    go(0)
    assert (pending(), exported("run")[0]["score"]) == ([], pytest.approx(2 / 3))


def test_errors_and_damage_in_the_output_are_named_and_asked_again(asked):
    add_output(
        [
            {"custom_id": asked["a"]["custom_id"], "response": None, "error": {"code": "batch_expired"}},
            {
                "custom_id": asked["b"]["custom_id"],
                "response": {"status_code": 500, "body": {"error": "oops"}},
            },
            json.dumps(output_line(asked["c"], vote()))[:90],
        ]
    )
    told = go(3).err
    assert all(f"output.jsonl:{line}:" in told for line in (1, 2, 3))
    assert "batch_expired" in told
    again = by_criterion()
    assert [again[name]["custom_id"] == asked[name]["custom_id"] for name in "abc"] == [False, False, True]
    assert set(exported("run")[0]["verdicts"].values()) == {None}
    add_output(output_line(request, vote()) for request in again.values())
    go(0)


def test_an_unreadable_answer_is_asked_for_once_more_then_unscored_then_afresh():
    replying_task("s")
    go(3)
    for status in ("waiting", "unscored"):
        add_output(output_line(request, say("Probably.")) for request in pending())
        go(3)
        assert exported("run")[0]["status"] == status
    go(3)
    add_output(output_line(request, vote()) for request in pending())
    go(0)


def test_a_judges_python_calls_go_on_across_waits():
    replying_task("s", criteria=[{"id": "c", "judge": {"criterion": "c", "python": True}}])
    for code in ("open('n', 'w').write('41')", "print(int(open('n').read()) + 1)"):
        go(3)
        add_output(output_line(request, call("python", code=code)) for request in pending())
    go(3)
    [request] = pending()
    assert request["body"]["messages"][-1]["content"] == "42"
    add_output([output_line(request, vote())])
    go(0)


def test_a_panel_waits_for_its_batch_member():
    replying_task("s")
    judges = ["openai/a", "openai/b", "batch/x"]
    with ModelServer(lambda request: vote()) as server:
        assert judged(server, judges=judges, status=3)["cause"].waiting
        add_output(output_line(request, vote(False)) for request in pending())
        verdict = judged(server, judges=judges)["cause"]
    assert ([cast["met"] for cast in verdict.details["votes"]], len(server.requests)) == (
        [True, True, False],
        2,
    )


def test_an_agent_goes_turn_by_turn_survives_a_kill_and_attempts_never_share_an_answer():
    write_task("s", criteria=[{"id": "made", "file": {"path": "made", "equals": "yes"}}])

    def requests(number):
        wait_until(lambda: Path("run/batch/x/requests.jsonl").exists() and len(pending()) == number)
        return pending()

    @contextmanager
    def running():
        with spawn("run", "s", "-m", "batch/x", "--attempts", "2", "--out", "run") as process:
            try:
                yield process
            finally:
                process.kill()

    with running():
        first, second = requests(2)
    assert first["body"] == second["body"]
    add_output(
        [output_line(first, call("bash", command="echo yes | tee made")), output_line(second, say("No."))]
    )
    with running() as process:
        wait_until(lambda: any(request["body"]["messages"][-1]["role"] == "tool" for request in pending()))
        [request] = requests(1)
        assert request["body"]["messages"][-1]["content"].strip() == "yes"
        add_output([output_line(request, say("Done."))])
        assert process.wait() == 0
    assert sorted((row["score"], row["turns"]) for row in exported("run")) == [(0, 1), (1, 2)]


def test_output_saved_on_windows_is_read(asked):
    text = "".join(json.dumps(output_line(request, vote())) + "\r\n" for request in asked.values())
    Path("run/batch/x/output.jsonl").write_bytes(text.encode("utf-16"))
    go(0)


async def answered(folder, response):
    """What `batch/x` makes of one line of output."""
    async with ModelPool(Settings(), folder) as pool:
        with pytest.raises(Waiting):
            await pool.get("batch/x").complete(HELLO)
    line = json.loads((folder / "batch/x/requests.jsonl").read_text()) | {"response": response}
    (folder / "batch/x/output.jsonl").write_text(json.dumps(line))
    async with ModelPool(Settings(), folder) as pool:
        return await pool.get("batch/x").complete(HELLO)


@pytest.mark.parametrize(
    ("folder", "words", "consequence"),
    [
        ("run", "This model's maximum context length is 8192 tokens", ContextFull),
        ("run", "The decoder prompt (length 9000) is longer than the maximum model length", ContextFull),
        ("context-length-study", "The server had an error", Waiting),
    ],
)
async def test_only_the_providers_words_tell_a_full_context(folder, words, consequence):
    with pytest.raises(consequence):
        await answered(Path(folder), {"status_code": 400, "body": {"error": {"message": words}}})


async def test_half_an_emoji_in_an_answer_is_replaced():
    reply = await answered(Path("run"), {"body": {"choices": [{"message": {"content": "cut \ud83d"}}]}})
    assert reply.message.text == "cut \ufffd"


def test_the_manuals_line_of_output_is_read(asked):
    line = blocks("models.md", "json")[0].replace('"..."', json.dumps(vote().text))
    add_output(json.loads(line) | {"custom_id": request["custom_id"]} for request in asked.values())
    go(0)
    assert exported("run")[0]["score"] == 1


def test_a_long_wait_is_one_note_in_the_episode():
    world = bare_world()
    for cause in ["waiting for batch/x"] * 1000 + ["HTTP 429"]:
        world.delayed(30, cause)
    notes = [(note.text, note.data["seconds"]) for note in world.events]
    assert notes == [("waiting for batch/x", 30_000), ("HTTP 429", 30)]
