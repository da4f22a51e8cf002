"""Asking models to judge, and making their answers checkable."""
