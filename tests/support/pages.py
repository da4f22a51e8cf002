"""Small tasks about a web page."""

from pathlib import Path

from benchwright.evidence.store import Store
from support.commands import write_task

COUNTER = """<!doctype html><meta name="viewport" content="width=device-width">
<label for="n">Count</label> <output id="n"></output> <button>More</button>
<script>
n.value = localStorage.n ?? 0;
document.querySelector("button").onclick = () => { n.value++; localStorage.n = n.value; };
</script>"""


def page_task(page, criteria, beside=None, **fields):
    """The task `s`, whose oracle leaves this page. `criteria` maps ids to checks."""
    files = {"solution/solve.sh": "cp /solution/index.html .", "solution/index.html": page, **(beside or {})}
    listed = [{"id": name, **check} for name, check in criteria.items()]
    return write_task("s", files, prompt="Make a page.", criteria=listed, **fields)


def flow(*steps, **settings):
    return {"page": {"steps": list(steps), **settings}}


def verdicts(agent="oracle", run="run"):
    with Store.open(Path(run)) as store:
        return store.verdicts(next(row for row in store.rows() if row["agent"] == agent)["episode"])
