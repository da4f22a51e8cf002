sed "s/600/$CASE_SECONDS/" > spray.py <<'END'
import collections, datetime, re, sys
seen = collections.defaultdict(list)
for name in sys.argv[1:]:
    for line in open(name):
        source, user = re.search(r"src=(\S+)", line), re.search(r'user="(.*?)"', line)
        if "result=fail" in line and source and user and source[1] not in open("trusted.txt").read().split():
            seen[source[1]].append((datetime.datetime.fromisoformat(line.split()[0]).timestamp(), user[1]))
print("source,accounts")
for source, tries in seen.items():
    if (most := max(len({u for t, u in tries if 0 <= t - start < 600}) for start, _ in tries)) >= 8:
        print(source, most, sep=",")
END
