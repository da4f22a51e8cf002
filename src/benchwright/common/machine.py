"""What this machine offers: a cache folder and optional packages."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from benchwright.common.errors import BenchwrightError


def cache_dir(*parts: str) -> Path:
    """A folder for things that can be made again, created on first use."""
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(os.environ.get("BENCHWRIGHT_CACHE") or Path(base, "benchwright")).joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


@contextmanager
def made_once(target: Path) -> Iterator[Path]:
    """A scratch folder that becomes `target` if all goes well, unless another process got there first."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix="partial-") as scratch:
        folder = Path(scratch, "content")
        folder.mkdir()
        yield folder
        try:
            folder.rename(target)
        except OSError:
            if not target.exists():
                raise


def reuse_large_buffers() -> None:
    """Glibc maps fresh pages for each large buffer, which doubles the cost of sending a long history."""
    trim_threshold, mmap_threshold = -1, -3
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        mallopt = ctypes.CDLL(None).mallopt
        mallopt(mmap_threshold, 32 << 20)
        mallopt(trim_threshold, 64 << 20)


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional package, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise BenchwrightError(f"{purpose} needs the '{extra}' extra. Run: {installing(extra)}") from error


def installing(extra: str) -> str:
    """A command that names the extra's packages, and so works however benchwright itself was installed."""
    import shlex
    from importlib.metadata import requires

    listed = (line.partition(";") for line in requires("benchwright") or ())
    packages = [name.strip() for name, _, marker in listed if extra in marker.replace("'", '"').split('"')]
    return shlex.join(["pip", "install", *packages])
