"""Apply each fix but those named as arguments."""

import sys
from pathlib import Path

LIBRARY, CHECK = "scripts/releases.sh", 'bash scripts/check_links.sh "$build" | tee -a deploy-history.txt\n'
FIXES = {
    "link": [(LIBRARY, "ln -sf ", "ln -sfn ")],
    "hidden": [(LIBRARY, '"$1"/*', '"$1"/.')],
    "prune": [
        (
            LIBRARY,
            'ls "$RELEASES" | head -n -$KEEP',
            'ls "$RELEASES" | grep -vxFf <(tail -$KEEP site/deployed; cat site/previous)',
        ),
        ("deploy.sh", "prune\n", 'echo "$version" >>site/deployed\nprune\n'),
    ],
    "refuse": [("deploy.sh", "set -e\n", "set -eo pipefail\n")],
    "check-first": [("deploy.sh", CHECK, ""), ("deploy.sh", "copy_build", CHECK + "copy_build")],
    "spaces": [
        ("scripts/check_links.sh", "status=0\n", "status=0\nIFS=$'\\n'\n"),
    ],
    "previous": [
        (LIBRARY, "switch_to() {\n", "switch_to() {\n    cp site/current/VERSION site/previous\n"),
        ("rollback.sh", 'ls "$RELEASES" | tail -2 | head -1', "cat site/previous"),
    ],
}

for name, edits in FIXES.items():
    for path, old, new in () if name in sys.argv[1:] else edits:
        text = Path(path).read_text()
        assert old in text, (path, old)
        Path(path).write_text(text.replace(old, new))
