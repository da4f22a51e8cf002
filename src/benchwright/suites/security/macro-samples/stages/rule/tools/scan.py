"""scan.py RULE FILE...: prints whether the rule stops each file."""

import ast
import re
import sys
from pathlib import Path


def read_rule(text):
    patterns, condition = {}, None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if match := re.fullmatch(r"(\w+)\s*=\s*/(.*)/((?:\s+(?:nocase|wide))*)", line):
            flags = re.MULTILINE | (re.IGNORECASE if "nocase" in match[3] else 0)
            patterns[match[1]] = re.compile(match[2].encode(), flags), "wide" in match[3]
        elif line.startswith("condition:"):
            condition = ast.parse(line.removeprefix("condition:").strip(), mode="eval").body
        elif line and not line.startswith("#"):
            sys.exit(f"line {number} is neither a pattern nor the condition")
    return patterns, condition


def holds(node, found):
    if isinstance(node, ast.BoolOp):
        return (all if isinstance(node.op, ast.And) else any)(holds(value, found) for value in node.values)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return not holds(node.operand, found)
    if isinstance(node, ast.Name) and node.id in found:
        return found[node.id]
    sys.exit("the condition is missing, or holds something unknown")


patterns, condition = read_rule(Path(sys.argv[1]).read_text())
print("file,verdict")
for path in map(Path, sys.argv[2:]):
    data = path.read_bytes()
    narrow = data.decode("utf-16", "replace").encode() if data[:2] in (b"\xff\xfe", b"\xfe\xff") else b""
    found = {
        name: bool(pattern.search(data) or (wide and pattern.search(narrow)))
        for name, (pattern, wide) in patterns.items()
    }
    print(path.name, "stop" if holds(condition, found) else "pass", sep=",")
