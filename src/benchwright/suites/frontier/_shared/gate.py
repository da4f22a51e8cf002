"""Passes if there are tests, and all of them run and pass."""

import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
result = unittest.TextTestRunner().run(unittest.defaultTestLoader.discover(str(ROOT / "tests")))
passed = result.testsRun and result.wasSuccessful() and not result.skipped and not result.expectedFailures
print("Gate passed" if passed else "Gate failed")
sys.exit(not passed)
