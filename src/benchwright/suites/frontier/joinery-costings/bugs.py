"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

RANGE = '    if kind == "find":\n'
PUT = "        self._undone.append((row, self._entries.get(row)))\n"


def long_range(kind, *lines):
    """A slip in the summaries kept for ranges of more than 128 rows."""
    body = "".join(f"        {line}\n" for line in lines)
    return 3, RANGE, f"    if kind == {kind!r} and len(rows) > 128:\n{body}{RANGE}"


def old_step(*lines):
    """A slip in packing away an undo step once it is 200 back."""
    body = "".join(f"            {line}\n" for line in ("at, old = self._undone[-201]", *lines))
    return 3, PUT, f"{PUT}        if len(self._undone) > 200:\n{body}"


BUGS = {
    "range-stops-short": (1, "terms[-1] + 1", "terms[-1]"),
    "finds-the-last": (1, "found[0] if", "found[-1] if"),
    "least-of-none-is-zero": (1, "default=None", "default=0"),
    "text-counts-as-true": (2, "isinstance(test, int) and test", "test"),
    "other-branch-spreads-errors": (2, "_error([test])", "_error([test, a, b])"),
    "share-rounds-towards-zero": (2, "a * 10**PLACES // b", "int(a * 10**PLACES / b)"),
    # These are right on small awkward sheets and on large plain ones. They need a sheet that is both.
    "blocks-give-the-last-error": long_range(
        "sum",
        "if error := _error(_error(values[at : at + 64]) for at in range(0, len(rows), 64)[::-1]):",
        "    return error",
    ),
    "block-with-zero-least-is-skipped": long_range(
        "min",
        "blocks = [min(_numbers(values[at : at + 64]), default=None) for at in range(0, len(rows), 64)]",
        "return _error(values) or min(filter(None, blocks), default=None)",
    ),
    "block-with-an-error-is-not-counted": long_range(
        "count",
        "blocks = [values[at : at + 64] for at in range(0, len(rows), 64)]",
        "return sum(len(_numbers(block)) for block in blocks if not _error(block))",
    ),
    "index-keeps-one-row-for-each-text": long_range(
        "find",
        "same = [r for r, v in above.items() if isinstance(v, str) and v.casefold() == terms[0].casefold()]",
        "return same[0] if same and same[0] in rows else Error('#MISSING')",
    ),
    "index-misses-worked-out-text": (
        3,
        "_work_out(entry, above) if isinstance(entry, tuple) else entry",
        """entry
            if isinstance(entry, tuple):
                seen = above
                if entry[0] == "find" and entry[3] - entry[2] >= 128:
                    seen = {r: v for r, v in above.items() if not isinstance(self._entries[r], tuple)}
                above[at] = _work_out(entry, seen)""",
    ),
    "old-undo-makes-zero-blank": old_step("self._undone[-201] = at, old or None"),
    "old-undo-merges-steps-on-a-row": old_step(
        "if len(self._undone) > 201 and self._undone[-202][0] == at:",
        "    self._undone[-201] = self._undone[-202]",
    ),
}
