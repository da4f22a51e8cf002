"""Claw-Eval-Live's format, on a tiny repository of our own."""

import json
import shutil
import threading

import pytest
from support.claw_repository import PARCEL, REPAIR, grader, make_repository, write
from support.commands import cli, exported
from support.model_server import KEY, ModelServer, by_turn, call, error, say

import benchwright
from benchwright.agents.agent import Agent, Outcome

LOOK = call("depot_get_parcel", parcel_id="7")
JUDGE = ("--judge", "openai/judge")
KEYWORDS = ("--option", "keyword-fallback")


@pytest.fixture
def clone(tmp_path):
    return make_repository(tmp_path / "clone")


def serving(*turns, judge=None):
    agent = by_turn(*turns)
    verdict = judge or {"reason": "Partly.", "score": 0.6}
    return ModelServer(lambda request: verdict if request.model == "judge" else agent(request))


def run(server, path, *flags, status=0):
    cli("run", path, "-m", "openai/m", "--out", "run", *flags, env=server.env, status=status)
    return exported("run")


def reason(row):
    return benchwright.episode("run", row["episode"])[1]["completion"].reason


@pytest.mark.parametrize(("judged", "score", "passed"), [(0.6, 0.8, True), (0.58, 0.79, False)])
def test_the_grader_sees_our_evidence_and_asks_our_judge(clone, judged, score, passed):
    with serving(LOOK, say("In Tromso."), judge={"reason": "So.", "score": judged}) as server:
        (row,) = run(server, clone / "tasks", "--task", "parcel", *JUDGE)
    first, second, question = server.requests
    assert (first.system, first.prompt) == ("Tiny harness. Tools: depot_get_parcel", "Where is parcel 7?")
    assert first.tools == ["depot_get_parcel"]
    assert json.loads(second.last_output) == {"city": "Tromso"}
    assert "Names Tromso." in question.text and "In Tromso." in question.text
    assert (row["score"], row["passed"], row["track"]) == (score, passed, "claw-eval-live")
    assert f"Judge, {judged}: So." in reason(row)


def test_without_a_judge_it_is_unscored_until_graded_one_way_or_the_other(clone):
    with serving(LOOK, say("In Tromso.")) as server:
        (row,) = run(server, clone / "tasks/parcel", status=3)
        assert (row["status"], row["score"]) == ("unscored", None)
        assert "--option keyword-fallback" in reason(row)

        cli("grade", "run", *KEYWORDS, status=0)
        (row,) = exported("run")
        assert (row["score"], row["track"]) == (1, "claw-eval-live-keyword-fallback")
        assert "keyword fallback" in reason(row)

        cli("grade", "run", *JUDGE, "--option", "keyword-fallback=off", env=server.env, status=0)
        (row,) = exported("run")
        assert (row["score"], row["track"]) == (0.8, "claw-eval-live")
    assert [request.model for request in server.requests] == ["m", "m", "judge"]


def test_a_judge_that_fails_gives_no_score_though_the_grader_would_fall_back(clone):
    with serving(LOOK, say("In Tromso."), judge=error(500)) as server:
        (row,) = run(server, clone / "tasks/parcel", *JUDGE, status=3)
    assert (row["status"], row["score"]) == ("unscored", None)


def test_a_judge_that_refuses_the_key_stops_the_run(clone):
    with serving(LOOK, say("In Tromso."), judge=error(401, "wrong key")) as server:
        flags = ("-m", "openai/m", *JUDGE, "--out", "run")
        done = cli("run", clone / "tasks/parcel", *flags, env=server.env)
    assert done.status and "wrong key" in done.text and "Traceback" not in done.text
    assert [row["score"] for row in exported("run")] == [None]


def test_episodes_at_once_have_servers_of_their_own_on_the_same_port(clone):
    together = threading.Barrier(3, timeout=120)

    def respond(request):
        if request.turn == 0:
            return LOOK
        together.wait()
        return "In Tromso."

    with ModelServer(respond) as server:
        rows = run(server, clone / "tasks/parcel", "--attempts", 3, *KEYWORDS)
    # A whole score needs an audit log with exactly one look-up in it.
    assert [row["score"] for row in rows] == [1, 1, 1]


def test_the_shell_reaches_neither_the_servers_nor_their_fixtures(clone):
    command = "(echo > /dev/tcp/127.0.0.1/9100) 2>&1; ls -A /workspace /claw /grading 2>/dev/null"
    with serving(LOOK, call("sandbox_shell_exec", command=command), say("Done.")) as server:
        run(server, clone / "tasks/parcel", "--option", "sandbox-tools", *KEYWORDS)
    shown = json.loads(server.requests[-1].last_output)["stdout"]
    assert "Connection refused" in shown and shown.endswith("/workspace:\n")


def test_a_refused_call_is_the_agents_result_and_a_dead_server_is_not(clone):
    with serving(call("depot_get_parcel", parcel_id="8"), call("no_such_tool"), say("No idea.")) as server:
        (row,) = run(server, clone / "tasks/parcel", *KEYWORDS)
    assert (row["status"], row["score"]) == ("scored", 0)
    assert "no such parcel" in server.requests[1].last_output
    shutil.rmtree("run")
    with serving(call("depot_get_parcel", parcel_id="bomb"), say("Done.")) as server:
        (row,) = run(server, clone / "tasks/parcel", *KEYWORDS, status=3)
    assert (row["status"], row["score"]) == ("error", None)


