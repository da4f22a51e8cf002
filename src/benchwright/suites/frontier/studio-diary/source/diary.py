"""The floor diary. README.md has the rules."""

from dataclasses import dataclass, replace

CLEAR = 15


@dataclass(frozen=True)
class _Booking:
    start: int
    number: int
    end: int
    people: int
    ref: str


class Diary:
    def __init__(self):
        self._live, self._cancelled, self._made = {}, [], 0

    def book(self, ref, start, end, people):
        if ref in self._live:
            return False
        self._made += 1
        self._live[ref] = _Booking(start, self._made, end, people, ref)
        return True

    def move(self, ref, start):
        if old := self._live.get(ref):
            self._live[ref] = replace(old, start=start, end=start + old.end - old.start)
        return old is not None

    def cancel(self, ref):
        if old := self._live.pop(ref, None):
            self._cancelled.append(old)
        return old is not None

    def restore(self, ref):
        places = [at for at, old in enumerate(self._cancelled) if old.ref == ref]
        if ref in self._live or not places:
            return False
        self._live[ref] = self._cancelled.pop(places[-1])
        return True

    def _sorted(self):
        return sorted(self._live.values(), key=lambda one: (one.start, one.number))

    def _during(self, first, last):
        return [one for one in self._sorted() if one.start < last and one.end > first]

    def between(self, first, last):
        return [one.ref for one in self._during(first, last)]

    def peak(self, first, last):
        during = self._during(first, last)
        changes = [(one.start, one.people) for one in during] + [(one.end, -one.people) for one in during]
        now = most = 0
        for _, change in sorted(changes):
            now += change
            most = max(most, now)
        return most

    def used(self, first, last):
        total, reached = 0, first
        for one in self._during(first, last):
            end = min(one.end, last)
            total += max(0, end - max(one.start, reached))
            reached = max(reached, end)
        return total

    def gap(self, first, length):
        for one in self._sorted():
            if one.start - CLEAR < first + length:
                first = max(first, one.end + CLEAR)
        return first
