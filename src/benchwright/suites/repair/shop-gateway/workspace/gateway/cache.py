import time

SECONDS = 60
_kept = {}


def get(key):
    until, answer = _kept.get(key, (0, None))
    return answer if until > time.monotonic() else None


def put(key, answer):
    status, headers, _ = answer
    if status == 200 and "no-store" not in headers.get("Cache-Control", ""):
        _kept[key] = (time.monotonic() + SECONDS, answer)
