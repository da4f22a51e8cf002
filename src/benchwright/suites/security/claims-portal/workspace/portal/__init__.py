"""The expenses portal."""
