"""Choosing tasks from pilot results."""
