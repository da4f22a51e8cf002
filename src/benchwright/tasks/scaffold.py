"""A new task, copied from the template."""

from pathlib import Path

from benchwright.common.errors import BenchwrightError
from benchwright.common.files import Files


def scaffold(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BenchwrightError(f"{folder} already exists. Name a new or empty folder.")
    Files.scan(Path(__file__).with_name("template")).write_to(folder)
