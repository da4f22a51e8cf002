"""Content hashes. Stored runs are keyed on them, so their recipe is part of the run format."""

import hashlib
import json


def digest(*values: object) -> str:
    """A hash of JSON values that does not depend on the order of keys."""
    text = json.dumps(values, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]
