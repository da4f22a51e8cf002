import pytest

from benchwright.models import retries
from benchwright.models.providers import PROVIDERS


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    """A developer's own keys and addresses must not reach these tests."""
    for provider in PROVIDERS.values():
        for variable in (*provider.key_variables, *provider.url_variables, "BENCHWRIGHT_RETRIES"):
            monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def waits(monkeypatch):
    """The back-off waits that were asked for. None of them takes any time."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr(retries, "sleep", sleep)
    return asked
