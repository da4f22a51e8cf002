"""The book must answer as the audited code does, through histories of every shape."""

import random
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import cards  # noqa: E402


def answer(module, book, name, *arguments):
    try:
        return getattr(book, name)(*arguments)
    except module.Refused:
        return "refused"


class Cards(unittest.TestCase):
    def start(self):
        self.folders = [self.enterContext(tempfile.TemporaryDirectory()) for _ in range(2)]
        self.book, self.model = cards.Book(self.folders[0]), audited.Book(self.folders[1])
        self.addCleanup(lambda: (self.book.close(), self.model.close()))

    def reopen(self):
        self.book.close()
        self.book = cards.Book(self.folders[0])

    def do(self, *call):
        self.assertEqual(answer(cards, self.book, *call), answer(audited, self.model, *call), call)

    def awkward(self, padding):
        """Builds up every unusual state, lets the book grow, and then leans on each."""
        self.start()
        gap = audited.LIFE - audited.BONUS_LIFE
        self.do("load", "l0", 0, "lapsed", 5, True)
        self.do("spend", "s0", 0, "lapsed", 5)
        self.do("load", "l1", 0, "old", 5)
        for card in ("emptied", "frozen"):
            self.do("load", card, gap, card, 9)
        self.do("spend", "s1", gap, "emptied", 9)
        self.do("freeze", gap, "frozen")
        self.do("freeze", gap, "unloaded")
        self.do("load", "l2", gap, "new", 5, True)
        self.do("replace", "r1", gap, "old", "new")
        self.do("replace", "r2", gap, "new", "newest")
        for n, card in enumerate(padding):
            self.do("load", f"p{n}", gap, card, 1)
        self.reopen()
        self.do("load", "l3", gap, "unloaded", 5)
        for card in ("unloaded", "frozen", "old"):
            self.do("spend", "s-" + card, gap, card, 3)
            self.do("owed", gap)
        for spend in ("s0", "s1"):
            self.do("refund", "back-" + spend, gap, spend, 4)
        for pence in (5, 6):
            self.do("load", "l1", gap, "old", pence)
        for day in (audited.LIFE, audited.LIFE + 1):
            self.do("balance", day, "old")

    def busy_card(self, lots):
        self.start()
        rng, gap = random.Random(1), audited.LIFE - audited.BONUS_LIFE
        for n in range(lots):
            self.do("load", f"l{n}", 0, "a", rng.randint(1, 5))
        self.do("load", "bonus", gap, "a", 7, True)
        self.do("load", "later", gap, "a", 7)
        self.do("spend", "all", gap, "a", self.model.balance(gap, "a") - 2)
        self.do("refund", "some", gap, "all", 13)
        self.do("owed", gap)

    def test_short_histories(self):
        self.awkward([])
        self.busy_card(3)

    def test_large_histories(self):
        self.awkward([f"card {n}" for n in range(700)])
        self.busy_card(100)
