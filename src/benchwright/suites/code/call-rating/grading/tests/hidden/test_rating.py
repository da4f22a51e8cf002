"""Speed is counted in lines of Python run, which a busy machine does not change."""

import random
import sys
import unittest
from datetime import datetime, timedelta

import original
from rating.model import Call, NoRate, Rate
from rating.rater import Rater

EVER = "2020-01-01 00:00:00"
LINES_A_STEP = 1500  # the original needs over ten thousand


def outcome(rater, step):
    try:
        return rater.amend(step) if isinstance(step, Rate) else rater.rate(step)
    except NoRate:
        return "no rate"


def moment(rng):
    return str(datetime(2026, 3, 1) + timedelta(seconds=rng.randrange(31 * 86400)))


def wide_rate(rng):
    digits = list(str(rng.randrange(10**5, 10**6))[: rng.randint(4, 6)])
    if rng.random() < 0.33:
        digits[rng.randrange(len(digits))] = "x"
    return Rate("".join(digits), "", EVER, "", rng.randrange(1, 999), 1, 0)


def wide_call(rng, number, customer=None):
    return Call(
        "n", str(number), customer or f"c{number}", moment(rng), str(rng.randrange(10**9, 10**10)), 90
    )


class Speed(unittest.TestCase):
    def quick(self, rates, allowances, history, steps):
        """The first call may build an index. Later history is sampled, so that slow code fails early."""
        rater = Rater(rates, allowances)
        outcome(rater, history[0])
        for start in range(1, len(history), 200):
            self.watched(rater, history[start : start + 20], LINES_A_STEP * 20)
            for step in history[start + 20 : start + 200]:
                outcome(rater, step)
        return self.watched(rater, steps, LINES_A_STEP * len(steps))

    def watched(self, rater, steps, budget):
        lines = 0

        def count(*_):
            nonlocal lines
            lines += 1
            if lines > budget:
                raise AssertionError(f"over {budget // len(steps)} lines of Python a call")
            return count

        sys.settrace(count)
        try:
            answers = [outcome(rater, step) for step in steps]
        finally:
            sys.settrace(None)
        self.assertLessEqual(lines, budget)
        return answers

    def deck(self, corrections):
        rng = random.Random(1)
        rates = [Rate("", "", EVER, "", 7, 1, 0), *(wide_rate(rng) for _ in range(6000))]
        steps = [wide_rate(rng) if corrections and n % 3 == 0 else wide_call(rng, n) for n in range(100)]
        answers, reference = self.quick(rates, {}, [wide_call(rng, -1)], steps), original.Rater(rates, {})
        self.assertEqual(answers[:4], [outcome(reference, step) for step in steps[:4]])

    def customer(self, allowance):
        rng = random.Random(2)
        calls = [wide_call(rng, n, "callco") for n in range(4100)]
        rates = [Rate("", "", EVER, "", 60, 1, 1)]
        answers = self.quick(rates, {"callco": allowance}, calls[:4000], calls[4000:])
        for n in range(4000, 4020):
            used = 90 * sum(call.start <= calls[n].start for call in calls[:n])
            self.assertEqual(answers[n - 4000], 90 - max(0, min(90, allowance - used)))


class LargeDeck(Speed):
    def test_work_for_a_call(self):
        self.deck(corrections=False)


class Corrections(Speed):
    def test_work_for_a_step(self):
        self.deck(corrections=True)


class BusyCustomer(Speed):
    def test_work_for_a_call(self):
        self.customer(9000)


class UnlimitedPlan(Speed):
    def test_work_for_a_call(self):
        self.customer(10**9)


class SameAnswers(unittest.TestCase):
    def test_crowded_decks(self):
        times = [
            f"2026-0{month}-{day} {time}"
            for month in (2, 3)
            for day in ("01", "28")
            for time in ("00:00:00", "23:59:58", "23:59:59")
        ]
        for seed in range(12):
            rng = random.Random(seed)

            def rate(rng=rng):
                prefix = "".join(rng.choices("447x", k=rng.choice([0, 1, 2, 2, 3, 3, 3, 4])))
                period = rng.choice([EVER, *times]), rng.choice(["", rng.choice(times)])
                return Rate(
                    prefix,
                    rng.choice(["", "", "", "a"]),
                    *period,
                    rng.randrange(999),
                    rng.choice([1, 30]),
                    rng.randrange(2),
                )

            rates, allowances = [rate() for _ in range(seed * 4)], {"a": 400, "b": 150}
            ours, reference = Rater(iter(rates), dict(allowances)), original.Rater(rates, allowances)
            for _ in range(150):
                number = rng.choice(["", "0", "00", "+"]) + "".join(rng.choices("47", k=rng.randint(0, 4)))
                call = Call(
                    rng.choice("ns"),
                    str(rng.randrange(90)),
                    rng.choice("abc"),
                    rng.choice(times),
                    number,
                    rng.randrange(100),
                )
                step = rate() if rng.random() < 0.15 else call
                self.assertEqual(outcome(ours, step), outcome(reference, step), step)
