import tracemalloc

import pytest
from support.results import document, episodes, results_of, save

from benchwright.analysis.leaderboard import leaderboards
from benchwright.analysis.loading import load_results
from benchwright.analysis.outside import read_index
from benchwright.analysis.report import HEADLINE_COLUMNS, build_report
from benchwright.common.errors import BenchwrightError
from benchwright.evidence.record import Row
from benchwright.evidence.store import Store


@pytest.fixture
def table(tmp_path):
    def table(text):
        (tmp_path / "t.csv").write_text(text)
        return tmp_path / "t.csv"

    return table


def means(*paths):
    return {row["name"]: row["mean"] for row in leaderboards(load_results(paths))[0].rows}


@pytest.mark.parametrize(
    "text",
    [
        "task,model,score\nx,a,0.5\ny,a,1\nx,b,0.125\ny,b,0\n",
        "Our results\n\n Task ID ;MODEL;Reward\nx;a;0,5\ny;a ;1,000\nx;b;0,125\ny;b;0\nAverage;;0,4\n",
        "task,model,score\nx,a,50%\ny,a,100%\nx,b,12.5%\ny,b,0%\n",
        "task,model,Score (%)\nx,a,50\ny,a,100\nx,b,12.5\ny,b,0\n",
        ",task,model,score\n0,x,a,0.5\n1,y,a,1\n2,x,b,0.125\n3,y,b,0\n",
        "task,family,a,b,Average\nx,f,0.5,0.125,0.3\ny,g,1,0,0.5\nMean,,0.75,0.06,0.4\n",
        "About,,Scores,\ntask,family,a,b\nx,f,0.5,0.125\ny,g,1,0\n",
        ",a,b\nx,0.5,0.125\ny,1,0\n",
    ],
)
def test_long_and_wide_tables_give_the_same_means(table, text):
    assert means(table(text)) == {"a": 0.75, "b": 0.0625}


def test_an_empty_score_and_an_error_are_not_zero(table):
    results = load_results([table("task,model,score,status\nx,a,,\ny,a,N/A,\nz,a,0,error\nw,a,1,ok\n")])
    assert results.scored.tolist() == [False, False, False, True]


def test_other_columns_become_tags_and_metrics(table):
    results = load_results(
        [table("task,model,score,tags,Area,steps\nx,a,1,k:v;j=w,web,3\nx,b,1,k:v,web,5\n")]
    )
    assert results.mappings("tags")[0] == {"k": "v", "j": "w", "area": "web"}
    assert results.metric("steps").tolist() == [3, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("task,model\nx,a\n", "no column named score"),
        ("task,model,score\n", "no rows"),
        ("task,model,score\nx,a,1\ny,a,85\n", ":3: score: 85 is not between 0 and 1"),
        ("task,model,score\nx,a,good\n", ":2: score: 'good' is not a number"),
        ("task,model,score\nx,,1\ny,a,1\n", ":2: model is empty"),
        ("task,model,score\nx,a,1\n,a,1\n", ":3: task is empty"),
        ("task,model,score,Score\nx,a,1,0\n", "both 'score' and 'Score'"),
        ('task,model,score,cost\nx,a,1,"1,234"\n', "could be 1.234 or 1234"),
        ("task,model,score,passed\nx,a,1,maybe\n", "neither true nor false"),
        ("task,a,b\nx,1,0\ny,0,oops\nz,1,1\n", ":3: b: 'oops' is not a number"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(table, text, message):
    with pytest.raises(BenchwrightError, match=message):
        load_results([table(text)])


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    with pytest.raises(BenchwrightError, match="is not a run"):
        load_results([tmp_path])


def stored(folder, rows):
    """Makes a run of these rows, and gives them with every column filled in."""
    blank = dict.fromkeys(Row.__annotations__) | dict.fromkeys(("suite", "track", "version", "agent"), "x")
    blank |= dict.fromkeys(("attempt", "turns", "tool_calls", "seconds", "cost_usd", "isolated"), 1)
    blank |= dict.fromkeys(("input_tokens", "cached_tokens", "output_tokens", "judge_tokens", "modified"), 0)
    blank |= {"variant": "default", "verdicts": {"c": 0.0}, "groups": {}, "metrics": {"m": 2.0}, "tags": {}}
    rows = [blank | {"episode": f"{number:032x}"} | row for number, row in enumerate(rows)]
    with Store.write(folder) as store, store.transaction():
        for row in rows:
            store.enrol(row, row["episode"], "")
    return rows


@pytest.mark.parametrize(
    ("variants", "shown"),
    [
        (("solo", "team", "test"), {"teamwork", "dimensions", "conflict", "groups", "strict_by_size"}),
        (("with-skill", "without-skill"), {"skills"}),
    ],
)
def test_the_closing_leaderboard_reads_all_that_it_shows(tmp_path, variants, shown):
    group = {"loose": 0.5, "strict": False, "size": 2, "gate": False}
    extras = {
        "groups": {"completion": group, "process": group},
        "metrics": {"joint_share": 0.5},
        "tags": lambda task: {"split": ("public", "private")[task % 2]},
        "passed": lambda task: task % 3 > 0,
        "isolated": False,
        "modified": True,
    }
    scores = [1, 0.5, 0] * 7 + [None]
    stored(tmp_path, [row for name in variants for row in episodes("m", scores, variant=name, **extras)])
    closing = build_report(load_results([tmp_path], wanted=HEADLINE_COLUMNS))
    assert closing == build_report(load_results([tmp_path]))
    assert {figure.name for figure in closing.figures} == {*shown, "split"}


def test_the_closing_leaderboard_holds_no_rows(tmp_path):
    stored(tmp_path, episodes("m", [[0.25, 1] * 50] * 50, cost_usd=lambda task: task / 7))
    tracemalloc.start()
    try:
        build_report(load_results([tmp_path], wanted=HEADLINE_COLUMNS))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak / 5000 < 400


def test_a_run_and_its_export_agree_and_are_counted_once(tmp_path):
    rows = stored(tmp_path / "run", episodes(None, [1, 0, 0.5] * 200, tags=lambda t: {"n": str(t % 3)}))
    export = save(tmp_path / "export.jsonl", rows)
    assert document("report", tmp_path / "run", "--show", "all") == document(
        "report", export, "--show", "all"
    )
    assert leaderboards(load_results([tmp_path / "run", export])) == leaderboards(results_of(rows))


def test_an_index_needs_one_column_of_numbers(table):
    assert read_index(table("Name;Elo\na;1200,5\nb;\n")) == {"a": 1200.5}
    with pytest.raises(BenchwrightError, match="Name the one to use"):
        read_index(table("model,x,y\na,1,2\n"))


def test_a_last_task_that_everyone_fails_is_no_remark(tmp_path):
    rows = [{"task": "Add up", "a": 1, "b": 1}, {"task": "Find the cause", "a": 0, "b": 0}]
    assert means(save(tmp_path / "wide.jsonl", rows)) == {"a": 0.5, "b": 0.5}
