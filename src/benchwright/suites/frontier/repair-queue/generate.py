from rewrites import module, rng

module("bench.py", LEASE=rng.randrange(20, 121), TRIES=rng.randrange(2, 5))
