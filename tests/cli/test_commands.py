import subprocess
import sys

import pytest
from support.commands import cli, write_task
from support.model_server import ModelServer, call, say

import benchwright
from benchwright.cli import build_app


def test_help_loads_nothing_heavy():
    code = "import sys, benchwright.cli as c; c.build_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "typer" in loaded
    assert not {"pydantic", "aiohttp", "numpy", "scipy", "yaml", "sqlite3"}.intersection(loaded)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("rep", "report"), ("run sta", "starter"), ("run x -a or", "oracle"), ("report x --show ov", "overlap")],
)
def test_the_shell_completes_commands_suites_and_names(typed, offered):
    words = {"COMP_WORDS": f"benchwright {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert cli(env=words | {"_BENCHWRIGHT_COMPLETE": "complete_bash"}).out.split() == [offered]


def test_models_joined_by_a_comma_are_refused():
    assert "more than one model" in cli("run", "starter", "-m", "openai/a,openai/b", status=2).err


@pytest.mark.parametrize("name", [command.name for command in build_app().registered_commands])
def test_every_command_shows_an_example(name):
    assert f" benchwright {name} " in cli(name, "--help", status=0).out.partition("\n")[2].replace("\n", " ")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("run startr -a noop", "Did you mean 'starter'?"),
        ("run starter", "Name a model or an agent"),
        ("run starter -a orcale", "Did you mean 'oracle'?"),
        ("run starter -a loop", "needs a model"),
        ("run starter -m opnai/x", "openai"),
        ("run starter -a noop --judge opnai/x", "openai"),
        ("run starter -a noop --task zzz", "No task in starter matches"),
        ("run starter -a noop --sandbox bubble", "Did you mean 'bubblewrap'?"),
        ("run . -a noop", "holds no tasks"),
        ("show nowhere", "is not a run folder"),
        ("grade nowhere", "is not a run folder"),
    ],
)
def test_an_ordinary_mistake_gets_advice_and_leaves_nothing(arguments, advice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert advice in cli(*arguments.split(), status=2).err
    assert list(tmp_path.iterdir()) == []


def test_show_lists_episodes_and_keeps_an_agents_text_inert(tmp_path):
    solve = r"printf 'done \033]0;title\007 [bold]x[/bold]\nresult: 9.99 pass'"
    folder = write_task(tmp_path / "t", {"solution/solve.sh": solve})
    rows = benchwright.run(folder, out=tmp_path / "run", agents=["oracle", "noop"])
    assert all(row["episode"][:10] in cli("show", tmp_path / "run").out for row in rows)
    shown = cli("show", tmp_path / "run", rows[1]["episode"][:8], status=0).out
    assert r"\x1b]0;title\x07 [bold]x[/bold]" in shown
    assert [line for line in shown.splitlines() if line.startswith("result")] == ["result: 1.00 pass"]


def test_doctor_tries_a_tool_call():
    with ModelServer(
        lambda r: call("bash", command="echo ready") if r.model == "good" else say("No.")
    ) as server:
        assert "called bash('echo ready')" in cli("doctor", "-m", "openai/good", env=server.env, status=0).out
        assert "without calling the tool" in cli("doctor", "-m", "openai/bad", env=server.env, status=1).out


async def test_the_api_works_inside_an_event_loop_with_an_agent_of_ones_own(tmp_path):
    class Echo(benchwright.Agent):
        name = "echo"

        async def act(self, world, model):
            return benchwright.Outcome((await world.call("bash", {"command": "echo done"})).text)

    [row] = benchwright.run(write_task(tmp_path / "t"), out=tmp_path / "run", agents=[Echo()])
    assert (row["agent"], row["score"], row["tool_calls"]) == ("echo", 1, 1)
    assert benchwright.grade(tmp_path / "run") == benchwright.results(tmp_path / "run") == [row]


def test_an_agent_that_returns_no_outcome_is_in_error_and_not_out_of_time(tmp_path):
    class Forgetful(benchwright.Agent):
        name = "forgetful"

        async def act(self, world, model):
            pass

    [row] = benchwright.run(write_task(tmp_path / "t"), out=tmp_path / "run", agents=[Forgetful()])
    assert (row["status"], row["cause"]) == ("error", "forgetful: `act` must return an Outcome, not None")


def test_a_whole_number_may_be_written_with_a_point_and_true_is_no_number(tmp_path):
    class Reader(benchwright.Agent):
        name = "reader"

        async def act(self, world, model):
            await world.call("write_file", {"path": "a", "content": "1\n2\n"})
            self.heard = [
                (await world.call("read_file", {"path": "a", "lines": n})).text for n in (1.0, 1.5, True)
            ]
            return benchwright.Outcome("")

    benchwright.run(write_task(tmp_path / "t"), out=tmp_path / "run", agents=[reader := Reader()])
    assert reader.heard == [
        "1\n",
        *["The argument 'lines' must be of type integer. The tool did not run."] * 2,
    ]


def test_a_format_that_is_asked_for_wins_over_the_files_name(tmp_path):
    cli("run", write_task(tmp_path / "t"), "-a", "noop", "--out", tmp_path / "run")
    for flags, start in ((["--format", "jsonl"], "{"), ([], '"episode",')):
        cli("export", tmp_path / "run", *flags, "--out", tmp_path / "rows.csv")
        assert (tmp_path / "rows.csv").read_text("utf-8-sig").startswith(start)
