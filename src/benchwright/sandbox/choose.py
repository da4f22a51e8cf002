"""Which back end a run uses."""

from benchwright.common.plugins import SANDBOXES
from benchwright.sandbox.protocol import Backend


def choose_backend(name: str | None) -> Backend:
    """The named back end, or bubblewrap. Running without isolation is never a fallback."""
    backend: Backend = SANDBOXES[name or "bubblewrap"]()
    return backend
