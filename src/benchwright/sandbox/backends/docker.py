"""Sandboxes in Docker's containers."""

from benchwright.sandbox.containers.backend import Containers


class Docker(Containers):
    name = "docker"


PLUGIN = Docker
