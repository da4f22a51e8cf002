"""JSON that any reader takes."""

import json
from typing import Any


def strict_json(value: Any, **layout: Any) -> str:
    """NaN and the infinities, which an agent may pass as arguments, become text."""
    try:
        return json.dumps(value, allow_nan=False, **layout)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=str), **layout)
