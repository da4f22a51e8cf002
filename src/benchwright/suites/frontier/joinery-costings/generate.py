import json

from rewrites import gate, module, rng, write

module("sheet.py", PLACES=rng.randrange(2, 7))
gate()

# Finished costings show the real sizes: sections of a heading, prices and a subtotal, and then a summary.
SIZES = {"porch": 40, "kitchen": 180, "library": 420, "school-hall": 600}
for number in range(2601, 2701):
    job, size = rng.choice(list(SIZES.items()))
    entries = []
    while len(entries) < size:
        entries.append(f"{rng.choice(['Oak', 'Ash', 'Glazing', 'Labour', 'Fittings'])} {len(entries) + 1}")
        first = len(entries) + 1
        entries += [rng.randrange(200, 90000) for _ in range(rng.randint(8, 30))]
        entries.append(["sum", first, len(entries)])
    end = len(entries)
    entries += [["count", 1, end], ["min", 1, end], ["find", entries[first - 2], 1, end]]
    write(f"workspace/samples/{number}-{job}.json", json.dumps(list(enumerate(entries, 1))))
