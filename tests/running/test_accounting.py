import json
import threading
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from support.commands import cli, write_files, write_task
from support.model_server import KEY, ModelServer, by_turn, call, error, in_order, say

import benchwright
from benchwright.common.errors import Outage
from benchwright.models.messages import ToolSpec
from benchwright.sandbox.choose import choose_backend
from benchwright.tasks.task import Blueprint
from benchwright.world.tools import Tool, ToolResult, parameters
from benchwright.world.world import Part

MADE = [{"id": "made", "file": {"path": "made"}}]
PRICES = {"benchwright.toml": '[models."openai/m"]\nprice = {input = 1000, output = 10000}\n'}  # $0.20 a call


def many_tasks(number, **fields):
    table = "n\n" + "\n".join(map(str, range(number)))
    write_task("s/t", {"c.csv": table}, cases="c.csv", prompt="Case {{n}}.", **fields)


def test_a_row_has_the_contracts_columns_and_keeps_the_judges_cost_apart(run):
    write_files(".", PRICES)
    write_task("s/t", criteria=[*MADE, {"id": "j", "judge": "It is polite."}], tags={"a": "b"})
    agent = by_turn([call("bash", command="touch made"), call("bash", command="ls")], say("ok", cached=40))
    with ModelServer(lambda r: agent(r) if r.tools else say({"reason": "r", "met": True})) as server:
        [row] = run(server, "--judge", "openai/m")
    expected = {
        "suite": "s",
        "track": "general",
        "task": "t",
        "variant": "default",
        "agent": "loop",
        "model": "openai/m",
        "attempt": 1,
        "status": "scored",
        "score": 1,
        "passed": True,
        "turns": 2,
        "tool_calls": 2,
        "input_tokens": 200,
        "cached_tokens": 40,
        "output_tokens": 20,
        "tags": {"a": "b"},
        "verdicts": {"made": 1, "j": 1},
        "judge_tokens": 110,
        "isolated": True,
    }
    assert {name: row[name] for name in expected} == expected
    assert (row["cost_usd"], row["judge_cost_usd"]) == pytest.approx((0.4, 0.2))
    assert server.requests[1].outputs[1].strip() == "made"


def test_an_outage_is_an_error_outside_the_mean_and_only_it_is_retried(run):
    many_tasks(20, tools=[])
    with ModelServer(lambda r: error(503, "down") if r.prompt == "Case 3." else say("done")) as server:
        [failed] = [row for row in run(server, status=3) if row["status"] == "error"]
    assert (failed["score"], failed["passed"], "down" in failed["cause"]) == (None, None, True)
    [line] = json.loads(cli("report", "run", "--format", "json").out)["leaderboards"][0]["rows"]
    assert (line["mean"], line["coverage"]) == (1, 0.95)
    with ModelServer(lambda r: say("done")) as server:
        assert {row["score"] for row in run(server)} == {1}
    assert [request.prompt for request in server.requests] == ["Case 3."]


def test_a_sandbox_that_is_down_is_an_error(run, monkeypatch):
    async def refuse(self, spec):
        raise Outage("no room for a sandbox")

    write_task("s/t")
    monkeypatch.setattr(type(choose_backend(None)), "start", refuse)
    with ModelServer(by_turn(call("bash", command="ls"), say("done"))) as server:
        [row] = run(server, status=3)
    assert (row["status"], row["cause"]) == ("error", "no room for a sandbox")


def test_one_scored_and_99_in_error_gives_no_headline_and_no_green_gate(run):
    many_tasks(100, tools=[])
    with ModelServer(lambda r: say("done") if r.prompt == "Case 0." else error(500)) as server:
        run(server, "--fail-under", "0.5", status=3)
    assert "100.0%" not in run.done.out
    [line] = json.loads(cli("report", "run", "--format", "json", status=3).out)["leaderboards"][0]["rows"]
    assert (line["mean"], line["pass_rate"], line["coverage"]) == (None, None, 0.01)


