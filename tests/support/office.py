"""Office files for tests, and grading a workspace that holds them."""

import io
import shutil
import zipfile
from pathlib import Path

import openpyxl

import benchwright
from support.commands import write_task
from support.needs import need


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    return book


def repacked(data, **edits):
    """The archive with each part whose name ends in a key (dots as underscores) passed through a function."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            edit = edits.get(Path(name).name.replace(".", "_"), bytes)
            new.writestr(name, edit(old.read(name)), zipfile.ZIP_DEFLATED)
    return out.getvalue()


def need_libreoffice():
    need(shutil.which("soffice"), "LibreOffice Calc")


def graded(tmp_path, checks, made, given=None, script=""):
    """The verdicts on an agent that leaves the files `made`, and then runs a script."""
    files = {f"solution/made/{name}": data for name, data in made.items()}
    files |= {f"workspace/{name}": data for name, data in (given or {}).items()}
    files["solution/solve.sh"] = f"cp -R --no-preserve=mode /solution/made/. .\n{script}"
    folder = write_task(
        tmp_path / "t", files, criteria=[{"id": name, **check} for name, check in checks.items()]
    )
    [row] = benchwright.run(folder, out=tmp_path / "run", agents="oracle")
    return benchwright.episode(tmp_path / "run", row["episode"])[1]


def expect(found, **otherwise):
    """Names that start with `no` are unmet, and the rest met."""
    expected = {name: float(not name.startswith("no")) for name in found} | otherwise
    wrong = {name: (v.value, v.reason) for name, v in found.items() if v.value != expected[name]}
    assert not wrong, wrong
