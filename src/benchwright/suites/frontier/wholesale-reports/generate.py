from rewrites import gate, module, rng

module("reports.py", LATE_DAYS=rng.randrange(7, 29), QUIET_DAYS=rng.randrange(35, 91))
gate()
