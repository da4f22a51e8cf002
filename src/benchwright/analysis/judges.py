"""How good the judges are: against labels and each other, by criterion, and on their own family's work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import combinations
from statistics import fmean
from typing import Any

from benchwright.analysis.agreement import cohen, fleiss, gap
from benchwright.analysis.figure import Column, Figure
from benchwright.analysis.ratings import MET, UNMET, Item
from benchwright.common.text import count

_FAMILIES = {
    "claude": r"claude|sonnet|opus|haiku",
    "gpt": r"gpt|^o\d|codex",
    "gemini": r"gemini|gemma|palm",
    "qwen": r"qwen|qwq",
    "llama": r"llama",
    "mistral": r"[a-z]+[sx]tral",
    "smollm": r"smollm|^local$",
}
_JUDGE, _ITEMS = Column("judge", "Judge"), Column("items", "Items", "count")
_AGREEMENT, _KAPPA = Column("agreement", "Agreement", "percent"), Column("kappa", "Cohen's kappa", "number")
# Two raters' answers on one item, and its task.
Pairs = list[tuple[str, str, str]]


def family(model: str, given: Mapping[str, str]) -> str:
    """By a glob in `given`, or else from the name after its provider."""
    for glob, name in given.items():
        if fnmatchcase(model, glob):
            return name.casefold()
    name = model.casefold().rpartition("/")[2]
    usual = (known for known, pattern in _FAMILIES.items() if re.search(pattern, name))
    return next(usual, None) or re.split(r"[\W\d_]", name)[0] or name


def judge_figures(items: Sequence[Item], families: Mapping[str, str], count_blank: bool) -> list[Figure]:
    """With `count_blank`, no answer is an answer of its own. Otherwise it is left out."""
    return [
        _overview(items),
        _against_labels(items, count_blank),
        _between(items, count_blank),
        _criteria(items),
        _favouritism(items, families),
    ]


def _judges(items: Sequence[Item]) -> list[str]:
    return sorted({judge for item in items for judge in item.votes})


def _overview(items: Sequence[Item]) -> Figure:
    rows, quoted = [], any(item.misquoted for item in items)
    for judge in _judges(items):
        votes = [item.votes[judge] for item in items if judge in item.votes]
        binary = [vote == MET for vote in votes if vote in (MET, UNMET)]
        misquoted = sum(judge in item.misquoted for item in items) if quoted else None
        rows.append(
            {"judge": judge, "items": len(votes), "answered": fmean(map(bool, votes))}
            | {"met": fmean(binary) if binary else None, "misquoted": misquoted}
        )
    columns = [
        Column("answered", "Answered", "percent"),
        Column("met", "Says met", "percent", optional=True),
        Column("misquoted", "With a false quote", "count", optional=True),
    ]
    return Figure("judges", "Judges", [_JUDGE, _ITEMS, *columns], rows)


def _compared(pairs: Pairs) -> dict[str, Any]:
    first, second, tasks = zip(*pairs, strict=True)
    rate, kappa = cohen(first, second, tasks)
    return {"items": len(pairs)} | rate.cells("agreement") | kappa.cells("kappa")


def _against_labels(items: Sequence[Item], count_blank: bool) -> Figure:
    found: dict[tuple[str, str], Pairs] = defaultdict(list)
    for item in items:
        votes = [*item.votes.items(), *([("the panel", item.panel)] if item.panel else [])]
        for rater, vote in item.votes.items():
            if (judge := item.repeats.get(rater, rater)) in item.repeats.values():
                votes.append((f"{judge} (all readings)", vote))
        for labeller, label in item.labels.items():
            for rater, vote in votes:
                if vote or count_blank:
                    found[labeller, rater].append((vote, label, item.task))
    rows = []
    for (labeller, rater), pairs in sorted(found.items()):
        row = {"judge": rater, "labeller": labeller} | _compared(pairs)
        for key, truth, said in (("false_met", UNMET, MET), ("false_unmet", MET, UNMET)):
            votes_given = [vote == said for vote, label, _ in pairs if label == truth]
            row[key] = fmean(votes_given) if votes_given else None
        rows.append(row)
    errors = [
        Column("false_met", "Passes unmet", "percent", optional=True),
        Column("false_unmet", "Fails met", "percent", optional=True),
    ]
    columns = [_JUDGE, Column("labeller", "Labels by"), _ITEMS, _AGREEMENT, _KAPPA, *errors]
    return Figure("labels", "Agreement with labels", columns, rows, list(_label_notes(items)))


def _label_notes(items: Sequence[Item]) -> Iterator[str]:
    def split(among: Sequence[Item]) -> float:
        return fmean(len(set(item.votes.values()) - {""}) > 1 for item in among)

    usual = {MET, UNMET, *(vote for item in items for vote in item.votes.values())}
    if odd := sorted({label for item in items for label in item.labels.values()} - usual):
        yield f"No judge ever gives these labels, so check their spelling: {', '.join(odd[:10])}."
    if not (labelled := [item for item in items if item.labels]):
        yield "There are no labels. `benchwright label` collects them."
    elif split(labelled) > split(items) + 0.05:
        yield (
            f"Judges split on {split(labelled):.0%} of labelled items and {split(items):.0%} of all,"
            " so these figures are for hard cases. `benchwright label --random` draws a fair sample."
        )


def _between(items: Sequence[Item], count_blank: bool) -> Figure:
    found: dict[tuple[str, str], Pairs] = defaultdict(list)
    several = []
    for item in items:
        votes = {judge: vote for judge, vote in item.votes.items() if vote or count_blank}
        labels = {f"{name} (labels)": label for name, label in item.labels.items()}
        for raters in (votes, labels):
            for first, second in combinations(sorted(raters), 2):
                found[first, second].append((raters[first], raters[second], item.task))
        if len(votes) > 1:
            several.append((list(votes.values()), item.task))
    rows = [
        {"judge": one, "other": other} | _compared(pairs) for (one, other), pairs in sorted(found.items())
    ]
    columns = [_JUDGE, Column("other", "And"), _ITEMS, _AGREEMENT, _KAPPA]
    if not several:
        note = "No item has two judges' answers. `benchwright grade --judge MODEL` adds a judge."
        return Figure("pairs", "Agreement between judges", columns, rows, [note])
    rate, kappa = fleiss([votes for votes, _ in several], [task for _, task in several])
    note = f"All judges, on {count(len(several), 'item')}: {rate.value:.1%} of pairs agree; Fleiss' kappa is "
    low, high = kappa.interval or (0, 0)
    note += "undefined." if kappa.value is None else f"{kappa.value:.2f} [{low:.2f}, {high:.2f}]."
    facts = {"items": len(several)} | rate.cells("agreement") | kappa.cells("fleiss_kappa")
    return Figure("pairs", "Agreement between judges", columns, rows, [note], facts)


def _criteria(items: Sequence[Item]) -> Figure:
    groups: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in items:
        if len(item.answers) > 1 and item.about.get("criterion"):
            groups[item.about.get("task", ""), item.about["criterion"]].append(item)
    rows: list[dict[str, Any]] = [
        {"task": task, "criterion": criterion, "items": len(group), "disputed": disputed}
        | {"agreement": fmean(fmean(a == b for a, b in combinations(item.answers, 2)) for item in group)}
        for (task, criterion), group in sorted(groups.items())
        if (disputed := sum(item.disputed for item in group))
    ]
    # Smoothed, so that one dispute in one item does not outrank nine in ten.
    rows.sort(key=lambda row: (row["agreement"] * row["items"] + 2) / (row["items"] + 2))
    columns = [Column("task", "Task"), Column("criterion", "Criterion"), _ITEMS]
    columns += [Column("disputed", "Disputed", "count"), _AGREEMENT]
    note = f"Judges and labels differ on {len(rows):,} of the {len(groups):,} criteria with two answers."
    notes = [note if groups else "No named criterion has two answers."]
    return Figure("criteria", "Least reliable criteria", columns, rows, notes, long=True)


def _favouritism(items: Sequence[Item], families: Mapping[str, str]) -> Figure:
    """A judge's lean is its vote less the labels', or else less that of judges from unrelated families."""
    names = {*_judges(items), *(author for item in items for author in item.authors)}
    kin = {name: family(name, families) for name in names}
    leans: dict[str, list[tuple[float, bool, str]]] = defaultdict(list)
    for item in items:
        authors = {kin[author] for author in item.authors}
        if len(authors) != 1 or authors == {""} or not set(item.answers) <= {MET, UNMET}:
            continue
        votes = {judge: vote for judge, vote in item.votes.items() if vote}
        for judge, vote in votes.items():
            unrelated = [said for other, said in votes.items() if kin[other] not in {kin[judge], *authors}]
            if reference := list(item.labels.values()) or unrelated:
                lean = (vote == MET) - fmean(answer == MET for answer in reference)
                leans[judge].append((lean, kin[judge] in authors, item.task))
    rows = []
    for judge, found in sorted(leans.items()):
        values, own, tasks = zip(*found, strict=True)
        if (measure := gap(values, own, tasks)).interval:
            row = {"judge": judge, "family": kin[judge], "own": sum(own), "others": len(own) - sum(own)}
            rows.append(row | measure.cells("favour") | {"favours": measure.interval[0] > 0})
    columns = [_JUDGE, Column("family", "Family"), Column("own", "Own items", "count")]
    columns += [Column("others", "Other items", "count"), Column("favour", "Favour", "points")]
    note = (
        "Favour: how many points more lenient a judge is with its own family's work than with others'."
        if rows
        else "This needs work by a judge's own family and by another, and labels or an unrelated judge."
    )
    return Figure(
        "favouritism", "Own-family favour", [*columns, Column("favours", "Clear", "flag")], rows, [note]
    )
