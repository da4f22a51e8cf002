import pytest
from support.results import document, episodes, invoke, results_of, save

from benchwright.analysis.compare import compare
from benchwright.analysis.pairs import Question
from benchwright.common.errors import BenchwrightError


def compared(rows, **question):
    return {figure.name: figure for figure in compare(results_of(rows), Question(**question)).figures}


def test_a_difference_is_paired_by_task():
    base = [0.1, 0.8] * 20
    found = compared(episodes("a", base) + episodes("b", [s + 0.1 for s in base] + [0]), baseline="a")
    row = found["comparison"].rows[0]
    assert (row["difference"], row["verdict"], row["won"], row["only_candidate"]) == (0.1, "better", 40, 1)
    assert len(found["moved_tasks"].rows) == 40


def test_the_tasks_said_to_be_needed_do_settle_it():
    def first_row(times):
        return compared(episodes("a", [0, 0, 1, 1] * times) + episodes("b", [1, 1, 0, 1] * times))[
            "comparison"
        ].rows[0]

    assert first_row(5)["verdict"] == "unsettled"
    assert first_row(5 + first_row(5)["more_tasks"] // 4)["p"] == pytest.approx(0.005, abs=0.004)


def test_slices_that_cancel_out_are_shown():
    tags = lambda task: {"kind": "xy"[task % 2]}  # noqa: E731
    found = compared(episodes("a", [0.5] * 60, tags=tags) + episodes("b", [0.8, 0.2] * 30, tags=tags))
    assert found["comparison"].rows[0]["difference"] == 0
    assert [(row["value"], row["difference"]) for row in found["moved_slices"].rows] == [
        ("x", 0.3),
        ("y", -0.3),
    ]


@pytest.mark.parametrize("axis", ["effort", "agent", "variant"])
def test_everything_but_the_axis_is_held(axis):
    means = {("a", "low"): 0.2, ("a", "high"): 0.5, ("b", "low"): 0.6, ("b", "high"): 0.7}
    rows = [row for (m, value), s in means.items() for row in episodes(m, [s] * 5, **{axis: value})]
    found = compared(rows, by=axis, baseline="low")["comparison"].rows
    assert [(row["model"], row["difference"]) for row in found] == [("a", 0.3), ("b", 0.1)]


def test_a_tag_that_variants_set_is_an_axis():
    rows = episodes("m", [0] * 5, tags={"hint": "no"}) + episodes(
        "m", [1] * 5, variant="h", tags={"hint": "yes"}
    )
    assert compared(rows, by="hint")["comparison"].rows[0]["difference"] == 1


def test_a_misspelt_baseline_gets_a_suggestion():
    with pytest.raises(BenchwrightError, match="Did you mean 'alpha'"):
        compared(episodes("alpha", [1]) + episodes("beta", [1]), baseline="alpah")


@pytest.mark.parametrize(
    ("after", "options", "status"),
    [
        (episodes("m", [1] * 40), [], 0),
        (episodes("m", [0] + [1] * 39), [], 0),
        (episodes("m", [0.7] * 40), [], 1),
        (episodes("other", [0.7] * 40), [], 1),
        (episodes("m", [0.7] * 40), ["--margin", 0.4], 0),
        (episodes("m", [0.7] * 40), ["--metric", "pass", "--pass", 0.5], 0),
        (episodes("m", [None] + [1] * 39), [], 3),
        (episodes("m", [1] + [None] * 39), [], 1),
        (episodes("m", [1] * 5), [], 1),
        (episodes("m", [1] * 40, version="2"), [], 1),
        (episodes("m", [1] * 40, version="2"), ["--mix-versions"], 0),
    ],
)
def test_the_regression_gate(tmp_path, after, options, status):
    before = save(tmp_path / "before.jsonl", episodes("m", [1] * 40, version="1"))
    after = save(tmp_path / "after.jsonl", [{"version": "1"} | row for row in after])
    result = invoke("compare", before, after, "--fail-on-regression", *options)
    assert result.exit_code == status
    assert bool(result.stderr) == (status == 1)


@pytest.mark.parametrize("kept", range(12))
def test_more_tasks_that_pass_never_hide_four_that_were_lost(kept):
    rows = episodes("a", [1] * (4 + kept)) + episodes("b", [0] * 4 + [1] * kept)
    assert compare(results_of(rows), Question(baseline="a")).failures


@pytest.mark.parametrize("tasks", [1, 2, 3, 4])
def test_the_tasks_said_to_be_needed_settle_a_total_loss(tasks):
    def row(number):
        return compared(episodes("a", [1] * number) + episodes("b", [0] * number))["comparison"].rows[0]

    assert row(tasks + row(tasks)["more_tasks"])["verdict"] == "worse"


def test_a_file_that_cannot_be_written_in_its_own_format_is_refused(tmp_path):
    table = save(tmp_path / "t.jsonl", episodes("a", [1]) + episodes("b", [1]))
    with pytest.raises(BenchwrightError, match="cannot be written as pdf"):
        invoke("compare", table, "--out", tmp_path / "c.pdf")


def test_a_skipped_track_fails_the_gate(tmp_path):
    kept = episodes("m", [1] * 5)
    runs = (
        save(tmp_path / "a.jsonl", kept + episodes("m", [1] * 5, track="web")),
        save(tmp_path / "b.jsonl", kept),
    )
    assert "track web" in document("compare", *runs)["failures"][0]


def test_the_gate_does_not_guess_its_baseline(tmp_path):
    table = save(tmp_path / "t.jsonl", episodes("a", [1]) + episodes("b", [1]))
    with pytest.raises(BenchwrightError, match="needs --baseline"):
        invoke("compare", table, "--fail-on-regression")
