"""Prints what the shop in the given folder charges and says. Each answer stands or falls alone."""

import importlib
import json
import sys
from decimal import Decimal

sys.path.insert(0, sys.argv[1])
answers = []
for name, arguments, keywords in json.load(sys.stdin):
    module, function = name.split(".")
    if module == "refunds":
        arguments[0] = Decimal(arguments[0])
    try:
        answers.append(getattr(importlib.import_module(f"shop.{module}"), function)(*arguments, **keywords))
    except Exception as error:
        answers.append(repr(error))
print(
    json.dumps(answers, default=lambda pounds: f"{pounds:.2f}" if pounds == round(pounds, 2) else str(pounds))
)
