"""A release as a whole: what changed between two, and what the next should hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from benchwright.common.errors import BenchwrightError
from benchwright.forge.weights import apportion
from benchwright.tasks.release import MANIFEST, Manifest, Part, Released, parts_at, verify


@dataclass(frozen=True)
class Snapshot:
    about: Manifest
    tasks: dict[str, Released]
    parts: dict[str, Part]

    @classmethod
    def read(cls, path: Path) -> Self:
        if not (manifests := [verify(folder) for folder in parts_at(path)]):
            raise BenchwrightError(f"{path} is not a release: it has no {MANIFEST}.")
        tasks = {name: task for manifest in manifests for name, task in manifest.tasks.items()}
        return cls(manifests[0], tasks, {name: m.part for m in manifests for name in m.tasks})


def drift(old: Mapping[str, float], new: Mapping[str, float]) -> dict[str, Any]:
    """`drift` is the share of all weight that moved to other families."""
    pairs = {name: (old.get(name, 0.0), new.get(name, 0.0)) for name in sorted({*old, *new})}
    moved = {name: [round(a, 6), round(b, 6)] for name, (a, b) in pairs.items() if abs(a - b) > 1e-6}
    return {"drift": round(sum(abs(a - b) for a, b in pairs.values()) / 2, 6), "weights": moved}


def difference(old: Snapshot, new: Snapshot) -> dict[str, Any]:
    both = sorted(old.tasks.keys() & new.tasks.keys())
    changed = [name for name in both if old.tasks[name].content != new.tasks[name].content]
    return {
        "versions": [old.about.version, new.about.version],
        "added": sorted(new.tasks.keys() - old.tasks.keys()),
        "removed": sorted(old.tasks.keys() - new.tasks.keys()),
        "changed": changed,
        "moved": [name for name in both if old.parts[name] != new.parts[name]],
        "unchanged": len(both) - len(changed),
    } | drift(old.about.weights, new.about.weights)


def proposal(
    old: Snapshot, weights: Mapping[str, float], candidates: Mapping[str, str], size: int, anchors: float
) -> dict[str, Any]:
    """Tasks for the next release. `candidates` gives each new task's family."""
    room = Counter(apportion(weights, size))
    # Sound tasks first, and then those that have been anchors already.
    ranked = sorted(old.tasks, key=lambda name: (not old.tasks[name].sound, not old.tasks[name].anchor, name))
    kept = list(_fill(room, {name: old.tasks[name].family for name in ranked}))
    spare = [name for name in ranked if name not in kept]
    while spare and len(kept) < min(anchors * len(old.tasks), size):
        # Comparable scores outrank the weights, at the cost of the family with the most room left.
        kept.append(spare.pop(0))
        room[room.most_common(1)[0][0]] -= 1
    added = list(_fill(room, {name: family for name, family in candidates.items() if name not in old.tasks}))
    return {
        "tasks": sorted([*kept, *added]),
        "anchors": sorted(kept),
        "added": added,
        "removed": sorted(spare),
        "to_write": dict(+room),
    } | drift(old.about.weights, weights)


def _fill(room: Counter[str], families: Mapping[str, str]) -> Iterator[str]:
    for name, family in families.items():
        if room[family] > 0:
            room[family] -= 1
            yield name


def describe(change: Mapping[str, Any]) -> Iterator[str]:
    """A difference or a proposal, in words."""
    headings = {"anchors": "Kept as anchors", "moved": "Moved between public and private"}
    for key in ("anchors", "added", "removed", "changed", "moved"):
        if change.get(key):
            yield f"{headings.get(key, key.capitalize())} ({len(change[key])}): {', '.join(change[key])}"
    if "unchanged" in change:
        yield f"Unchanged: {change['unchanged']}"
    if change.get("to_write"):
        yield "Still to write: " + ", ".join(f"{n} in {family}" for family, n in change["to_write"].items())
    yield f"Drift: {change['drift']:.1%} of the weight moved."
    yield from (f"  {name}: {old:.1%} -> {new:.1%}" for name, (old, new) in change["weights"].items())
