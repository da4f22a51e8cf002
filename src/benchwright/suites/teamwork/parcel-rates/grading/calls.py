from rates import price

for grams, litres in [(1000, 5), (1001, 1), (730, 24), (200, 31), (5000, 25), (90, 11)]:
    print(f"{price(grams, litres):g}", f"{price(grams, litres, express=True):g}")
