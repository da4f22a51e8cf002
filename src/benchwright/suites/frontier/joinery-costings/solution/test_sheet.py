"""The sheet must show what the audited code shows, with awkward rows close together and far apart."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import sheet  # noqa: E402


class Sheet(unittest.TestCase):
    def do(self, name, *arguments):
        got, expected = (getattr(one, name)(*arguments) for one in (self.sheet, self.model))
        self.assertEqual(getattr(got, "code", got), getattr(expected, "code", expected), (name, arguments))

    def everything(self, gap):
        self.sheet, self.model = sheet.Sheet(), audited.Sheet()
        for entry in (0, 4, 5, 0):
            self.do("put", 1, entry)
        top = {2: "Oak", 3: -1, 4: 7, 5: ("share", 4, 1), 6: 0}
        end = 10 + gap
        bottom = {end: ("if", 4, 2, 5), end + 1: ("share", 2, 4), end + 2: "oak"}
        for row, entry in (top | dict.fromkeys(range(10, end), 9) | bottom).items():
            self.do("put", row, entry)
        asked = [("sum", 1, end + 2), ("count", 1, end), ("min", 6, end), ("min", 7, 8), ("sum", 3, 4)]
        asked += [("find", "OAK", 3, end + 2), ("if", 2, 3, 4), ("if", 4, 3, 5), ("share", 3, 4)]
        for formula in asked:
            self.do("put", end + 3, formula)
            self.do("get", end + 3)
        for _ in range(gap + 25):
            self.do("undo")
            self.do("get", 1)

    def test_small(self):
        self.everything(2)

    def test_large(self):
        self.everything(250)
