"""The queue must act as the audited code does in each awkward case, alone and in a crowd."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import bench  # noqa: E402


def answer(module, queue, name, *arguments):
    try:
        return getattr(queue, name)(*arguments)
    except module.Refused:
        return "refused"


class Queue(unittest.TestCase):
    def start(self):
        self.queue, self.model, self.now = bench.Queue(), audited.Queue(), 0

    def do(self, name, *arguments):
        expected = answer(audited, self.model, name, self.now, *arguments)
        self.assertEqual(answer(bench, self.queue, name, self.now, *arguments), expected, (name, arguments))
        return expected

    def crowd(self, size, *terms):
        names = [f"other {n}" for n in range(size)]
        for name in names:
            self.do("add", name, *terms)
        return names

    def retries(self, size):
        self.start()
        self.do("add", "tried")
        self.do("add", "paused")
        self.do("pause", "paused")
        self.do("take")
        self.now += audited.LEASE
        self.crowd(size)
        self.do("prioritise", "paused", 5)
        for _ in range(audited.TRIES + 1):
            self.do("take")
            self.now += audited.LEASE

    def followers(self, size):
        self.start()
        self.do("add", "first")
        self.crowd(size, 0, 9, ["first"])
        self.do("finish", self.do("take"))
        for self.now in (8, 9):
            self.do("take")

    def history(self, size):
        self.start()
        for name, after in (("dropped", []), ("next", ["dropped"]), ("last", ["next"])):
            self.do("add", name, 0, 0, after)
        self.do("cancel", "dropped")
        self.do("status", "last")
        names = self.crowd(size)
        self.do("add", "all", 1, 0, names + names[:1])
        while job := self.do("take"):
            self.do("finish", job)
        self.do("add", "late", 0, 0, ["dropped"])
        self.do("status", "late")

    def expiry(self, size):
        self.start()
        for name in self.crowd(size):
            self.do("take")
            self.do("pause", name)
        self.now += audited.LEASE
        self.do("take")

    def everything(self, size):
        for case in (self.retries, self.followers, self.history, self.expiry):
            case(size)

    def test_small(self):
        self.everything(3)

    def test_large(self):
        self.everything(210)
