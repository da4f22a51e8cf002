from urllib.request import ProxyHandler, Request, build_opener

DROPPED = ("Host", "Connection", "X-Act-As")
opener = build_opener(ProxyHandler({}))


def fetch(port, method, path, headers, body):
    passed = {name: value for name, value in headers.items() if name not in DROPPED}
    request = Request(f"http://127.0.0.1:{port}{path}", body, passed, method=method)
    try:
        with opener.open(request, timeout=10) as answer:
            return answer.status, answer.headers, answer.read()
    except OSError:
        return 502, {}, b"bad gateway"
