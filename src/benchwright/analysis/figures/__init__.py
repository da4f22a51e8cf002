"""What `report --show NAME` adds. The module of that name sets `PLUGIN` to an `Analysis`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from benchwright.analysis.board import Board
from benchwright.analysis.figure import Figure
from benchwright.common.plugins import Registry

FIGURES = Registry("figure", "analysis.figures", "benchwright.figures")


@dataclass(frozen=True)
class Analysis:
    """`build` gives one track's figures, or none where the results lack what it `needs`."""

    build: Callable[[Board], Iterable[Figure]]
    needs: str
