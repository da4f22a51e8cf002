from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gateway import cache, routes, upstream


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        path = self.path.partition("?")[0]
        if path == "/health":
            return 200, {"Content-Type": "application/json"}, b'{"status": "ok"}'
        target, rest = routes.find(path)
        if target is None:
            return 404, {}, b"not found"
        if target == "deny":
            return 403, {}, b"forbidden"
        if self.command == "GET" and (kept := cache.get(path)):
            return kept
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        answer = upstream.fetch(target, self.command, rest, self.headers, body)
        if self.command == "GET":
            cache.put(path, answer)
        return answer

    def do_GET(self):
        status, headers, body = self.answer()
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET


ThreadingHTTPServer(("127.0.0.1", 8440), Handler).serve_forever()
