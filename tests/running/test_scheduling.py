import asyncio
import gc
import resource
import threading
from collections import Counter

import pytest
from support.commands import cli, exported, spawn, write_files, write_task
from support.model_server import ModelServer, by_turn, call, error, say

from benchwright.running import capacity
from benchwright.running.plan import Episode

PRICES = """
[models."openai/cheap"]
price = {input = 100, output = 1000}
[models."openai/dear"]
price = {input = 1000, output = 10000}
"""  # $0.02 and $0.20 a call


def scored(rows):
    return Counter(row["model"] for row in rows if row["status"] == "scored")


@pytest.mark.parametrize("how", ["silent", "rate-limited"])
def test_a_stuck_model_holds_only_its_share_of_the_jobs(run, how, monkeypatch):
    write_task("s/t", tools=[])
    quick, freed, held = [], threading.Event(), set()

    async def pause(_):
        held.add(asyncio.current_task())
        await asyncio.to_thread(freed.wait, 60)

    def respond(request):
        if request.model == "quick":
            quick.append(request)
            if len(quick) == 20:
                freed.set()
        elif not freed.is_set():
            if how == "rate-limited":
                return error(429)
            held.add(threading.get_ident())
            assert freed.wait(60), "the other model was stalled"
        return say("done")

    monkeypatch.setattr("benchwright.models.retries.sleep", pause)
    with ModelServer(respond) as server:
        flags = ("-m", "openai/stuck", "-m", "openai/quick", "--attempts", 30, "--jobs", 4, "-o", "run")
        cli("run", "s", *flags, env=server.env, status=0)
    assert len(held) <= 2


def test_a_budget_is_spent_evenly_on_cheap_and_dear_models(run):
    write_files(".", {"benchwright.toml": PRICES})
    write_task("s/t", tools=[])
    with ModelServer(lambda request: say("done")) as server:
        for budget, each in (("1.15", 5), ("2.25", 10)):
            flags = ("--attempts", 40, "--budget", budget, "-a", "loop", "-a", "noop")
            rows = run(server, *flags, models=("openai/cheap", "openai/dear"), status=3)
            assert scored(rows)["openai/dear"] == each and scored(rows)["openai/cheap"] in (each, each + 1)
            assert scored(rows)[None] == 40 and "budget" in run.done.err


def test_a_log_hears_from_a_slow_episode(run, monkeypatch):
    monkeypatch.setattr("benchwright.reporting.progress._LONGEST_SILENCE", 0)
    write_task("s/t", tools=[])
    with ModelServer(lambda request: say("done")) as server:
        run(server, status=0)
    assert "0/1  1 running" in run.done.err


def test_an_ample_budget_lets_a_quick_model_go_ahead(run):
    write_files(".", {"benchwright.toml": PRICES})
    write_task("s/t", tools=[])
    seen, freed = Counter(), threading.Event()

    def respond(request):
        seen[request.model] += 1
        if seen["cheap"] == 20:
            freed.set()
        if request.model == "dear" and seen["dear"] > 1:
            assert freed.wait(60), "the other model was stalled"
        return say("done")

    with ModelServer(respond) as server:
        run(server, "--attempts", 20, "--jobs", 4, "--budget", "100", models=("openai/cheap", "openai/dear"))


def test_a_run_cut_short_has_covered_contestants_and_tasks_evenly(run):
    for name in "abc":
        write_task(f"s/{name}", tools=[])
    with ModelServer(lambda r: error(401) if len(server.requests) > 12 else say("done")) as server:
        rows = run(server, "--attempts", 9, "--jobs", 1, models=("openai/x", "openai/y"), status=3)
    cells = Counter((row["model"], row["task"]) for row in rows if row["status"] == "scored")
    assert (len(cells), set(cells.values()), len(server.requests)) == (6, {2}, 13)


def test_a_low_limit_on_open_files_narrows_the_run(tmp_path):
    write_task(tmp_path / "t")

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (300, 300))

    with ModelServer(by_turn(call("bash", command="true"), say("done"))) as server:
        flags = (
            "-m",
            "openai/m",
            "--attempts",
            70,
            "--jobs",
            70,
            "--sandbox",
            "bubblewrap",
            "-o",
            tmp_path / "run",
        )
        output = spawn("run", tmp_path / "t", *flags, env=server.env, preexec_fn=limit).communicate()[0]
    assert "Running 26 at once and not 70, since at most 300 files may be open" in output
    assert scored(exported(tmp_path / "run")) == {"openai/m": 70}


@pytest.mark.parametrize(
    ("megabytes", "note"),
    [
        ([257] * 99, "Running 3 at once and not 32, since 257 MB"),
        ([9000, 9000, *[9] * 99], "Memory is short"),
    ],
)
def test_short_memory_narrows_the_run(run, monkeypatch, megabytes, note):
    write_task("s/t", tools=[])
    readings = iter(megabytes)
    monkeypatch.setattr(capacity, "free_memory", lambda: next(readings) << 20)
    with ModelServer(lambda request: say("done")) as server:
        assert scored(run(server, "--attempts", 8)) == {"openai/m": 8}
    assert run.done.err.count(note) == 1


def test_free_memory_is_known_here():
    assert 0 < capacity.free_memory() < 1 << 50


def test_only_episodes_in_flight_are_in_memory(run):
    write_task("s/t", tools=[])

    def alive():
        return sum(type(each) is Episode for each in gc.get_objects())

    gc.collect()
    before, counts = alive(), []

    def respond(request):
        if len(server.requests) in (1, 100):
            counts.append(alive() - before)
        return say("done")

    with ModelServer(respond) as server:
        run(server, "--attempts", 100, "--jobs", 1)
    assert len(counts) == 2 and max(counts) < 8


def test_thousands_of_attempts_give_a_short_list_of_k():
    from support.results import results_of

    from benchwright.analysis.leaderboard import leaderboards

    rows = ({"task": "t", "model": "m", "score": float(attempt == 0)} for attempt in range(25_000))
    chances = leaderboards(results_of(rows))[0].rows[0]["pass_at_k"]
    assert len(chances) == 107
    assert chances == pytest.approx({k: int(k) / 25_000 for k in chances})
