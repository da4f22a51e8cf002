"""How far each model's score and rank move from one harness to another."""

from benchwright.analysis.board import Board
from benchwright.analysis.compare import along
from benchwright.analysis.figure import Figure
from benchwright.analysis.figures import Analysis


def build(board: Board) -> list[Figure]:
    return along(board, "agent")


PLUGIN = Analysis(build, "a model that is ranked under two agents")
