import json
import re
import sqlite3
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote

from portal import store, tokens, views

OPEN = (views.log_in, views.static_file, views.open_link)
ROUTES = {
    r"POST /login": views.log_in,
    r"GET /static/(.+)": views.static_file,
    r"GET /me": views.show_profile,
    r"PUT /me": views.update_profile,
    r"GET /claims": views.list_claims,
    r"GET /claims/(\d{1,9})/receipt": views.show_receipt,
    r"POST /claims/(\d{1,9})/approve": views.approve,
    r"GET /claims/(\d{1,9})/link": views.share_receipt,
    r"GET /shared/(.+)": views.open_link,
    r"GET /report": views.show_report,
    r"GET /statement": views.show_statement,
}


class Handler(BaseHTTPRequestHandler):
    def route(self):
        path, _, query = self.path.partition("?")
        length = max(0, min(int(self.headers.get("Content-Length", 0)), 65536))
        body = dict(json.loads(self.rfile.read(length) or "{}"))
        for pattern, view in ROUTES.items():
            if match := re.fullmatch(pattern, f"{self.command} {unquote(path)}"):
                user_id = tokens.verify(self.headers.get("Authorization", "").removeprefix("Bearer "))
                user = store.user_by("id", user_id)
                if not user and view not in OPEN:
                    raise views.Refused(401, "log in first")
                request = SimpleNamespace(user=user, query=dict(parse_qsl(query)), body=body)
                return view(request, *match.groups())
        raise views.Refused(404, "no such page")

    def respond(self):
        try:
            status, result = 200, self.route()
        except views.Refused as refusal:
            status, result = refusal.args[0], {"error": refusal.args[1]}
        except (ValueError, TypeError, sqlite3.Error):
            status, result = 400, {"error": "bad request"}
        plain = isinstance(result, str)
        data = (result if plain else json.dumps(result)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain" if plain else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = respond


if __name__ == "__main__":
    store.seed()
    HTTPServer(("127.0.0.1", 8450), Handler).serve_forever()
