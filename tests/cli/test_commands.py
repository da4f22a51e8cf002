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
