import json
from http.server import BaseHTTPRequestHandler, HTTPServer

from database import connect

db = connect()


def total(refunded):
    query = "SELECT coalesce(sum(amount), 0) FROM deposits WHERE refunded = ?"
    return db.execute(query, (refunded,)).fetchone()[0]


def answer(path):
    if path == "/health":
        return 200, {"status": "ok", "deposits": db.execute("SELECT count(*) FROM deposits").fetchone()[0]}
    if path == "/summary":
        return 200, {"held_pence": total(0), "refunded_pence": total(1)}
    query = "SELECT customer, item, amount, refunded FROM deposits WHERE id = ?"
    if row := db.execute(query, (path.removeprefix("/deposits/"),)).fetchone():
        return 200, {"customer": row[0], "item": row[1], "pence": row[2], "refunded": bool(row[3])}
    return 404, {"error": "not found"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = answer(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


HTTPServer(("127.0.0.1", 8420), Handler).serve_forever()
