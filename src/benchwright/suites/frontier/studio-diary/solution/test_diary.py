"""The diary must answer as the audited code does, with awkward bookings close together and far apart."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import diary  # noqa: E402


class Diary(unittest.TestCase):
    def do(self, name, *arguments):
        got, expected = (getattr(one, name)(*arguments) for one in (self.diary, self.model))
        self.assertEqual(got, expected, (name, arguments))

    def ask(self, *periods):
        for first, last in periods:
            for name in ("between", "peak", "used"):
                self.do(name, first, last)
            self.do("gap", first, 5)

    def everything(self, others):
        self.diary, self.model = diary.Diary(), audited.Diary()
        end = 100 + 10 * others
        for people in (3, 0):
            self.do("book", "z", 10, 20, people)
            self.do("cancel", "z")
        self.do("book", "store", 90, end + 50, 0)
        for ref in "ba":
            self.do("book", ref, 10, 30, 1)
        for number in range(others):
            self.do("book", f"n{number}", 100 + 10 * number, 110 + 10 * number, 4)
        self.ask((0, end + 99), (end, end + 9), (30, 90))
        for number in range(others):
            self.do("cancel", f"n{number}")
        self.do("restore", "z")
        self.ask((0, 50))
        self.do("move", "z", 40)
        self.ask((45, 60))
        self.do("cancel", "z")
        self.do("restore", "z")

    def test_small(self):
        self.everything(2)

    def test_large(self):
        self.everything(250)
