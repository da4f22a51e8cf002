"""A selection, with all that should be said about it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchwright.common.text import count
from benchwright.forge.selection.fidelity import FEWEST_FOR_SPLITS, fidelity
from benchwright.forge.selection.pool import Pool
from benchwright.forge.selection.programme import Wishes, solve


def choose(pool: Pool, wishes: Wishes) -> dict[str, Any]:
    solution = solve(pool, wishes)
    chosen, names = solution.chosen, np.array(pool.tasks)
    bare = [quota for quota in solution.quotas if not np.any(quota.members & ~pool.dull)]
    forced = {
        pool.tasks[task]: next(
            (f"{q.tag} {q.family} has no other kind" for q in bare if q.members[task]),
            "no others would do within the limits",
        )
        for task in np.flatnonzero(chosen & pool.dull)
    }
    families = [
        {"tag": q.tag, "family": q.family, "weight": round(q.weight, 6), "pool": int(q.members.sum())}
        | {"chosen": int(np.sum(q.members & chosen))}
        for q in solution.quotas
    ]
    return {
        "tasks": sorted(names[chosen].tolist()),
        "pool": len(pool.tasks),
        "contestants": len(pool.scores),
        "unreliable": list(pool.unreliable),
        "all_pass_or_fail": sorted(names[pool.dull].tolist()),
        "forced": forced,
        "families": families,
        "discrimination": round(float(pool.discrimination[chosen].mean()), 6),
        "cost": {
            "unit": pool.cost_unit,
            "share": round(float(pool.costs[chosen].sum() / pool.costs.sum()), 6),
        },
        "tau": fidelity(pool, wishes, chosen),
        "solver_gap": round(solution.gap, 6),
    }


def remarks(choice: dict[str, Any]) -> Iterator[str]:
    tau, cost = choice["tau"], choice["cost"]
    yield (
        f"{len(choice['tasks']):,} of {count(choice['pool'], 'task')}, chosen on {choice['contestants']} "
        f"contestants: mean discrimination {choice['discrimination']:.3f}, "
        f"{cost['share']:.0%} of the {cost['unit']}."
    )
    if choice["unreliable"]:
        yield f"Dropped, since too few of their episodes were scored: {', '.join(choice['unreliable'])}."
    for task, cause in choice["forced"].items():
        yield f"Chosen though every contestant passes it, or none does: {task} ({cause})."
    for tag in dict.fromkeys(row["tag"] for row in choice["families"]):
        own = (row for row in choice["families"] if row["tag"] == tag)
        yield f"Tasks by {tag}, with its weight: " + ", ".join(
            f"{row['family']} {row['chosen']} ({row['weight']:.0%})" for row in own
        )
    if choice["solver_gap"]:
        yield f"The solver ran out of time: the best choice may be up to {choice['solver_gap']:.1%} better."
    for key, who in {
        "pilot": "the pilot's contestants",
        "held_out": "contestants held out of the choice",
    }.items():
        if tau[key] is not None:
            yield f"Kendall's tau on {who}: {tau[key]:.2f} (a random subset: {tau[key + '_random']:.2f})."
    if tau["held_out"] is None:
        few = choice["contestants"] < FEWEST_FOR_SPLITS
        cause = f"with under {FEWEST_FOR_SPLITS} contestants" if few else "since no split could be solved"
        yield f"There is no held-out tau {cause}. The pilot's flatters the choice."
