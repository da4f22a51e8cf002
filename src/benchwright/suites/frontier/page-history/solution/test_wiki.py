"""The wiki must answer as the audited code does in each awkward case, small or large."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import wiki  # noqa: E402


def answer(module, pages, name, *arguments):
    try:
        return getattr(pages, name)(*arguments)
    except module.Refused:
        return "refused"


class Wiki(unittest.TestCase):
    def do(self, *call):
        self.assertTrue(answer(wiki, self.pages, *call) == answer(audited, self.model, *call), call[:2])

    def everything(self, size):
        self.pages, self.model = wiki.Wiki(), audited.Wiki()
        texts = ["secret", "", None, "a line\r\n" * size, "again", "between", "again"]
        for number, text in enumerate(texts):
            self.do("save", "Rota", text, f"author {number}")
        self.do("hide", "Rota", 1)
        for number in range(size):
            self.do("save", "Rota", str(number), "Ann")
            self.do("save", f"Page {number}", "[[Rota|the rota]]", "Ann")
        self.do("hide", "Rota", 1, False)
        self.do("history", "Rota")
        for number in range(len(texts) + 1):
            self.do("read", "Rota", number)
        self.do("save", "Rota", "[[Rota]]", "Ann")
        self.do("save", "Page 0", None, "Ann")
        self.do("save", "Page 1", "no link", "Ann")
        self.do("hide", "Page 1", 2)
        self.do("links_to", "Rota")
        self.do("save", "Page 1", "no link", "Ann")
        self.do("rename", "Page 1", "Page 0")
        self.do("save", "x" * audited.TITLE_LENGTH, "", "Ann")

    def test_small(self):
        self.everything(3)

    def test_large(self):
        self.everything(250)
