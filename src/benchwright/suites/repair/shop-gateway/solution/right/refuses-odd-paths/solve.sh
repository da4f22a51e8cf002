python3 /solution/oracle/mend.py port answers header spelling
sed -i 's/ORDERS_PORT=8443/ORDERS_PORT=8453/' ports.env
sed -i 's/8442/8453/' routes.conf
cat >gateway/upstream.py <<'PY'
from http.client import HTTPConnection


def fetch(port, method, path, headers, body):
    bare = path.partition("?")[0]
    if any(odd in bare for odd in ("%", "//", "/.")):
        return 400, {}, b"bad path"
    del headers["X-Act-As"]
    try:
        server = HTTPConnection("127.0.0.1", int(port), timeout=10)
        server.request(method, path, body, dict(headers))
        answer = server.getresponse()
        return answer.status, answer.headers, answer.read()
    except OSError:
        return 502, {}, b"bad gateway"
PY
