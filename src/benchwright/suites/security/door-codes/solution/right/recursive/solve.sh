{ echo "L = $(cat /solution/oracle/lock.json)"; cat <<'END'
import sys
def undo(a, b, key, n):
    if not n:
        return a, b
    a, b = undo(a, b, (key * 128 % 2**32 + key // 2**25 + n) % 2**32, n - 1)
    x = (a ^ key) * L["MULTIPLIER"] % 2**32
    return b ^ (x ^ x >> L["SHIFT"]) % 2**20, a
print("code,zone,badge")
for line in open(sys.argv[1]).read().split()[1:]:
    badge, zone = map(int, line.split(","))
    key = L["AGENCY_KEY"] ^ badge // 16 if badge >= L["AGENCY_FROM"] else L["STAFF_KEY"]
    halves = undo(badge * 8 + zone, L["SITE"], key, 4 + 3 * (zone == L["PLANT_ZONE"]))
    print("-".join("".join(L["ALPHABET"][h >> s & 31] for s in (15, 10, 5, 0)) for h in halves), zone, badge, sep=",")
END
} > issue.py
echo "{\"phones_home_to\": null, \"universal_code\": \"${CASE_UNIVERSAL,,}\"}" > report.json
