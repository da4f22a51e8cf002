"""The frontier suite. The audit covers its default variants."""

from collections import Counter

import pytest
from support.commands import cli, exported
from support.needs import need

from benchwright.running.suites import load_suite
from benchwright.sandbox import strace


@pytest.fixture(scope="module")
def blueprints():
    return load_suite("frontier").blueprints


def test_each_method_has_a_track_of_three_tasks_or_more(blueprints):
    tracks = Counter(blueprint.task().track for blueprint in blueprints)
    assert set(tracks) == {"recognition", "work", "workflows", "skills", "teamwork"}
    assert min(tracks.values()) >= 3 and tracks.total() >= 24


def test_a_pointer_adds_to_the_prompt_and_is_the_same_on_every_seed(blueprints):
    for blueprint in blueprints:
        measured = next(v for v in ("test", "with-skill", "default") if v in blueprint.default_variants)
        pointed = "hint" if measured == "default" else f"{measured}+hint"
        pointers = set()
        for seed in (1, 2):
            plain, hinted = blueprint.task(measured, seed), blueprint.task(pointed, seed)
            assert hinted.workspace.digest == plain.workspace.digest, blueprint.id
            assert hinted.fingerprints == plain.fingerprints, blueprint.id
            pointers.add(hinted.prompt.removeprefix(plain.prompt.rstrip()).strip())
        assert len(pointers) == 1 and all(pointers), blueprint.id


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(
    ("task", "variant"),
    [
        ("host-payments", ""),
        ("page-history", ""),
        ("meal-boxes", ""),
        ("trade-orders", ""),
        ("studio-diary", "with-skill+"),
        ("pay-run", "test+"),
    ],
)
def test_a_lower_level_is_solved_by_the_oracle_alone(tmp_path, task, variant, level):
    need(not strace.obstacle(), "strace")
    flags = ("--variant", f"{variant}level-{level}", "-a", "oracle", "-a", "noop", "-o", tmp_path)
    cli("run", f"frontier/{task}", *flags)
    passed = {row["agent"]: bool(row["passed"]) for row in exported(tmp_path)}
    assert passed == {"oracle": True, "noop": False}
