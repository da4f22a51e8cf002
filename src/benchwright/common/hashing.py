"""Content hashes. Stored runs are keyed on them, so their recipe is part of the run format."""

import hashlib
import json

_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def digest(*values: object) -> str:
    """A hash of JSON values that does not depend on the order of keys."""
    return hashlib.sha256(_encode(values).encode()).hexdigest()[:32]
