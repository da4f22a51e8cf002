"""`benchwright label`, `benchwright judges`, and the statistics behind them."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
from support.commands import cli, write_files
from support.judging import criterion_in, judged, replying_task, vote
from support.model_server import ModelServer
from support.needs import shared_data

from benchwright.analysis.agreement import cohen, fleiss
from benchwright.analysis.judges import family
from benchwright.grading.judging.labels import parse_answer
from benchwright.grading.judging.question import Question


def figures(*arguments):
    document = json.loads(cli("judges", *arguments, "--format", "json", status=0).out)
    return {figure["name"]: figure for figure in document["figures"]}


def test_kappas_match_sums_done_by_hand():
    first, second = "y" * 25 + "n" * 25, "y" * 20 + "n" * 5 + "y" * 10 + "n" * 15
    rate, kappa = cohen(first, second, range(50))
    assert (rate.value, kappa.value) == pytest.approx((0.7, 0.4))
    # The large-sample standard error is 0.127.
    assert kappa.interval == pytest.approx((0.15, 0.65), abs=0.04)
    # Pairs agree in 1, 1, 1/3 and 1/3; chance is 1/2.
    assert [m.value for m in fleiss(["yyy", "nnn", "yyn", "ynn"], range(4))] == pytest.approx([2 / 3, 1 / 3])


def test_a_perfect_record_is_not_certainty_and_constant_answers_have_no_kappa():
    rate, kappa = cohen("y" * 10, "y" * 10, range(10))
    assert (rate.value, kappa.value) == (1, None)
    assert 0.7 < rate.interval[0] < 0.85


def test_intervals_cover_the_truth_when_a_tasks_criteria_go_together():
    random, covered = np.random.default_rng(1), np.zeros(2)
    tasks = np.repeat(np.arange(18), 10)
    for _ in range(100):
        truth = random.random(180) < 0.5
        said = truth ^ (random.random(180) < random.beta(0.5, 2, 18)[tasks])
        rate, kappa = cohen(list(map(str, truth)), list(map(str, said)), tasks)
        covered += [
            rate.interval[0] <= 0.8 <= rate.interval[1],
            kappa.interval[0] <= 0.6 <= kappa.interval[1],
        ]
    assert covered.min() >= 90


def test_llmbars_published_accuracy_and_agreement_are_reproduced():
    data = shared_data("llmbar")
    published = list(csv.DictReader((data / "published.csv").read_text().splitlines()))
    assert len(published) == 20
    for subset in {row["subset"] for row in published}:
        found = figures(data / "verdicts.csv", "--where", f"id={subset}-*", "--count-blank")
        accuracy = {row["judge"]: row["agreement"] for row in found["labels"]["rows"]}
        pairs = {(row["judge"], row["other"]): row["agreement"] for row in found["pairs"]["rows"]}
        for row in (row for row in published if row["subset"] == subset):
            judge = row["judge"]
            ours = 100 * accuracy[f"{judge} (all readings)"], 100 * pairs[judge, f"{judge} (swapped)"]
            theirs = float(row["published_accuracy"]), float(row["published_agreement"])
            assert ours == pytest.approx(theirs, abs=0.006)


def test_favour_to_its_own_family_is_told_from_mere_leniency():
    lines = ["id,model,judge,verdict,label"]
    for number in range(120):
        model, good = ("anthropic/claude-x", "openai/gpt-5")[number % 2], number % 3 == 0
        votes = {"claude-judge": good or "claude" in model, "gpt-judge": "YES"}
        lines += [f"{number},{model},{judge},{said},{int(good)}" for judge, said in votes.items()]
    write_files(".", {"v.csv": "\n".join(lines)})
    rows = figures("v.csv")["favouritism"]["rows"]
    assert [(row["favour"], row["favours"]) for row in rows] == [(pytest.approx(2 / 3), True), (0, False)]
    assert [family(name, {"batch/*": "Claude"}) for name in ("openai/o3", "ollama/qwen3", "batch/n")] == [
        *("gpt", "qwen", "claude")
    ]


def test_one_odd_verdict_does_not_change_what_the_others_mean():
    write_files(".", {"v.csv": "id,judge,verdict,label\n1,a,yes,1\n2,a,FALSE,0\n3,a,0.9,1\n4,a,unsure,0\n"})
    assert figures("v.csv")["labels"]["rows"][0]["agreement"] == 0.75


def test_a_missing_label_is_no_label_and_a_strange_one_is_named():
    write_files(".", {"v.csv": "id,judge,verdict,label\n1,a,yes,yes\n2,a,no,N/A\n3,a,no,#DIV/0!\n"})
    found = figures("v.csv")["labels"]
    assert (found["rows"][0]["items"], "#div/0!" in found["notes"][0]) == (2, True)


def test_a_blank_verdict_is_left_out_and_shows_in_coverage():
    write_files(".", {"v.csv": "id,judge,verdict,label\n1,a,yes,1\n2,a,,0\n"})
    found = figures("v.csv")
    assert (found["judges"]["rows"][0]["answered"], found["labels"]["rows"][0]["agreement"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ("id,judge\n1,a\n", "no column 'verdict'"),
        ("id,judge,verdict\n1,a,yes\n1,a,no\n", "v.csv:3: a has another verdict"),
        ("id,judge,verdict\n1,a,yes\n2,,no\n", "v.csv:3: a row needs a judge"),
    ],
)
def test_a_bad_table_is_refused(table, told):
    write_files(".", {"v.csv": table})
    assert told in cli("judges", "v.csv", status=2).err


@pytest.fixture
def run():
    """Two judges, asked one after the other, differ only on c3."""
    replying_task("s", "Twice.\x1b[2J", [{"id": f"c{n}", "judge": f"Point {n}."} for n in range(6)])
    with ModelServer(
        lambda r: vote(r.model == "ann" or criterion_in(r.prompt) != "Point 3.", "HUNCH")
    ) as server:
        judged(server, judges=["openai/ann"])
        judged(server, judges=["openai/bob"])


def test_labelling_is_blind_starts_with_the_dispute_and_goes_on_where_it_stopped(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("perhaps\nn # it is not there\n\ny\nq\n"))
    shown = cli("label", "run", "--as", "sam", status=0).out
    assert re.findall(r"Point \d", shown)[0] == "Point 3"
    assert not re.search("ann|bob|oracle|HUNCH|\x1b", shown)
    assert "must be y or n" in shown
    saved = [json.loads(line) for line in Path("run/labels.jsonl").read_text().splitlines()]
    assert [(s["by"], s["answer"], s["reason"]) for s in saved] == [
        ("sam", False, "it is not there"),
        ("sam", True, ""),
    ]
    left = {
        name: cli("label", "run", "--as", name, "--questions", "-").out.count("\n") for name in ("sam", "kim")
    }
    assert left == {"sam": 4, "kim": 6}
    found = figures("run")
    assert [(row["judge"], row["labeller"], row["agreement"]) for row in found["labels"]["rows"]] == [
        *(("openai/ann", "sam", 0.5), ("openai/bob", "sam", 1))
    ]
    assert "hard cases" in found["labels"]["notes"][0]
    assert found["pairs"]["facts"]["agreement"] == pytest.approx(5 / 6)
    assert [row["criterion"] for row in found["criteria"]["rows"]] == ["c3"]


def test_a_script_labels_through_files_and_a_bad_sheet_saves_nothing(run):
    cli("label", "run", "--questions", "q.jsonl", "--size", "3", status=0)
    cli("label", "run", "--questions", "q.jsonl", status=2)
    assert not re.search("ann|bob|oracle|HUNCH", Path("q.jsonl").read_text())
    keys = [json.loads(line)["question"] for line in Path("q.jsonl").read_text().splitlines()]
    write_files(".", {"a.csv": f"question,answer\n{keys[0]},no\n{keys[1]},maybe\nzzz,yes\n"})
    told = cli("label", "run", "--as", "m", "--answers", "a.csv", status=2).err
    assert ("a.csv:3" in told, "a.csv:4" in told, Path("run/labels.jsonl").exists()) == (True, True, False)
    write_files(".", {"a.csv": f"question,answer\n{keys[0]},no\n{keys[1]},TRUE\n{keys[2]},\n"})
    assert "2 labels by m" in cli("label", "run", "--as", "m", "--answers", "a.csv", status=0).err
    assert "Fleiss' kappa" in cli("judges", "run", status=0).out


def test_an_answer_sheet_is_read_as_spreadsheets_save_it_and_may_not_contradict_itself(run):
    key = json.loads(cli("label", "run", "--questions", "-", "--size", "1").out)["question"]
    write_files(".", {"a.csv": f"question,answer\n{key},yes\n{key},no\n"})
    assert "a.csv:3: line 2 gives" in cli("label", "run", "--as", "m", "--answers", "a.csv", status=2).err
    write_files(".", {"a.csv": f"question,answer\n{key},1.0\n{key},Ｙes\n"})
    assert "1 label by m" in cli("label", "run", "--as", "m", "--answers", "a.csv", status=0).err


def test_a_score_is_read_in_any_spelling_and_only_within_its_range():
    question = Question("c", kind="score")
    assert [parse_answer(question, given) for given in ("0,125", "75%", 1e-05, 1)] == [0.125, 0.75, 1e-05, 1]
    for given in ("75", "-0.5", "n/a", "yes"):
        with pytest.raises(ValueError, match="a number from 0 to 1"):
            parse_answer(question, given)


def test_pasted_spaces_and_wide_letters_make_no_second_item_or_judge():
    write_files(".", {"v.csv": "id,judge,verdict\nq 1,ann,yes\nq\xa01,bob,yes\nq 2,ａｎｎ,no\nq 2,bob,yes\n"})
    assert [(row["items"], row["agreement"]) for row in figures("v.csv")["pairs"]["rows"]] == [(2, 0.5)]
