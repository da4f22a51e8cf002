import os
import shutil

import pytest

from benchwright.sandbox.install import fetched_bubblewrap

# Started first, so that no long test is left running alone at the end.
_SLOW = ("test_real_harnesses", "test_audit_bundled", "test_running", "test_conformance", "test_soak")


def pytest_configure():
    """A fetched bubblewrap lies in the cache, and some tests have caches of their own."""
    if not shutil.which("bwrap") and (fetched := fetched_bubblewrap()):
        os.environ["PATH"] += f"{os.pathsep}{fetched.parent}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so its fixtures. Each bundled suite's audit stands alone."""
    for item in items:
        if item.path.stem != "test_audit_bundled":
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))
    items.sort(key=lambda item: item.path.stem not in _SLOW)
