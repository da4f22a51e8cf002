"""Searches must give what the audited code gives for awkward records, alone and in a crowd."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import catalogue  # noqa: E402

QUERIES = [[], ["mill"], ["old mill"], ["-old mill"], ["mill*"], ["old mill*"], ["very very"], ["lane"]]


class Search(unittest.TestCase):
    def everything(self, size):
        both = catalogue.Catalogue(), audited.Catalogue()
        filler = " and" * size
        records = [
            (9, "replaced", "soon"),
            (9, "The old", "mill_lane"),
            (8, "", ""),
            (7, "Old", "mill" + filler),
            (6, "", "very very" + filler),
            (5, "Mill", "old millpond"),
            (10, "", "very very very" + filler),
            (4, "", "millrace"),
            (3, "", "mill"),
            *((20 + n, "", "mill " * n) for n in range(2, 11)),  # whatever a title weighs, one of these ties
            *((100 + n, "", f"old mill, mill{n}") for n in range(size)),
        ]
        for one in both:
            for record in records:
                one.put(*record)
        for query in QUERIES:
            for page in ((0, 1000), (1, 2)):
                self.assertTrue(both[0].search(query, *page) == both[1].search(query, *page), query)

    def test_small(self):
        self.everything(2)

    def test_large(self):
        self.everything(260)
