"""Agents that `--agent` names, one to a module."""
