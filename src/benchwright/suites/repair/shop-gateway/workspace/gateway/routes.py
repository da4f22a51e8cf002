from pathlib import Path

LINES = (Path(__file__).parent.parent / "routes.conf").read_text().splitlines()
ROUTES = [line.split() for line in LINES if line.strip() and not line.startswith("#")]


def find(path):
    """Where a path goes, and what is left of it."""
    for prefix, target in sorted(ROUTES, key=lambda route: -len(route[0])):
        if path.startswith(prefix):
            return target, path[len(prefix) :] or "/"
    return None, path
