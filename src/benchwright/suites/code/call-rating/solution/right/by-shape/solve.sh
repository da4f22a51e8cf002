# A table for each shape of prefix, and sorted lists for the allowances.
cat > rating/rater.py <<'END'
import bisect
from collections import defaultdict

from rating.model import NoRate, dialled


class Rater:
    def __init__(self, rates, allowances):
        self.allowances, self.seen, self.shapes, self.order = allowances, set(), {}, 0
        self.months = defaultdict(lambda: ([], []))
        for rate in rates:
            self.amend(rate)

    def amend(self, rate):
        self.order += 1
        fixed = tuple(i for i, digit in enumerate(rate.prefix) if digit != "x")
        table = self.shapes.setdefault((len(rate.prefix), fixed), defaultdict(list))
        table[rate.customer, rate.prefix.replace("x", "")].append((self.order, rate))

    def rate(self, call):
        if call[:2] in self.seen:
            return 0
        number, found = dialled(call.number), []
        for (length, fixed), table in self.shapes.items():
            if length <= len(number):
                digits = "".join(map(number.__getitem__, fixed))
                for order, rate in table.get(("", digits), []) + table.get((call.customer, digits), []):
                    if rate.since <= call.start < (rate.until or "9"):
                        found.append((bool(rate.customer), length, len(fixed), order, rate))
        if not found:
            raise NoRate(call.number)
        self.seen.add(call[:2])
        rate = max(found)[-1]
        seconds = -(-call.seconds // rate.step) * rate.step
        if rate.inclusive:
            starts, lengths = self.months[call.customer, call.start[:7]]
            place = bisect.bisect_right(starts, call.start)
            left = max(0, self.allowances.get(call.customer, 0) - sum(lengths[:place]))
            starts.insert(place, call.start)
            lengths.insert(place, seconds)
            seconds = max(0, seconds - left)
        return -(-seconds * rate.per_minute // 60)
END
