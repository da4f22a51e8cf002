import unittest
from datetime import date

from gym import billing
from gym.store import Member


class Billing(unittest.TestCase):
    def test_first_month_is_by_the_day(self):
        member = Member("A", "A", "peak", date(2025, 6, 16))
        self.assertEqual(billing.charge(member, {"A": member}, date(2025, 6, 1)), 2100)
