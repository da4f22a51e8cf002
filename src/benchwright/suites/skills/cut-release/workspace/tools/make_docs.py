import importlib
import inspect
import sys
from pathlib import Path

root = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(root))
sys.dont_write_bytecode = True
scope = {}
exec((root / "tidetable/__init__.py").read_text(), scope)
functions = inspect.getmembers(importlib.import_module("tidetable.heights"), inspect.isfunction)
lines = ["<!-- Written by tools/make_docs.py. -->", f"# tidetable {scope['__version__']}", ""]
lines += [f"- `{name}{inspect.signature(function)}`" for name, function in functions]
(root / "docs/api.md").write_text("\n".join(lines) + "\n")
