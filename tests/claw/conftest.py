import pytest
from support.needs import need

from benchwright.sandbox.install import find_bubblewrap


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    need(find_bubblewrap(), "bubblewrap")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BENCHWRIGHT_RETRIES", "0")
