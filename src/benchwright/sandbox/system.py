"""The part of this machine that a sandbox sees: system folders, a minimal /etc, and a Python."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from glob import glob
from pathlib import Path

from benchwright.common.errors import BenchwrightError
from benchwright.common.hashing import digest
from benchwright.common.machine import cache_dir

USER, HOME = 1000, "/home/agent"
ENVIRONMENT = "/opt/environment"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"
PATH = f"/etc/benchwright/bin:{SYSTEM_PATH}"
SCRATCH_FOLDERS = ("/tmp", "/dev/shm", HOME)
# Reproducible runs, and workspaces without stray byte code.
VARIABLES = {"LANG": "C.UTF-8", "TZ": "UTC", "TERM": "dumb", "PAGER": "cat", "PYTHONDONTWRITEBYTECODE": "1"}

_TOP = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32")
_FROM_ETC = (
    "alternatives ld.so.cache ld.so.conf ld.so.conf.d os-release debian_version protocols services "
    "mime.types magic fonts chromium chromium.d libreoffice java* .java maven/m2.conf maven/logging "
    "perl python3* ImageMagick* ghostscript papersize texmf R terminfo ssl/certs ssl/openssl.cnf "
    "ssl/cert.pem ca-certificates/extracted pki/tls/certs pki/ca-trust/extracted crypto-policies"
)
_OWN_ETC = {
    "passwd": f"root:x:0:0::/:/bin/false\nagent:x:1000:1000:Agent:{HOME}:/bin/bash\n"
    "nobody:x:65534:65534::/:/bin/false\n",
    "group": "root:x:0:\nagent:x:1000:\nnogroup:x:65534:\n",
    "hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
    "hostname": "sandbox\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
    "resolv.conf": "",
    "machine-id": "0123456789abcdef0123456789abcdef\n",
    "gitconfig": "[user]\nname = Agent\nemail = agent@sandbox.invalid\n[init]\ndefaultBranch = main\n",
}


@cache
def bash() -> str:
    if found := shutil.which("bash", path=SYSTEM_PATH):
        return found
    raise BenchwrightError("Sandboxes need bash in /usr/bin or /bin. Install it with the package manager.")


@cache
def python() -> Path:
    """The system's Python if it is recent, else the one that benchwright's environment was made from."""
    system = Path(shutil.which("python3", path=SYSTEM_PATH) or "/").resolve()
    minor = system.name.removeprefix("python3.")
    if minor.isdigit() and int(minor) >= 11 and system.is_relative_to("/usr"):
        return system
    return Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}").resolve()


def system_folders() -> list[Path]:
    """Host folders that appear at their own paths."""
    tops = [Path("/", name) for name in _TOP]
    folders = [folder for folder in tops if folder.is_dir() and not folder.is_symlink()]
    if any(python().is_relative_to(folder) for folder in folders):
        return folders
    # Not the whole prefix, which may be ~/.local or a conda root with other environments in it.
    return [
        *folders,
        *(part for name in ("bin", "lib", "include") if (part := python().parents[1] / name).is_dir()),
    ]


def system_arguments(etc: Path) -> list[str]:
    """For bubblewrap: the read-only system."""
    arguments = ["--ro-bind", str(etc), "/etc"]
    for name in _TOP:
        if os.path.islink(f"/{name}"):
            arguments += ["--symlink", os.readlink(f"/{name}"), f"/{name}"]
        elif os.path.isdir(f"/{name}"):
            arguments += ["--ro-bind", f"/{name}", f"/{name}"]
    return arguments


def own_paths() -> list[Path]:
    """Where benchwright's code, bundled suites and cache may lie."""
    package = Path(__file__).resolve().parents[1]
    found = [package, cache_dir()]
    if (package.parents[1] / "pyproject.toml").exists():
        found.append(package.parents[1])
    if sys.prefix != sys.base_prefix:
        found.append(Path(sys.prefix))
    for prefix in {"/usr", "/usr/local", str(python().parents[1])}:
        found += map(Path, glob(f"{prefix}/lib*/python3*/*-packages/benchwright"))
    if not python().is_relative_to("/usr"):
        found += python().parents[1].glob("lib/python3*/site-packages")
    return [path.resolve() for path in found]


def masks(hidden: Iterable[Path], mounts: Mapping[str, Path]) -> list[str]:
    """For bubblewrap: covers for those of these resolved paths that lie inside a mounted folder."""
    arguments: list[str] = []
    for inside, folder in mounts.items():
        prefix, covered = f"{folder}/", "\0"
        for path in sorted({f"{path}/" for path in hidden}):
            if path.startswith(prefix) and path != prefix and not path.startswith(covered):
                covered, target = path, f"{inside}/{path.removeprefix(prefix)}".rstrip("/")
                if os.path.isdir(path):
                    arguments += ["--tmpfs", target, "--remount-ro", target]
                elif os.path.exists(path[:-1]):
                    arguments += ["--ro-bind", os.devnull, target]
    return arguments


def _etc_sources() -> Iterator[Path]:
    for pattern in _FROM_ETC.split():
        yield from sorted(path for path in Path("/etc").glob(pattern) if path.exists())


def etc_folder() -> Path:
    """Where the minimal /etc is cached. One folder makes one mount, and mounts are most of a start's cost."""
    stamps = [(str(path), path.stat().st_mtime_ns) for path in _etc_sources()]
    return cache_dir("etc") / digest(stamps, _OWN_ETC, str(python()))


def fill_etc(folder: Path) -> None:
    for source in _etc_sources():
        target = folder / source.relative_to("/etc")
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, symlinks=True, ignore=_private, dirs_exist_ok=True)
        else:
            shutil.copy(source, target)
    for name, text in _OWN_ETC.items():
        (folder / name).write_text(text)
    (folder / "mtab").symlink_to("/proc/self/mounts")
    link_python(folder / "benchwright" / "bin")


def link_python(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("python", "python3"):
        (folder / name).symlink_to(python())


def _private(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if not os.lstat(f"{folder}/{name}").st_mode & 0o004]
