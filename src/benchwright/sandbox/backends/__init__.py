"""Sandbox back ends, one to a module."""
