from collections import Counter

from rewrites import module, rng, sample

module("cards.py", LIFE=rng.randrange(180, 731), BONUS_LIFE=rng.randrange(14, 61))

for shop in ["bath", "chester", "durham", "exeter", "harrogate", "ludlow", "stamford", "truro"]:
    staff, *cards = (f"6340{number}" for number in rng.sample(range(10**7, 10**8), 600))
    loaded, rows = Counter(), []
    for number, day in enumerate(sorted(rng.randrange(175) for _ in range(3000)), 1):
        card = staff if number % 20 == 0 else rng.choice(cards)
        if card != staff and loaded[card] > 500 and rng.random() < 0.8:
            call, pence = "spend", rng.randrange(100, loaded[card])
        else:
            call, pence = "load", rng.choice([1000, 2000, 2500, 5000])
        loaded[card] += pence if call == "load" else -pence
        rows.append([f"{shop[:3].upper()}-{number:05}", day, call, card, pence])
    sample(shop, "ref,day,call,card,pence", rows)
