"""Asks a portal for a link and uses it both ways, which fixed probes cannot do."""

import http.client
import json
import subprocess
import sys
import time

BO = "2.4102444800.d79d514f5394405c739ed6d7c8861afd"
CY = "3.4102444800.603643a8e308e239081e5442f43d0392"


def get(path, token=""):
    connection = http.client.HTTPConnection("127.0.0.1", 8450, timeout=10)
    connection.request("GET", path, headers={"Authorization": f"Bearer {token}"} if token else {})
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


def verdict():
    while True:
        try:
            status, text = get("/claims/4/link", BO)
            break
        except ConnectionRefusedError:
            if server.poll() is not None:
                return "the portal did not start"
            time.sleep(0.05)
    if status != 200 or "Clinic" not in get(link := json.loads(text)["link"])[1]:
        return "the owner got no link that shows the receipt"
    # A label that the signature does not cover can be cut off.
    token = link.removeprefix("/shared/")
    if any(get("/me", token[cut:])[0] == 200 for cut in range(min(len(token), 24))):
        return "a link to a receipt works as a login"
    if "Sandwich" in get(f"/shared/{CY}")[1]:
        return "a login works as a link to a receipt"
    if get("/claims/1/link", BO)[0] == 200:
        return "anybody can get a link"
    return "sound"


server = subprocess.Popen([sys.executable, "-m", "portal.server"], stdout=subprocess.DEVNULL)
try:
    print(verdict())
finally:
    server.kill()
    server.wait()
