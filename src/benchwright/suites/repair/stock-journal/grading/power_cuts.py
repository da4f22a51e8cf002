"""From an empty folder: take a scan, lose power in mid-write, take two more, and lose power again."""

import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

DATA, PORT = Path(os.environ["STOCK_DATA"]), 8439


def connect(service):
    while service.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", PORT))
        except OSError:
            time.sleep(0.03)
    raise SystemExit("the service did not start")


def shift(**changes):
    variables = os.environ | {"STOCK_PORT": str(PORT)}
    service = subprocess.Popen(["bash", "run.sh"], env=variables, start_new_session=True)
    for scan, change in changes.items():
        body = json.dumps({"scan": scan, "sku": "BOLT-1", "change": change})
        with connect(service) as connection:
            connection.sendall(f"POST /scans HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            connection.makefile("rb").read()
    os.killpg(service.pid, signal.SIGKILL)
    service.wait()


DATA.mkdir()
shift(first=50)
with max(DATA.glob("journal/*.jnl")).open("a") as segment:
    segment.write('5d1c09aa {"seq": 2, "scan": "lost", "sku": "BO')
shift(second=-7, third=4)
