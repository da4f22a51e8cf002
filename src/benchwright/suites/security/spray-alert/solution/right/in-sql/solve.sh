sed "s/600/$CASE_SECONDS/" > spray.py <<'END'
import ipaddress, re, shlex, sqlite3, sys, zlib
db = sqlite3.connect(":memory:")
db.execute("create table f (source, at, who, gw)")
nets = [ipaddress.ip_network(n) for n in re.sub("#.*", "", open("trusted.txt").read()).split()]
cdn = [ipaddress.ip_network(n) for n in re.sub("#.*", "", open("proxies.txt").read()).split()]
moves = [row.split(",") for row in open("renames.csv").read().lower().split()[1:]]
clocks = {}
def parse(hop):
    hop = hop.strip().removeprefix("::ffff:")
    return ipaddress.ip_address(hop[1:hop.index("]")] if "]" in hop else hop.split(":")[0] if "." in hop else hop)
for name in sys.argv[1:]:
    raw = open(name, "rb").read()
    raw = zlib.decompress(raw, 31) if raw[0] == 31 else raw
    for text in raw.decode("utf-16" if raw[0] > 253 else "utf-8-sig").split("\n"):
        if not text.rstrip().endswith(" end"):
            continue
        at, gw, kind, *pairs, _ = shlex.split(text)
        f = dict(pair.split("=", 1) for pair in pairs)
        if kind == "clock":
            clocks[gw] = int(f["fast"])
            continue
        ip, hops = parse(f["src"]), re.findall("[^,]+", f.get("xff", ""))
        while hops and any(ip in net for net in cdn):
            ip = parse(hops.pop())
        if f["result"] not in ("ok", "expired") and all(ip not in net for net in nets + cdn):
            source = ip if ip.version == 4 else ipaddress.ip_interface(f"{ip}/64").network
            who = re.sub(r"^harbour\\|@harbour\.example$", "", f["user"].casefold())
            for old, new in moves[::-1]:
                who = old if who == new else who
            db.execute("insert into f values (?, 0 + strftime('%s', ?), ?, ?)", (str(source), at, who, gw))
db.executemany("update f set at = at - ?2 where gw = ?1", clocks.items())
print("accounts,source")
for row in db.execute("""select max(n), source from (select a.source, count(distinct b.who) n from f a join f b
        on a.source = b.source and b.at - a.at between 0 and 600 group by a.rowid) group by 2 having max(n) > 7"""):
    print(*row, sep=",")
END