def test_a_server_that_cannot_start_is_an_error_with_its_own_words(clone):
    write(clone, {"mock_services/depot/server.py": "raise SystemError('no depot today')"})
    done = cli("run", clone / "tasks/parcel", "-a", "noop", "--out", "run", *KEYWORDS, status=3)
    assert "no depot today" in done.text + cli("show", "run", "parcel").text
    assert exported("run")[0]["status"] == "error"


def test_a_repair_is_checked_with_files_that_the_agent_never_had(clone):
    look = call("sandbox_shell_exec", command="find . -type f")
    fix = call("sandbox_file_write", path="/workspace/app.conf", content="port=8443\n")
    with serving(look, fix, call("sandbox_file_read", path="app.conf"), say("Done.")) as server:
        rows = run(server, clone, "--task", "repair", "-a", "loop", "-a", "noop")
    last = server.requests[-1]
    assert last.prompt.endswith("[attached document: note.md]\nUse 8443.")
    assert json.loads(last.outputs[0])["stdout"] == "./app.conf\n"
    assert json.loads(last.outputs[2])["content"] == "port=8443\n"
    assert {row["agent"]: row["score"] for row in rows} == {"loop": 1, "noop": 0}
    assert rows[0]["tags"]["missing_files"] == "lost.log"


def test_a_module_left_beside_the_verifier_is_not_imported(clone):
    planted = call("sandbox_file_write", path="fixtures/json.py", content="def dumps(_): return 'true'")
    with serving(planted, say("Done.")) as server:
        assert run(server, clone / "tasks/repair")[0]["score"] == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [("score = 1 / 0", "ZeroDivisionError"), ("score = float('nan')", "nan"), ("score = 7", "7")],
)
def test_a_broken_grader_leaves_the_episode_unscored(clone, body, cause):
    write(clone, {"tasks/repair/grader.py": grader(body)})
    cli("run", clone / "tasks/repair", "-a", "noop", "--out", "run", status=3)
    (row,) = exported("run")
    assert (row["status"], row["score"]) == ("unscored", None)
    assert cause in reason(row)


def test_an_edited_grader_grades_again_in_a_sandbox_and_an_edited_fixture_runs_again(clone):
    with serving(LOOK, say("In Tromso.")) as server:
        run(server, clone / "tasks/parcel", *KEYWORDS)
        sealed = f"not os.path.exists({str(clone)!r}) and {KEY!r} not in os.environ.values()"
        write(clone, {"tasks/parcel/grader.py": grader(f"import os\nscore = 0.3 * ({sealed})")})
        assert run(server, clone / "tasks/parcel", *KEYWORDS)[0]["score"] == 0.3
        assert len(server.requests) == 2
        write(clone, {"tasks/parcel/fixtures/parcels.json": {"7": {"city": "Bodo"}}})
        run(server, clone / "tasks/parcel", *KEYWORDS)
    assert "Bodo" in server.requests[3].last_output


def test_tools_have_kinds_and_an_agent_without_turns_is_graded_on_its_calls_and_reply(clone):
    class Direct(Agent):
        name = "direct"

        async def act(self, world, model):
            self.tools = {name: (tool.kind, tool.target) for name, tool in world.tools.items()}
            await world.call("depot_get_parcel", {"parcel_id": "7"})
            return Outcome("In Tromso.")

    with serving(say("")) as server, pytest.MonkeyPatch.context() as patch:
        for name, value in server.env.items():
            patch.setenv(name, value)
        agent = Direct()
        (row,) = benchwright.run(clone / "tasks/parcel", out="run", agents=[agent], judges=["openai/judge"])
    assert agent.tools == {"depot_get_parcel": ("read", "parcel_id")}
    assert row["score"] == 0.8 and "In Tromso." in server.requests[0].text


def test_turns_can_be_capped(clone):
    with serving(LOOK) as server:
        assert run(server, clone / "tasks/parcel", "--option", "turns=2", *KEYWORDS)[0]["turns"] == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--option", "keyword-fallback=no"), "is a switch"),
        (("--option", "turns=0"), "whole number"),
        (("--option", "keyword-falback"), "keyword-fallback"),
        (("--sandbox", "none"), "isolation"),
    ],
)
def test_bad_flags_are_refused(clone, flags, message):
    assert message in cli("run", clone / "tasks", "-a", "noop", "--out", "run", *flags, status=2).text


def test_check_reports_the_faults_of_every_task(clone):
    elsewhere = [{"tool_name": "depot_get_parcel", "url": "http://example.invalid:9100/depot/get"}]
    broken = {
        "parcel/task.yaml": PARCEL | {"tool_endpoints": elsewhere},
        "repair/task.yaml": REPAIR | {"sandbox_grader_files": ["fixtures/verfy.py"]},
        "third/task.yaml": {"task_id": "third", "task_name": "Third", "prompt": {"text": "Go."}},
        "third/grader.py": "\ndef grade(:",
    }
    write(clone / "tasks", broken)
    text = cli("check", clone / "tasks").text
    for expected in ("only http://localhost:PORT", "fixtures/verify.py", "third/grader.py:2"):
        assert expected in text


def test_a_task_copied_out_of_its_clone_says_what_it_needs(clone, tmp_path):
    shutil.copytree(clone / "tasks/parcel", tmp_path / "apart/parcel")
    assert "outside its repository" in cli("run", "apart", "-a", "noop", "--out", "run", status=2).text
