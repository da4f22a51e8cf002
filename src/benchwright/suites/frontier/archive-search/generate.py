from rewrites import module, rng

module("catalogue.py", TITLE_WEIGHT=rng.randrange(2, 10))
