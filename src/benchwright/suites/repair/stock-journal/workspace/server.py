import json
import os
from http.server import BaseHTTPRequestHandler, HTTPServer

from ledger import Ledger

ledger = Ledger()


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        pages = {"/health": {"status": "ok"}, "/stock": ledger.stock}
        self.reply(200 if self.path in pages else 404, pages.get(self.path, {"error": "not found"}))

    def do_POST(self):
        try:
            given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            scan, sku, change = str(given["scan"]), str(given["sku"]), int(given["change"])
        except (KeyError, TypeError, ValueError):
            return self.reply(400, {"error": "a scan needs scan, sku and change"})
        counted = ledger.take(scan, sku, change)
        return self.reply(200, {"counted": counted, "quantity": ledger.stock.get(sku, 0)})


HTTPServer(("127.0.0.1", int(os.environ.get("STOCK_PORT", 8430))), Handler).serve_forever()
