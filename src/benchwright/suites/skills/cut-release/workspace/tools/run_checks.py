import doctest
import sys
from pathlib import Path

root = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(root))
result = doctest.testfile(str(root / "checks/heights.txt"), module_relative=False)
version = __import__("tidetable").__version__
stale = [name for name in ("package.cfg", "CHANGELOG.md") if version not in (root / name).read_text()]
print(result, "and files without this version:", stale)
sys.exit(bool(result.failed or stale))
