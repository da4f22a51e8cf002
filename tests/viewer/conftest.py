import shutil

import pytest
from support import viewed_run
from support.commands import cli
from support.needs import need


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("viewer")
    who = ("-m", "openai/careful", "-m", "openai/hostile", "-a", "loop", "-a", "oracle")
    viewed_run.run(viewed_run.write_suite(folder / "suite"), folder / "run", *who)
    key = viewed_run.episode_of(folder / "run", "ledger", "openai/careful")
    viewed_run.add_team_and_pictures(folder / "run", key)
    return folder / "run"


@pytest.fixture(scope="session")
def served(run):
    with viewed_run.viewing(run) as address:
        yield address


@pytest.fixture(scope="session")
def file(run):
    cli("report", run, "--format", "html", "--out", run.with_name("report.html"), status=0)
    return run.with_name("report.html")


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright's event loop would get in the way of other modules' async tests."""
    from playwright.sync_api import sync_playwright

    need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"], timeout=180_000)
        yield browser
        browser.close()
