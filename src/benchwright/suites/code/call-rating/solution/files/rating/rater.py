from rating.model import NoRate, dialled


class Rater:
    def __init__(self, rates, allowances):
        self._allowances = allowances
        self._tries = {}  # by customer; a node maps a digit or x to a node, and None to its rates
        self._added = 0
        self._seen = set()
        self._months = {}  # by customer and month: a Usage
        for rate in rates:
            self.amend(rate)

    def amend(self, rate):
        """Carriers send corrections all through the night. Calls already rated are not revisited."""
        node = self._tries.setdefault(rate.customer, {})
        for digit in rate.prefix:
            node = node.setdefault(digit, {})
        self._added += 1
        rank = (rate.customer != "", len(rate.prefix), -rate.prefix.count("x"), self._added)
        node.setdefault(None, []).append((rank, rate))

    def _rate_for(self, call):
        nodes = [self._tries[who] for who in {"", call.customer} if who in self._tries]
        reached = list(nodes)
        for digit in dialled(call.number):
            nodes = [node[key] for node in nodes for key in {digit, "x"} if key in node]
            if not nodes:
                break
            reached += nodes
        current = [
            (rank, rate)
            for node in reached
            for rank, rate in node.get(None, ())
            if rate.since <= call.start and not (rate.until and call.start >= rate.until)
        ]
        return max(current)[1] if current else None

    def rate(self, call):
        """The call's cost, in hundredths of a penny. A call that is sent again costs nothing more."""
        if (call.switch, call.id) in self._seen:
            return 0
        rate = self._rate_for(call)
        if rate is None:
            raise NoRate(call.number)
        self._seen.add((call.switch, call.id))
        seconds = -(-call.seconds // rate.step) * rate.step
        free = 0
        if rate.inclusive:
            month = self._months.setdefault((call.customer, call.start[:7]), Usage())
            left = self._allowances.get(call.customer, 0) - month.until(call.start)
            free = max(0, min(seconds, left))
            month.add(call.start, seconds)
        return -(-(seconds - free) * rate.per_minute // 60)


class Usage:
    """One customer's month, totalled by day, hour, minute and second, so that calls come in any order."""

    FIELDS = (8, 11, 14, 17)

    def __init__(self):
        self._totals = {}

    def add(self, start, seconds):
        for at in self.FIELDS:
            self._totals.setdefault(start[:at], [0] * 61)[int(start[at : at + 2])] += seconds

    def until(self, start):
        ends = [(at, int(start[at : at + 2]) + (at == self.FIELDS[-1])) for at in self.FIELDS]
        return sum(sum(self._totals.get(start[:at], ())[:end]) for at, end in ends)
