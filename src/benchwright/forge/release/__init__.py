"""Freezing a suite as a versioned snapshot, and moving on to the next."""
