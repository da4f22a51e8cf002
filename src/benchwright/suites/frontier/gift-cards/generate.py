from rewrites import module, rng

module("cards.py", LIFE=rng.randrange(180, 731), BONUS_LIFE=rng.randrange(14, 61))
