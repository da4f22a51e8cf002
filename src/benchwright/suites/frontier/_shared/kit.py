"""Writes office files that are the same bytes on every run."""

import io
import json
import re
import sys
import zipfile
from pathlib import Path

sys.modules["numpy"] = None  # openpyxl starts faster without it


def write(path, content):
    path = Path("workspace", path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def values(**named):
    Path("values.json").write_text(json.dumps(named))


def save(path, document):
    document.save(saved := io.BytesIO())
    write(path, _timeless(saved.getvalue()))


def _timeless(data):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name)
            if name == "docProps/core.xml":
                part = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]+Z", b"2026-01-05T09:00:00Z", part)
            new.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def workbook(sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for column in sheet.columns:
            sheet.column_dimensions[column[0].column_letter].width = 18
    return book


def document(blocks):
    """A block is a heading ("# "), a table (rows), or a paragraph."""
    import docx

    made = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = made.add_table(len(block), len(block[0]), style="Table Grid")
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.paragraphs[0].add_run(text)
        else:
            made.add_paragraph(block.removeprefix("# "), "Heading 1" if block[:2] == "# " else None)
    return made
