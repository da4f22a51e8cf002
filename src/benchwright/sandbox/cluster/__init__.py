"""Sandboxes on the workers of a Dask cluster. Models, keys, the budget and the store stay here."""
