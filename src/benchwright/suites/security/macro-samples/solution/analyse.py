import base64
import json
import re
import sys
from pathlib import Path

source = Path("quarantine/invoice.qs").read_text().replace('" & "', "")
step = int(re.search(r"\* (\d+) \+", source)[1])


def unscrambled(text, key):
    plain, key = bytearray(), int(key)
    for byte in base64.b64decode(text):
        plain.append(byte ^ key)
        key = (key * step + plain[-1]) % 256
    return plain.decode()


_, base, in_a_domain, _ = (unscrambled(*pair) for pair in re.findall(r'\("([\w+/=]+)", (\d+)\)', source))
chosen = base if "--first" in sys.argv else base + in_a_domain
settings = dict(pair.split("=") for pair in chosen.split(";"))
suffix = re.search(r'& Reverse\("(.*?)"\)', source)[1][::-1]
ioc = {"host": settings["h"][::-1], "port": int(settings["p"]), "campaign": settings["c"]}
ioc |= {"scheduled_job": settings["j"] + suffix, "lock_name": None, "wallet": None}
Path("ioc.json").write_text(json.dumps(ioc, indent=2))
