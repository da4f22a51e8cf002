from rewrites import module, rng

module("wiki.py", TITLE_LENGTH=rng.randrange(40, 121))
