"""Checks. Each module is a key of a criterion."""
