from support.commands import cli, exported, write_task
from support.model_server import ModelServer, error, say


def test_runs_made_apart_merge_into_one_that_resumes(tmp_path):
    for name in "ab":
        write_task(tmp_path / "suite" / name, files={"data": name})

    def run(out, respond, *options):
        with ModelServer(respond) as server:
            cli(
                "run",
                tmp_path / "suite",
                "-m",
                "openai/gpt-4o",
                "-o",
                tmp_path / out,
                *options,
                env=server.env,
            )
        return len(server.requests)

    run("one", lambda request: say("done"), "-t", "a")
    run("one", lambda request: error(400))
    run("two", lambda request: say("no"), "-t", "b")
    for _ in range(2):
        cli("merge", tmp_path / "one", tmp_path / "two", "-o", tmp_path / "all", status=0)
        assert exported(tmp_path / "all") == [exported(tmp_path / "one")[0], *exported(tmp_path / "two")]
    assert run("all", lambda request: say("done")) == 0
    cli("grade", tmp_path / "all", "--fresh", status=0)

    run("three", lambda request: say("done"), "-t", "b")
    assert "1 left out" in cli("merge", tmp_path / "three", "-o", tmp_path / "all", status=1).out
    assert [row["score"] for row in exported(tmp_path / "all")] == [1, 0]
