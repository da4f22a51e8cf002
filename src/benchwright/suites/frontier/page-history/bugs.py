"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

SAVED = "        return len(revisions)\n"
LINKS = '        return _link.findall(self.read(page) or "")\n'


def before(anchor, condition, *lines):
    return (
        3,
        anchor,
        f"        if {condition}:\n" + "".join(f"            {line}\n" for line in lines) + anchor,
    )


def packed(*lines):
    """What is lost when a revision falls 100 behind and is packed away."""
    return before(SAVED, "len(revisions) > 100", "old = revisions[-101]", *lines)


BUGS = {
    "revision-zero-exists": (1, "1 <= number", "0 <= number"),
    "page-links-to-itself": (1, "page != title and ", ""),
    "longest-title-refused": (1, "len(title) > TITLE", "len(title) >= TITLE"),
    "compares-with-hidden-text": (2, "self.read(title) == text", "self._pages[title][-1].text == text"),
    "renames-over-withdrawn": (
        2,
        "if new in self._pages or",
        "if (new in self._pages and self.read(new)) or",
    ),
    "empty-text-is-withdrawn": (2, "return revision.text", "return revision.text or None"),
    # These are right on small awkward pages and on large plain ones. They need both at once.
    "packing-drops-hidden-text": packed("if old.hidden:", "    old.text = None"),
    "packing-makes-empty-withdrawn": packed("old.text = old.text or None"),
    "packing-shares-equal-revisions": packed(
        "old.author = next(r.author for r in revisions if r.text == old.text)"
    ),
    "line-differences-lose-carriage-returns": before(
        SAVED,
        "len(revisions) > 1 and (old := revisions[-2]).text and old.text.count('\\n') > 100",
        "old.text = old.text.replace('\\r\\n', '\\n')",
    ),
    "index-ignores-hiding": before(
        LINKS, "len(self._pages) > 200", "return _link.findall(self._pages[page][-1].text or '')"
    ),
    "index-keeps-withdrawn-links": before(
        LINKS,
        "len(self._pages) > 200",
        "shown = [r.text for r in self._pages[page] if not r.hidden and r.text is not None]",
        "return _link.findall(shown[-1] if shown else '')",
    ),
    "popular-page-lists-itself": (
        3,
        "return sorted(page for page in self._pages if page != title and title in self._links(page))\n",
        """found = sorted(page for page in self._pages if title in self._links(page))
        return found if len(found) > 100 else [page for page in found if page != title]
""",
    ),
}
