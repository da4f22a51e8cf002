"""Writes office files that are the same bytes on every run.

A generator sees only its own task, so each seeded task has a copy of this file from _sources/.
"""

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
            part = _timeless(part) if name.endswith(".xlsx") else part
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
    """A block is a heading ("# "), a table (rows), or a paragraph.

    In text, [-this-] is a tracked deletion, [+this+] an insertion, and ^ ends a run.
    """
    import docx

    made = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = made.add_table(len(block), len(block[0]), style="Table Grid")
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    runs(cell.paragraphs[0], text)
        else:
            runs(
                made.add_paragraph(style="Heading 1" if block[:2] == "# " else None), block.removeprefix("# ")
            )
    for number, change in enumerate(made.element.xpath("//w:ins | //w:del"), 100):
        change.set(docx.oxml.ns.qn("w:id"), str(number))
    return made


def runs(paragraph, text):
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    for piece in filter(None, re.split(r"(\[[-+].*?[-+]\])|\^", text)):
        tag = {"[-": "w:del", "[+": "w:ins"}.get(piece[:2])
        run = paragraph.add_run(piece[2:-2] if tag else piece)._r
        if tag:
            run.addprevious(change := OxmlElement(tag, {qn("w:author"): "Reviewer"}))
            change.append(run)
            if tag == "w:del":
                run[0].tag = qn("w:delText")


def pdf(*pages):
    """Each page is a text, whose first line is its heading."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        title, *lines = re.sub(r"[()\\]", r"\\\g<0>", page).split("\n")
        body = "".join(f" T* ({line}) Tj" for line in lines)
        stream = f"BT /F 14 Tf 18 TL 56 780 Td ({title}) Tj /F 10 Tf{body} ET"
        place = "/Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page {place} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    out, table = "%PDF-1.4\n%âãÏÓ\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(out)}\n%%EOF\n"
    return (out + table + trailer).encode("cp1252")
