"""The mixed-integer programme, with a variable for each task that is 1 if it is chosen."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from benchwright.analysis.results import Floats, Mask
from benchwright.common.errors import BenchwrightError, suggest
from benchwright.common.text import count
from benchwright.forge.selection.pool import Pool

_INFEASIBLE = 2


@dataclass(frozen=True)
class Wishes:
    """`weights` are those of the first tag to cover; by default each family's share of the pool."""

    size: int | None
    weights: Mapping[str, float] = field(default_factory=dict)
    slack: int = 1
    lite: bool = False
    seconds: float = 10


@dataclass(frozen=True)
class Quota:
    tag: str
    family: str
    weight: float
    least: int
    most: int
    members: Mask


@dataclass(frozen=True)
class Solution:
    """`gap` bounds how much better the best choice could be, where the solver ran out of time."""

    chosen: Mask
    quotas: list[Quota]
    gap: float


def quotas_of(pool: Pool, wishes: Wishes) -> Iterator[Quota]:
    for number, (tag, families) in enumerate(pool.families.items()):
        sizes = Counter(families)
        weights = wishes.weights if number == 0 and wishes.weights else {}
        for name in sorted(name for name in weights.keys() - sizes.keys() if weights[name]):
            raise BenchwrightError(f"'{name}' has a weight, but no reliable task. {suggest(name, sizes)}")
        for name in sorted(sizes.keys() - weights.keys() if weights else ()):
            raise BenchwrightError(f"The {tag} '{name}' has no weight. Give it one, or 0 to leave it out.")
        for name in sorted(sizes):
            members, weight = np.array(families) == name, weights.get(name, sizes[name] / len(families))
            least, most = 1, sizes[name]
            if not weight:
                least = most = 0
            elif wishes.size:
                # Only coverage, and never a weight, forces a dull task in.
                lively = int(np.sum(members & ~pool.dull))
                least = max(1, min(math.floor(wishes.size * weight + 1e-9) - wishes.slack, lively))
                most = min(max(math.ceil(wishes.size * weight - 1e-9) + wishes.slack, least), most)
            yield Quota(tag, name, weight, least, most, members)


def _conflicts(pool: Pool, size: int, quotas: list[Quota]) -> Iterator[str]:
    if size > len(pool.tasks):
        yield f"Only {count(len(pool.tasks), 'task')} ran reliably, and --size is {size}."
    for tag in pool.families:
        own = [quota for quota in quotas if quota.tag == tag]
        if (covered := sum(quota.least > 0 for quota in own)) > size:
            yield f"The tag {tag} has {covered} values to cover, and --size is {size}."
        elif (least := sum(quota.least for quota in own)) > size:
            yield f"Keeping each {tag} near its weight takes {least} tasks. Raise --size or --slack."
        elif (most := sum(quota.most for quota in own)) < size:
            short = ", ".join(q.family for q in own if q.members.sum() < q.weight * size)
            yield f"The weights of {tag} allow only {most} tasks: {short} has too few. Raise --slack."


def _order_kept(pool: Pool) -> Floats:
    """Rows that are not negative if each contestant keeps at least half of its lead over the next."""
    ranked = pool.scores[np.argsort(-pool.scores.mean(axis=1))]
    leads = ranked[:-1] - ranked[1:]
    rows: Floats = (leads - leads.mean(axis=1, keepdims=True) / 2)[leads.mean(axis=1) > 1e-9]
    return rows


def solve(pool: Pool, wishes: Wishes) -> Solution:
    quotas = list(quotas_of(pool, wishes))
    if wishes.size and (conflicts := list(_conflicts(pool, wishes.size, quotas))):
        raise BenchwrightError("\n".join(conflicts))
    rows = np.array([np.ones(len(pool.tasks)), *(quota.members for quota in quotas)])
    # With fewer tasks than this, the solver can fit any order by luck alone.
    fewest = max(min(2 * len(pool.scores), int(np.sum(~pool.dull)) // 2), 1)
    least = [wishes.size or fewest, *(quota.least for quota in quotas)]
    most = [wishes.size or len(pool.tasks), *(quota.most for quota in quotas)]
    constraints = [LinearConstraint(rows, least, most)]
    if wishes.lite:
        loss = pool.costs / pool.costs.mean() + pool.dull * len(pool.tasks)
        constraints += [LinearConstraint(order, 0, np.inf)] if len(order := _order_kept(pool)) else []
    else:
        # No amount of discrimination makes up for one dull task.
        loss = pool.dull * (pool.discrimination.sum() + 1) - pool.discrimination
    # With one or two tags and no ranking to keep, the far quicker relaxation is already whole.
    for whole in (0, 1):
        result = milp(
            loss,
            integrality=np.full(len(loss), whole),
            bounds=Bounds(0, 1),
            constraints=constraints,
            options={"time_limit": wishes.seconds, "mip_rel_gap": 0, "presolve": bool(whole)},
        )
        if result.success and np.allclose(result.x, np.round(result.x)):
            break
    if result.x is None and result.status == _INFEASIBLE:
        wanted = [f"every {tag} near its weight" for tag in pool.families] + ["the ranking"] * wishes.lite
        how_many = wishes.size or "set of"
        raise BenchwrightError(
            f"No {how_many} tasks can keep {' and '.join(wanted)} at once. Raise --size or --slack."
        )
    if result.x is None:
        raise BenchwrightError(f"No choice was found in {wishes.seconds:g} s. Raise --seconds or --size.")
    return Solution(result.x > 0.5, quotas, float(result.mip_gap or 0))
