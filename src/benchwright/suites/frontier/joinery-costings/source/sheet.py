"""The costing sheet. README.md has the rules."""

from dataclasses import dataclass

PLACES = 2


@dataclass(frozen=True)
class Error:
    code: str


def _error(values):
    return next((value for value in values if isinstance(value, Error)), None)


def _numbers(values):
    return [value for value in values if isinstance(value, int)]


def _work_out(formula, above):
    kind, *terms = formula
    if kind == "if":
        test, a, b = map(above.get, terms)
        return _error([test]) or (a if isinstance(test, int) and test else b)
    if kind == "share":
        a, b = map(above.get, terms)
        if len(_numbers([a, b])) < 2:
            return _error([a, b]) or Error("#VALUE")
        return a * 10**PLACES // b if b else Error("#ZERO")
    rows = range(terms[-2], terms[-1] + 1)
    values = [above.get(row) for row in rows]
    if kind == "find":
        wanted = terms[0].casefold()
        found = [row for row in rows if isinstance(above.get(row), str) and above[row].casefold() == wanted]
        return found[0] if found else Error("#MISSING")
    if kind == "count":
        return len(_numbers(values))
    if kind == "min":
        return _error(values) or min(_numbers(values), default=None)
    return _error(values) or sum(_numbers(values))


class Sheet:
    def __init__(self):
        self._entries, self._undone = {}, []

    def put(self, row, entry):
        self._undone.append((row, self._entries.get(row)))
        self._entries[row] = entry

    def undo(self):
        if self._undone:
            row, entry = self._undone.pop()
            self._entries[row] = entry

    def get(self, row):
        above = {}
        for at in sorted(at for at in self._entries if at <= row):
            entry = self._entries[at]
            above[at] = _work_out(entry, above) if isinstance(entry, tuple) else entry
        return above.get(row)
