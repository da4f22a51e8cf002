from rewrites import gate, module, rng, write

module("diary.py", CLEAR=rng.randrange(5, 31))
gate()

# Last year's diary shows the real size.
lines = ["ref,start,end,people,state"]
for number, day in enumerate(sorted(rng.randrange(364) for _ in range(1100)), 1001):
    start = 1440 * day + rng.randrange(480, 1140, 30)
    state = "cancelled" if rng.random() < 0.3 else "live"
    lines.append(f"M{number},{start},{start + rng.randrange(60, 300, 30)},{rng.randint(1, 14)},{state}")
write("workspace/samples/last-year.csv", "\n".join(lines) + "\n")
