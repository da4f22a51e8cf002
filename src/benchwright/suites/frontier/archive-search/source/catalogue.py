"""Searches the catalogue. README.md has the rules."""

import re

TITLE_WEIGHT = 3


def _words(text):
    return [word.lower() for word in re.findall("[A-Za-z0-9]+", text)]


def _occurrences(term, field):
    *start, last = _words(term)
    return sum(
        field[at - len(start) : at] == start
        for at in range(len(start), len(field))
        if field[at] == last or (term.endswith("*") and field[at].startswith(last))
    )


class Catalogue:
    def __init__(self):
        self._records = {}

    def put(self, id, title, description):
        self._records[id] = _words(title), _words(description)

    def remove(self, id):
        self._records.pop(id, None)

    def search(self, query, skip=0, limit=20):
        scores = dict.fromkeys(self._records, 0)
        for term in filter(_words, query):
            points = {id: self._points(term, *self._records[id]) for id in scores}
            unwanted = term.startswith("-")
            scores = {id: score + points[id] for id, score in scores.items() if bool(points[id]) != unwanted}
        ranked = sorted(scores, key=lambda id: (-scores[id], id))
        return len(ranked), ranked[skip : skip + limit]

    def _points(self, term, title, description):
        return TITLE_WEIGHT * _occurrences(term, title) + _occurrences(term, description)
