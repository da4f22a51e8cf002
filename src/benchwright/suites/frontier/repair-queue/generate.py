from rewrites import module, rng, sample

module("bench.py", LEASE=rng.randrange(20, 121), TRIES=rng.randrange(2, 5))

ITEMS = ["kettle", "mower", "laptop", "bicycle", "amplifier", "drill", "sewing machine", "vacuum cleaner"]
for workshop in ["north", "south", "harbour"]:
    for quarter in range(1, 5):
        rows, delivery = [], ""
        for number, now in enumerate(sorted(rng.randrange(130000) for _ in range(1000))):
            job = f"{workshop[0].upper()}{quarter}-{number:04}"
            if number % 250 == 0:
                rows.append([now, delivery := f"{job} parts", 5, now + 2880, ""])
            else:
                after = delivery if rng.random() < 0.38 else ""
                rows.append([now, f"{job} {rng.choice(ITEMS)}", rng.choice([0, 0, 0, 1, 2]), 0, after])
        sample(f"{workshop}-q{quarter}", "now,job,priority,not_before,after", rows)
