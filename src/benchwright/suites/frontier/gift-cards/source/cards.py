"""The gift card book. README.md says what it must do."""

import json
from pathlib import Path

LIFE = 365
BONUS_LIFE = 30


class Refused(Exception):
    pass


class Book:
    def __init__(self, folder):
        self._path = Path(folder, "journal")
        self._lots, self._spends, self._done = {}, {}, {}
        self._moved, self._frozen = {}, set()
        self._count, self._day = 0, None
        self._path.touch()
        for line in self._path.read_text().splitlines():
            self._apply(*json.loads(line))
        self._file = self._path.open("a")

    def close(self):
        self._file.close()

    def load(self, ref, day, card, pence, bonus=False):
        return self._call(ref, day, ["load", card, pence, bonus])

    def spend(self, ref, day, card, pence):
        return self._call(ref, day, ["spend", card, pence])

    def refund(self, ref, day, spend_ref, pence):
        return self._call(ref, day, ["refund", spend_ref, pence])

    def replace(self, ref, day, old, new):
        return self._call(ref, day, ["replace", old, new])

    def freeze(self, day, card, frozen=True):
        self._call(None, day, ["freeze", card, frozen])

    def balance(self, day, card):
        return sum(lot["left"] for lot in self._lots.get(self._now(card), []) if lot["until"] >= day)

    def owed(self, day):
        live = [lot for lots in self._lots.values() for lot in lots if lot["until"] >= day]
        return tuple(sum(lot["left"] for lot in live if lot["bonus"] == kind) for kind in (False, True))

    def _now(self, card):
        while card in self._moved:
            card = self._moved[card]
        return card

    def _call(self, ref, day, call):
        if ref in self._done:
            earlier, result = self._done[ref]
            if earlier != call:
                raise Refused("the reference is taken")
            return result
        result = self._apply(ref, day, call)
        self._file.write(json.dumps([ref, day, call]) + "\n")
        return result

    def _apply(self, ref, day, call):
        card = getattr(self, "_" + call[0])(ref, day, *call[1:])
        self._count, self._day = self._count + 1, day
        result = self.balance(day, card)
        if ref is not None:
            self._done[ref] = call, result
        return result

    def _load(self, ref, day, card, pence, bonus):
        until = day + (BONUS_LIFE if bonus else LIFE)
        lot = {"until": until, "number": self._count, "left": pence, "bonus": bonus}
        self._lots.setdefault(self._now(card), []).append(lot)
        return card

    def _spend(self, ref, day, card, pence):
        card = self._now(card)
        if card in self._frozen or self.balance(day, card) < pence:
            raise Refused("frozen, or too little")
        live = [lot for lot in self._lots[card] if lot["until"] >= day and lot["left"]]
        taken = []
        for lot in sorted(live, key=lambda lot: (lot["until"], lot["number"])):
            if part := min(pence, lot["left"]):
                lot["left"] -= part
                pence -= part
                taken.append([lot, part])
        self._spends[ref] = card, taken
        return card

    def _refund(self, ref, day, spend_ref, pence):
        card, taken = self._spends.get(spend_ref, (None, []))
        if pence > sum(part for _, part in taken):
            raise Refused("more than was spent")
        for entry in reversed(taken):
            back = min(pence, entry[1])
            entry[0]["left"] += back
            entry[1] -= back
            pence -= back
        return card

    def _replace(self, ref, day, old, new):
        old, new = self._now(old), self._now(new)
        if old == new:
            raise Refused("the same card")
        self._lots.setdefault(new, []).extend(self._lots.pop(old, []))
        self._moved[old] = new
        return new

    def _freeze(self, ref, day, card, frozen):
        (self._frozen.add if frozen else self._frozen.discard)(self._now(card))
        return card
