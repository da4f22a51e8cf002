"""Readers of other tools' task formats, one to a module."""
