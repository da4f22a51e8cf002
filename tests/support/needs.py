"""What a test needs from outside the checkout."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


def need(present, what):
    """Skip without a dependency on a developer's machine; in CI, which installs them all, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def shared_data(name):
    """Public data kept beside the checkout, which is not ours to commit."""
    path = REPOSITORY.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the public data set {name} is not beside this checkout")
    return path


def outside_checkout(variable):
    """A public repository that a developer has cloned and named in an environment variable."""
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to a clone of that repository")
    return Path(os.environ[variable])
