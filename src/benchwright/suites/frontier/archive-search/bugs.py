"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

POINTS = "        return TITLE_WEIGHT * _occurrences(term, title) + _occurrences(term, description)\n"
UNWANTED = '            unwanted = term.startswith("-")\n'
PUT = "        self._records[id] = _words(title), _words(description)\n"
# Over 128 records hold the term, or over 64 different words begin with it.
COMMON = "sum(map(bool, points.values())) > 128"
WIDE = (
    "term.endswith('*') and len(forms := sorted({w for t, d in self._records.values() for w in t + d"
    " if w.startswith(_words(term)[-1])})) > 64"
)


def rescored(condition, points):
    """A shortcut that works out a term's points another way, from a record's title t and description d."""
    line = f"points = {{id: {points} for id in scores for t, d in [self._records[id]]}}"
    return 3, UNWANTED, f"            if {condition}:\n                {line}\n{UNWANTED}"


BUGS = {
    "titles-weigh-the-same": (1, "TITLE_WEIGHT * _occ", "_occ"),
    "limit-includes-skipped": (1, "skip : skip + limit", "skip:limit"),
    "every-word-is-a-prefix": (1, 'term.endswith("*") and ', ""),
    "ties-by-arrival": (2, "(-scores[id], id)", "-scores[id]"),
    "underscore-is-a-letter": (2, "A-Za-z0-9", "A-Za-z0-9_"),
    "replacing-is-ignored": (
        2,
        PUT,
        "        self._records.setdefault(id, (_words(title), _words(description)))\n",
    ),
    # These are right in small awkward catalogues and in large plain ones. They need one that is both.
    "common-phrase-spans-the-fields": rescored(COMMON, "points[id] or _occurrences(term, t + d)"),
    "wide-prefix-skips-the-word-itself": rescored(WIDE, "points[id] - self._points(term.rstrip('*'), t, d)"),
    "wide-prefix-forgets-the-phrase": rescored(WIDE, "self._points(_words(term)[-1] + '*', t, d)"),
    "long-description-runs-into-the-title": (
        3,
        POINTS,
        """        if len(description) > 255:
            joined = max(_occurrences(term, title + description) - _occurrences(term, title), 0)
            return TITLE_WEIGHT * _occurrences(term, title) + joined
"""
        + POINTS,
    ),
    "long-description-misses-overlaps": (
        3,
        POINTS,
        """        if len(description) > 255 and not term.endswith("*"):
            text, phrase = (f"<{'><'.join(words)}>" for words in (description, _words(term)))
            return TITLE_WEIGHT * _occurrences(term, title) + text.count(phrase)
"""
        + POINTS,
    ),
    "merging-drops-wordless-records": (
        3,
        PUT,
        PUT
        + """        self._puts = getattr(self, "_puts", 0) + 1
        if self._puts % 256 == 0:
            self._records = {id: record for id, record in self._records.items() if any(record)}
""",
    ),
}
