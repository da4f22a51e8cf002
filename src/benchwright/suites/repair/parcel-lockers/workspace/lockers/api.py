import json
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from lockers import parcels, settings


def serve(config, waiting):
    def answer(url):
        if url.path == "/health":
            return 200, {"status": "ok", "parcels": len(waiting)}
        if settings.in_maintenance(config):
            return 503, {"error": "closed for maintenance"}
        try:
            parcel = waiting[parcels.key(unquote(url.path.removeprefix("/pickup/")))]
            day = date.fromisoformat(parse_qs(url.query)["on"][0])
        except (KeyError, ValueError):
            return 404, {"error": "no such parcel"}
        return 200, {"door": parcel["door"], "fee_pence": parcels.fee(parcel, day, config["tariff"])}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answer(urlsplit(self.path))
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    HTTPServer(("127.0.0.1", config["service"].getint("port")), Handler).serve_forever()
