"""Sandboxes in Podman or Docker containers."""
