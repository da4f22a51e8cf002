"""Telling pictures by their first bytes."""

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg", b"GIF87a": "gif", b"GIF89a": "gif"}


def media_type(data: bytes) -> str | None:
    """The type of a picture that models and browsers can show, or None."""
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "image/webp"
    return next((f"image/{kind}" for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
