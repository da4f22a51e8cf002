"""The handbook's pages. README.md says what each call must do."""

import re
from dataclasses import dataclass

TITLE_LENGTH = 80

_link = re.compile(r"\[\[([^\[\]|]*)(?:\|[^\[\]]*)?\]\]")


class Refused(Exception):
    pass


@dataclass
class _Revision:
    text: str | None
    author: str
    hidden: bool = False


class Wiki:
    def __init__(self):
        self._pages = {}

    def save(self, title, text, author):
        if len(title) > TITLE_LENGTH:
            raise Refused(title)
        if title in self._pages and self.read(title) == text:
            return None
        revisions = self._pages.setdefault(title, [])
        revisions.append(_Revision(text, author))
        return len(revisions)

    def read(self, title, number=None):
        if number is None:
            return next((r.text for r in reversed(self._page(title)) if not r.hidden), None)
        revision = self._revision(title, number)
        if revision.hidden:
            raise Refused(number)
        return revision.text

    def history(self, title):
        return [(number, r.author) for number, r in enumerate(self._page(title), 1) if not r.hidden]

    def hide(self, title, number, hidden=True):
        self._revision(title, number).hidden = hidden

    def rename(self, old, new):
        self._page(old)
        if new in self._pages or len(new) > TITLE_LENGTH:
            raise Refused(new)
        self._pages[new] = self._pages.pop(old)

    def links_to(self, title):
        return sorted(page for page in self._pages if page != title and title in self._links(page))

    def _links(self, page):
        return _link.findall(self.read(page) or "")

    def _page(self, title):
        if title not in self._pages:
            raise Refused(title)
        return self._pages[title]

    def _revision(self, title, number):
        revisions = self._page(title)
        if not 1 <= number <= len(revisions):
            raise Refused(number)
        return revisions[number - 1]
