from rewrites import gate, module, rng, sample

module("diary.py", CLEAR=rng.randrange(5, 31))
gate()

# Past diaries show the real size.
for year in range(2012, 2026):
    rows = []
    for number, day in enumerate(sorted(rng.randrange(364) for _ in range(1100)), 1001):
        start = 1440 * day + rng.randrange(480, 1140, 30)
        state = "cancelled" if rng.random() < 0.3 else "live"
        rows.append([f"M{number}", start, start + rng.randrange(60, 300, 30), rng.randint(1, 14), state])
    sample(year, "ref,start,end,people,state", rows)
