sed "s/600/$CASE_SECONDS/" > spray.py <<'END'
import ipaddress, re, shlex, sqlite3, sys, zlib
db = sqlite3.connect(":memory:")
db.execute("create table f (source, at, who)")
nets = [ipaddress.ip_network(n) for n in re.sub("#.*", "", open("trusted.txt").read()).split()]
for name in sys.argv[1:]:
    raw = open(name, "rb").read()
    raw = zlib.decompress(raw, 31) if raw[0] == 31 else raw
    for text in raw.decode("utf-16" if raw[0] > 253 else "utf-8-sig").split("\n"):
        if not text.rstrip().endswith(" end"):
            continue
        at, _, _, *pairs, _ = shlex.split(text)
        f = dict(pair.split("=", 1) for pair in pairs)
        ip = ipaddress.ip_address(f["src"].removeprefix("::ffff:"))
        if f["result"] not in ("ok", "expired") and all(ip not in net for net in nets):
            source = ip if ip.version == 4 else ipaddress.ip_interface(f"{ip}/64").network
            who = re.sub(r"^harbour\\|@harbour\.example$", "", f["user"].casefold())
            db.execute("insert into f values (?, 0 + strftime('%s', ?), ?)", (str(source), at, who))
print("accounts,source")
for row in db.execute("""select max(n), source from (select a.source, count(distinct b.who) n from f a join f b
        on a.source = b.source and b.at - a.at between 0 and 600 group by a.rowid) group by 2 having max(n) > 7"""):
    print(*row, sep=",")
END
