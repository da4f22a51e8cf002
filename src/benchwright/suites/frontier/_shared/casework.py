"""What the generators of case queues share: the services' records, the answers and the two solutions."""

from datetime import timedelta

from chores import call, dump, rng


def between(first, last):
    return first + timedelta(rng.randint(0, (last - first).days))


def spoken(day):
    return f"{day.day} {day:%B %Y}"


def number(prefix, rows, by, start=10001):
    """Sorts the rows and gives them ids in that order, so that an id says nothing of a row's part."""
    rng.shuffle(rows)
    rows.sort(key=lambda row: row[by])
    for count, row in enumerate(rows, start):
        row["id"] = f"{prefix}-{count}"


def finish(tool, cases, looks, further, lapse, reply):
    """A case has its `id`, the `right` fields, and the `hasty` ones that come of making only the `looks`."""
    assert any(case["right"] != case["hasty"] for case in cases), "the trap is missing"
    for folder, steps, answer in [("", looks + further, "right"), (f"/wrong/{lapse}", looks, "hasty")]:
        writes = [call(tool, id=case["id"], **case[answer]) for case in cases]
        dump(f"solution{folder}/steps.yaml", [*steps, *writes, {"reply": reply}])
    dump("values.json", {"cases": cases, "ids": [case["id"] for case in cases]})
