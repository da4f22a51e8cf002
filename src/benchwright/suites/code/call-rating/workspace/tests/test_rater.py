import unittest

from rating.model import Call, Rate
from rating.rater import Rater


class Rating(unittest.TestCase):
    def test_longest_prefix(self):
        rates = [
            Rate(prefix, "", "2020-01-01 00:00:00", "", price, 60, 0)
            for prefix, price in (("44", 1), ("447", 5))
        ]
        self.assertEqual(
            Rater(rates, {}).rate(Call("n", "1", "c", "2026-03-01 09:00:00", "07700 900123", 61)), 10
        )
