import json
from http.server import BaseHTTPRequestHandler, HTTPServer

from receiver import money, orders, signature


class Handler(BaseHTTPRequestHandler):
    def reply(self, code, **body):
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        if self.path == "/health":
            self.reply(200, status="ok")
        elif order := orders.find(self.path.removeprefix("/orders/")):
            amounts = {name: money.show(order[name], order["currency"]) for name in ("paid", "total")}
            self.reply(200, status=order["status"], currency=order["currency"], **amounts)
        else:
            self.reply(404)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path == "/orders":
            orders.add(json.loads(body))
            self.reply(201)
        elif self.path != "/webhook":
            self.reply(404)
        elif not signature.is_genuine(self.headers, body):
            self.reply(401)
        else:
            self.reply(orders.handle(json.loads(body), self.headers["Tern-Delivery"]))


HTTPServer(("127.0.0.1", 8450), Handler).serve_forever()
