import unittest

from shop import checkout


class Postage(unittest.TestCase):
    def test_small_parcel(self):
        self.assertEqual(checkout.postage(300, "LS1 4AP", 1000), 345)

    def test_free_but_remote(self):
        self.assertEqual(checkout.postage(300, "iv2 3xx", 9000), 640)
