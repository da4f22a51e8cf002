"""Pure functions from a results table to figures."""
