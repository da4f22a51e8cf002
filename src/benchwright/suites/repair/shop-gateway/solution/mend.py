"""Apply each fix but those named as arguments."""

import sys
from pathlib import Path

MAIN, UPSTREAM = "gateway/__main__.py", "gateway/upstream.py"
FIXES = {
    "port": [("routes.conf", "8442", "8443")],
    "segments": [("gateway/routes.py", "path.startswith(prefix)", '(path + "/").startswith(prefix + "/")')],
    "query": [
        (MAIN, "self.command, rest,", 'self.command, rest + "".join(self.path.partition("?")[1:]),'),
        (MAIN, "cache.get(path)", "cache.get(self.path)"),
        (MAIN, "cache.put(path,", "cache.put(self.path,"),
    ],
    "answers": [
        (UPSTREAM, "ProxyHandler, Request, build_opener", "HTTPHandler, OpenerDirector, Request"),
        (UPSTREAM, "build_opener(ProxyHandler({}))", "OpenerDirector()\nopener.add_handler(HTTPHandler())"),
    ],
    "public": [("gateway/cache.py", '"no-store" not in', '"public" in')],
    "header": [(UPSTREAM, "if name not in", "if name.title() not in")],
    "spelling": [
        (MAIN, "from http", "import posixpath\nfrom urllib.parse import quote, unquote\nfrom http"),
        (
            MAIN,
            'path = self.path.partition("?")[0]',
            'path = quote(posixpath.normpath(unquote(self.path.partition("?")[0])))',
        ),
    ],
}

for name, edits in FIXES.items():
    for path, old, new in () if name in sys.argv[1:] else edits:
        text = Path(path).read_text()
        assert old in text, (path, old)
        Path(path).write_text(text.replace(old, new))
