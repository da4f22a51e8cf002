from fees import late_fee, total_fees

for balance, days in [(50000, 0), (50000, 7), (50000, 8), (12500, 12), (500, 8), (8250, 17), (700000, 90)]:
    print(f"{late_fee(balance, days):g}")
print(f"{total_fees([]):g}", f"{total_fees([(2500, 8), (2500, 8), (900000, 60), (100, 3)]):g}")
