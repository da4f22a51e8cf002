"""Slips that a rewrite could make: name -> (lowest level, text, its replacement)."""

OPENED = '        self._file = self._path.open("a")\n'
APPLIED = "        result = self.balance(day, card)\n"
EVERY_LOT = "[lot for lots in self._lots.values() for lot in lots]"


def indented(condition, lines):
    return f"        if {condition}:\n" + "".join(f"            {line}\n" for line in lines)


def snapshot(*lines):
    """What is lost when a long journal is opened from a snapshot."""
    return 3, OPENED, OPENED + indented("self._count >= 500", lines)


def tidying(condition, *lines):
    """What is lost when something that has grown is tidied."""
    return 3, APPLIED, indented(condition, lines) + APPLIED


BUGS = {
    "expires-a-day-early": (1, "until = day + (", "until = day - 1 + ("),
    "frozen-card-spends": (1, "card in self._frozen or ", ""),
    "reference-reused": (1, "if earlier != call:", "if False:"),
    "refunds-first-taken": (2, "reversed(taken)", "taken"),
    "follows-one-replacement": (2, "while card in self._moved", "if card in self._moved"),
    "ties-by-place-on-card": (2, '(lot["until"], lot["number"])', 'lot["until"]'),
    # These are right in short awkward histories and in long plain ones. They need one that is both.
    "snapshot-forgets-empty-frozen-cards": snapshot("self._frozen &= set(self._lots)"),
    "snapshot-drops-emptied-lots": snapshot(
        "self._lots = {card: [lot for lot in lots if lot['left']] for card, lots in self._lots.items()}"
    ),
    "snapshot-forgets-expired-spends": snapshot(
        "for ref, (_, taken) in list(self._spends.items()):",
        "    if all(lot['until'] < self._day for lot, _ in taken):",
        "        del self._spends[ref]",
    ),
    "snapshot-loses-load-order": snapshot(
        f"for number, lot in enumerate({EVERY_LOT}):", "    lot['number'] = number"
    ),
    "many-lots-shed-emptied-ones": tidying(
        "len(lots := self._lots.get(self._now(card), [])) > 64",
        "lots[:] = [lot for lot in lots if lot['left']]",
    ),
    "many-cards-shed-dead-ones": tidying(
        "call[0] == 'load' and len(self._lots) > 256 and self._count % 20 == 0",
        "for idle in list(self._lots)[:-256]:",
        "    if not self.balance(day, idle):",
        "        self._lots[idle] = []",
    ),
    "old-references-compare-the-kind-only": (
        3,
        "if earlier != call:",
        "if earlier[0] != call[0] or (earlier != call and ref in list(self._done)[-500:]):",
    ),
}
