"""The task's own reference solution."""

from benchwright.agents.scripted import Scripted

PLUGIN = Scripted("oracle")