@pytest.mark.parametrize(
    ("limits", "then", "ended"),
    [
        ({"turns": 2}, call("bash", command="true"), "turns"),
        ({"tokens": 200}, call("bash", command="true"), "tokens"),
        ({"seconds": 5}, call("bash", command="sleep 600"), "seconds"),
        (
            {},
            error(400, "This model's maximum context length is 8 tokens", code="context_length_exceeded"),
            "context",
        ),
    ],
)
def test_running_out_is_graded_as_it_stands(run, limits, then, ended):
    write_task("s/t", limits=limits, criteria=[*MADE, {"id": "more", "file": {"path": "more"}}])
    with ModelServer(by_turn(call("bash", command="touch made"), then)) as server:
        [row] = run(server)
    assert (row["status"], row["score"], row["ended"]) == ("scored", 0.5, ended)


def test_a_provider_that_never_answers_is_an_error(run):
    write_task("s/t", tools=[], limits={"seconds": 0.3})
    release = threading.Event()
    with ModelServer(lambda r: release.wait(60) and say("done")) as server:
        [row] = run(server, status=3)
        release.set()
    assert (row["status"], "no answer at all" in row["cause"]) == ("error", True)


def test_a_providers_back_off_is_not_the_agents_time(tmp_path):
    folder = write_task(tmp_path / "t", tools=[], limits={"seconds": 3})
    with ModelServer(in_order(error(429, headers={"retry-after": "4"}), say("done"))) as server:
        done = cli("run", folder, "-m", "openai/m", "--out", tmp_path / "run", env=server.env, status=0)
    assert benchwright.results(tmp_path / "run")[0]["score"] == 1
    assert "429" in done.err


class Counterpart(Part):
    @asynccontextmanager
    async def open(self, world):
        async def talk(arguments):
            return ToolResult("Yes, go ahead. Goodbye. [the counterpart has left]")

        world.add_tool(Tool(ToolSpec("send", "Talk.", parameters({})), "send", talk))
        yield


def test_the_agent_gets_its_turn_after_a_counterpart_ends_the_talk(tmp_path, monkeypatch):
    suite = benchwright.load(write_task(tmp_path / "t", criteria=MADE, limits={"turns": 2}))
    task = replace(suite.blueprints[0].task(), parts={"counterpart": Counterpart()})
    suite = replace(suite, blueprints=[Blueprint("t", lambda *_: task)])
    with ModelServer(by_turn(call("send"), call("bash", command="touch made"))) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        [row] = benchwright.run(suite, out=tmp_path / "run", models="openai/m")
    assert "Goodbye" in server.requests[1].last_output
    assert row["score"] == 1


def test_bad_tool_calls_do_not_run_and_failed_ones_run_once(run):
    write_task("s/t", criteria=[{"id": "once", "file": {"path": "log", "equals": "x"}}])
    calls = [
        call("bash", '{"command": "echo cut >> log'),
        call("bash", '["echo list >> log"]'),
        call("bash", command=7),
        call("shell", command="echo unknown >> log"),
        call("bash", command="echo x >> log; echo '\ud83d'; false"),
    ]
    late = replace(call("bash", command="echo late >> log"), cut_off=True)
    with ModelServer(by_turn(calls, late, say("done"))) as server:
        [row] = run(server)
    told = [
        "not valid JSON",
        "JSON object",
        "of type string",
        "no tool 'shell'",
        "exit status 1",
        "length limit",
    ]
    assert all(cause in output for cause, output in zip(told, server.requests[-1].outputs, strict=True))
    assert row["score"] == 1


