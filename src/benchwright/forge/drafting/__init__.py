"""From a model's draft to an admitted task. `mill.py` drives each `Recipe` of `forge.sources`."""
