import unittest
from datetime import timedelta

from ferries import timetable


class Times(unittest.TestCase):
    def test_after_midnight(self):
        self.assertEqual(timetable.offset("25:10"), timedelta(days=1, minutes=70))
