"""Recording what each call costs, and keeping a run within its budget."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from benchwright.common.errors import BenchwrightError, RunStopped
from benchwright.evidence.events import Usage
from benchwright.evidence.store import Store
from benchwright.models.messages import Model, Reply, Request


class BudgetSpent(RunStopped):
    """Calls already under way may finish, since they are paid for."""


def require_price(model: Model, budgeted: bool) -> None:
    if budgeted and not model.priced:
        raise BenchwrightError(
            f"--budget needs a price for {model.name}, and none is known. Give one in benchwright.toml."
        )


class _Reservations:
    """Admits work of one kind (calls, or episodes) only while the dearest seen so far would still fit."""

    def __init__(self, budget: "Budget", dearest: dict[str, float]) -> None:
        self._budget, self.dearest = budget, dearest
        self._open: Counter[str] = Counter()
        self._changed = asyncio.Event()

    def fits(self, model: str, owed: float = 0) -> bool:
        """`owed` is to be left over."""
        if model not in self.dearest:
            # Its price for this work is unknown, so the first goes alone.
            return not self._open[model] and self._budget.left > self._held() + owed
        return self._budget.left >= self._held() + owed + self.dearest[model]

    def _held(self) -> float:
        return sum(self.dearest.get(model, 0) * number for model, number in self._open.items())

    async def wait(self, model: str) -> None:
        """Until it fits, or nothing is left whose end could make room."""
        while not self.fits(model) and self._open.total():
            await self._changed.wait()

    @contextmanager
    def hold(self, model: str) -> Iterator[None]:
        self._open[model] += 1
        try:
            yield
        finally:
            self._open[model] -= 1
            self._changed.set()
            self._changed = asyncio.Event()

    def saw(self, model: str, cost: float) -> None:
        self.dearest[model] = max(self.dearest.get(model, 0), cost)


class Budget:
    """Counts all that the run folder has spent, in earlier commands too."""

    def __init__(self, limit: float, store: Store) -> None:
        self.limit, self.left = limit, limit - store.spent()
        self.calls = _Reservations(self, store.dearest_calls())
        self.episodes = _Reservations(self, store.dearest_episodes())

    def refusal(self) -> BudgetSpent:
        return BudgetSpent(
            f"The budget of ${self.limit:g} allows no more: ${self.limit - self.left:.4f} is spent. "
            "Run the same command with a higher --budget to go on."
        )

    async def call(self, model: Model, request: Request) -> Reply:
        began = asyncio.get_running_loop().time()
        await self.calls.wait(model.name)
        if not self.calls.fits(model.name):
            raise self.refusal()
        if request.on_delay and (waited := asyncio.get_running_loop().time() - began) > 0.05:
            request.on_delay(waited, "waited for room in the budget")
        with self.calls.hold(model.name):
            reply = await model.complete(request)
            if reply.usage.cost_usd is not None:
                self.left -= reply.usage.cost_usd
                self.calls.saw(model.name, reply.usage.cost_usd)
            return reply


@dataclass(frozen=True)
class Metered:
    """A model as one episode sees it."""

    model: Model
    record: Callable[[Usage], None]
    budget: Budget | None
    announce: Callable[[str], None]

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def identity(self) -> str:
        return self.model.identity

    @property
    def priced(self) -> bool:
        return self.model.priced

    @property
    def concurrency(self) -> int | None:
        return self.model.concurrency

    @property
    def context_tokens(self) -> int | None:
        return self.model.context_tokens

    async def prepare(self) -> None:
        await self.model.prepare()

    async def complete(self, request: Request) -> Reply:
        asker_hears = request.on_delay

        def delayed(seconds: float, cause: str) -> None:
            self.announce(cause)
            if asker_hears:
                asker_hears(seconds, cause)

        request = replace(request, on_delay=delayed)
        reply = await (self.budget.call(self.model, request) if self.budget else self.model.complete(request))
        self.record(reply.usage)
        if self.budget and reply.usage.cost_usd is None:
            raise BudgetSpent(f"{self.name} did not report its usage, so the budget cannot be kept.")
        return reply
