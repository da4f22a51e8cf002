"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

RESTORE = "        self._live[ref] = self._cancelled.pop(places[-1])\n"


def archived(*lines):
    """A slip in bringing back a booking that was packed away, 200 cancellations later."""
    body = "".join(f"            {line}\n" for line in (*lines, "return True"))
    return 3, RESTORE, f"        if len(self._cancelled) - places[-1] > 200:\n{body}{RESTORE}"


BUGS = {
    "touching-overlaps": (1, "one.end > first]", "one.end >= first]"),
    "move-keeps-the-end": (1, "start=start, end=start + old.end - old.start", "start=start"),
    "no-clearance-after": (1, "one.end + CLEAR", "one.end"),
    "restores-the-oldest": (2, "pop(places[-1])", "pop(places[0])"),
    "inner-booking-sets-back": (2, "reached = max(reached, end)", "reached = end"),
    # These are right on small awkward diaries and on large plain ones. They need a diary that is both.
    "index-looks-back-too-little": (
        3,
        "        return [one for one in self._sorted() if",
        "        earlier = sum(one.start < first for one in self._live.values())\n"
        "        return [one for one in self._sorted()[max(0, earlier - 200) :] if",
    ),
    "long-list-breaks-ties-by-ref": (
        3,
        "        return [one.ref for one in self._during(first, last)]",
        "        found = self._during(first, last)\n"
        "        if len(found) > 128:\n"
        "            found.sort(key=lambda one: (one.start, one.ref))\n"
        "        return [one.ref for one in found]",
    ),
    "long-sweep-arrives-before-leaving": (
        3,
        "in sorted(changes):",
        "in sorted(changes, key=lambda c: (c[0], -c[1] if len(during) > 128 else c[1])):",
    ),
    "long-period-is-used-only-by-people": (
        3,
        "        for one in self._during(first, last):\n            end",
        "        during = self._during(first, last)\n"
        "        for one in [one for one in during if one.people or len(during) <= 128]:\n            end",
    ),
    "archive-forgets-the-order": archived(
        "self._made += 1",
        "self._live[ref] = replace(self._cancelled.pop(places[-1]), number=self._made)",
    ),
    "archive-restores-the-oldest": archived("self._live[ref] = self._cancelled.pop(places[0])"),
    "archive-makes-nobody-one": archived(
        "old = self._cancelled.pop(places[-1])",
        "self._live[ref] = replace(old, people=old.people or 1)",
    ),
}