def test_file_tools(run):
    picture = b"\x89PNG\r\n\x1a\n" + bytes(20)
    write_task(
        "s/t",
        {"workspace/p.png": picture},
        criteria=[{"id": "a", "file": {"path": "d/a", "equals": "1\n二\n1"}}],
    )
    calls = [
        call("write_file", path="d/a", content="1\n2\n1\n"),
        call("edit_file", path="d/a", old="1", new="3"),
        call("edit_file", path="/workspace/d/a", old="2", new="二"),
        call("read_file", path="d/a", start_line=2, lines=1),
        call("read_file", path="nowhere"),
        call("read_file", path="p.png"),
    ]
    with ModelServer(by_turn(calls, say("done"))) as server:
        [row] = run(server)
    outputs = server.requests[1].outputs
    assert (row["score"], outputs[3], "2 times" in outputs[1], "No such file" in outputs[4]) == (
        1,
        "二\n",
        True,
        True,
    )
    assert "data:image/png;base64," in json.dumps(server.requests[1].body)


def test_a_refused_key_stops_the_run_at_once(run):
    many_tasks(50, tools=[])
    with ModelServer(lambda r: error(401, f"Incorrect API key {KEY}")) as server:
        rows = run(server, "--jobs", "2", status=3)
    assert len(server.requests) <= 2
    assert {row["status"] for row in rows} == {"error"}
    assert "Incorrect API key" in run.done.err


def test_keys_reach_no_sandbox_log_or_store(run, tmp_path):
    write_task("s/t")
    look = call("bash", command="env; cat /proc/*/environ /proc/*/cmdline")
    with ModelServer(by_turn(look, error(400, f"bad request from {KEY}"))) as server:
        run(server, status=3)
    shown = run.done.text + cli("show", "run", "t", "--full").text + server.requests[1].text
    assert "bad request from" in shown
    assert KEY not in shown
    assert not any(
        KEY.encode() in path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file()
    )


def test_a_budget_caps_spending_finishes_what_it_starts_and_can_be_raised(run):
    write_files(".", PRICES)
    many_tasks(10)
    with ModelServer(by_turn(call("bash", command="true"), say("done"))) as server:
        rows = run(server, "--budget", "1.3", status=3)
        assert sum(row["cost_usd"] for row in rows) == pytest.approx(1.2)
        assert sum(row["status"] == "scored" for row in rows) == 3
        plan = cli("run", "s", "-m", "openai/m", "--out", "run", "--dry-run", status=0).out
        assert "7 of 10 episodes to run, for about $2.80" in plan
        assert sum(row["cost_usd"] for row in run(server, "--budget", "5")) == pytest.approx(4)
    assert len(server.requests) == 20


@pytest.mark.parametrize("budget", ["0.3", "1.3"])
def test_repeating_a_capped_command_spends_nothing_more(run, budget):
    write_files(".", PRICES)
    many_tasks(10)
    with ModelServer(by_turn(call("bash", command="true"), say("done"))) as server:
        first, second = (run(server, "--budget", budget, status=3) for _ in range(2))
    assert sum(row["cost_usd"] for row in second) == sum(row["cost_usd"] for row in first) < float(budget)
    assert "still to run" in run.done.err


def test_fail_under_leaves_out_contestants_that_the_command_does_not_name(run):
    write_task("s/t", tools=[])
    with ModelServer(lambda r: say("done") if r.model == "m" else error(404)) as server:
        run(server, models=["openai/typo"], status=3)
        run(server, "--fail-under", "0.5", status=0)
    assert "--exclude openai/typo" in cli("report", "run", status=3).err
    cli("report", "run", "--exclude", "openai/typo", status=0)


def test_an_unknown_price_is_not_zero_and_is_refused_under_a_budget(run):
    write_task("s/t", tools=[])
    with ModelServer(lambda r: say("done")) as server:
        assert run(server, "--budget", "5", status=2) == []
        assert ("needs a price" in run.done.err, server.requests) == (True, [])
        assert run(server)[0]["cost_usd"] is None


def test_fail_under_gates_and_no_isolation_is_recorded(run):
    write_task("s/t", criteria=MADE)
    with ModelServer(by_turn(call("bash", command="true"), say("done"))) as server:
        [row] = run(server, "--fail-under", "0.5", "--sandbox", "none", status=1)
    assert row["isolated"] is False
