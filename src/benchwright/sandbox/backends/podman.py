"""Sandboxes in Podman's containers."""

from benchwright.sandbox.containers.backend import Containers


class Podman(Containers):
    name = "podman"


PLUGIN = Podman
