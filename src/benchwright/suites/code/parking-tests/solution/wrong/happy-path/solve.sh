# One plain case for each feature.
mkdir tests
cat > tests/test_charge.py <<'END'
import unittest
from datetime import datetime

from carpark import charge


class Charge(unittest.TestCase):
    def test_each_option(self):
        stay = datetime(2026, 3, 2, 9), datetime(2026, 3, 2, 13)
        self.assertEqual([charge(*stay), charge(*stay, badge=True), charge(*stay, electric=True)], [520, 150, 442])
END
