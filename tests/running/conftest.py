import pytest
from support.commands import cli, exported


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the suite in tmp_path/s into tmp_path/run against a scripted server, and return its rows."""
    monkeypatch.chdir(tmp_path)

    def run(server, *flags, status=0, models=("openai/m",)):
        names = [word for model in models for word in ("-m", model)]
        env = {**server.env, "BENCHWRIGHT_RETRIES": "0"}
        run.done = cli("run", "s", *names, "--out", "run", *flags, env=env, status=status)
        return exported("run")

    return run
