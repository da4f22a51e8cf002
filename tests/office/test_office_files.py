"""Corrupt and hostile files, and what a judge is shown."""

import io
import re
import struct
import zipfile

import docx
import pypdf
import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from support.office import graded, repacked, saved, workbook

from benchwright.common.files import Entry
from benchwright.features.office.model import Unreadable
from benchwright.features.office.reading import content_of
from benchwright.grading.judging.exhibits import file_exhibit
from benchwright.tasks.loading import BUNDLED
from benchwright.values.numbers import number_of

BOOK = saved(workbook(Data=[["Net", 5], ["Tax", "=B1/5"]]))
END = b"</sheetData>"


def in_sheet(old, new):
    return repacked(BOOK, sheet1_xml=lambda part: part.replace(old, new))


def pdf(pages, password=None):
    writer = pypdf.PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(10, 10)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(data := io.BytesIO())
    return data.getvalue()


def archive(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as made:
        for name, part in parts.items():
            made.writestr(name, part)
    return data.getvalue()


def understated():
    """A part that claims 10 bytes and holds millions."""
    data = bytearray(archive({"xl/workbook.xml": b" " * (8 << 20)}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 10)
    return bytes(data)


MERGE = b'<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
BAD = {
    "is empty": ("xlsx", lambda: b""),
    "is not a workbook: it is plain text that starts 'a,b'": ("xlsx", lambda: b"a,b\n"),
    "protected by a password, or in a format from before 2007": ("docx", lambda: b"\xd0\xcf\x11\xe0\0"),
    "zip archive is cut short": ("xlsx", lambda: BOOK[:900]),
    "is not a slide deck: it is a workbook": ("pptx", lambda: BOOK),
    "xl/worksheets/sheet1.xml is not well-formed XML (mismatched tag: line 1": (
        "xlsx",
        lambda: in_sheet(END, b""),
    ),
    "[Content_Types].xml": ("docx", lambda: archive({"word/document.xml": "<a/>"})),
    "xl/workbook.xml is damaged": ("xlsx", understated),
    "declares XML entities": (
        "xlsx",
        lambda: in_sheet(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    ),
    "bytes when expanded, and the limit is": ("xlsx", lambda: archive({"xl/a": bytes(65 << 20)})),
    "has 5,001 parts": ("xlsx", lambda: archive({f"xl/{n}": "" for n in range(5001)})),
    "cells, and the limit is 250,000": ("xlsx", lambda: in_sheet(END, END + MERGE)),
    "has 501 pages": ("pdf", lambda: pdf(501)),
    "is protected by a password": ("pdf", lambda: pdf(1, "word")),
    "cut short, with no end-of-file mark": ("pdf", lambda: pdf(1)[:200]),
    "is not valid JSON": ("json", lambda: b"[" * 100_000),
    "has 300,000 cells": ("csv", lambda: b"," * 300_000),
    "is binary, where text is expected": ("text", lambda: BOOK),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_cause_is_named(cause):
    kind, make = BAD[cause]
    with pytest.raises(Unreadable, match=re.escape(cause)):
        content_of(Entry.of(make()), kind)


def test_a_corrupt_file_is_unmet_and_not_unscored(tmp_path):
    [verdict] = graded(tmp_path, {"c": {"document": {"path": "a.docx"}}}, {"a.docx": BOOK[:900]}).values()
    assert (verdict.value, verdict.reason[:17]) == (0, "a.docx is corrupt")


def test_a_cell_in_the_far_corner_costs_one_cell():
    book = workbook(Data=[[1]])
    book["Data"]["XFD1048576"] = 2
    assert [cell[:2] for cell in content_of(Entry.of(saved(book)), "xlsx").grids[0].cells()] == [
        (1, 1),
        (1048576, 16384),
    ]


def test_a_judge_sees_the_same_text_whoever_saved_the_file_and_when():
    texts = set()
    for author in ("Model A", "Model B"):
        document = docx.Document()
        document.core_properties.author = author
        document.add_heading("Terms", 2)
        document.add_comment(document.add_paragraph("Pay soon.").runs[0], "Too soft?", author=author)
        texts.add(file_exhibit("file a.docx", Entry.of(saved(document))).text)
    assert texts == {"## Terms\nPay soon.\n[comment] Too soft?"}
    assert (
        file_exhibit("file a.xlsx", Entry.of(BOOK)).text
        == "[sheet] Data\nA1: Net | B1: 5\nA2: Tax | B2: =B1/5"
    )
    report = (BUNDLED / "office/council-pack/workspace/papers/play-area.pdf").read_bytes()
    assert file_exhibit("file a.pdf", Entry.of(report)).text.endswith(
        "[page 2]\nActions\nThe swings passed inspection.\n[comment] Don't mention the Dawson claim."
    )


def test_a_judge_is_told_of_a_corrupt_file_and_sees_other_files_as_they_are():
    assert "cut short" in file_exhibit("file a.xlsx", Entry.of(BOOK[:900])).text
    assert file_exhibit("file a.md", Entry.of("**a** | b")).text == "**a** | b"
    assert "is not shown" in file_exhibit("file a.zip", Entry.of(BOOK)).note


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ('Item,Note\nNuts,"a; b; c; d"\n', "a; b; c; d"),
        ("Item,Note\nNuts,a; b; c; d\n", "a; b; c; d"),
        ("Item\tNote\nNuts\ta, b, c, d\n", "a, b, c, d"),
        ("Item;Cost, net\nNuts;1,5\n", "1,5"),
        ('Item, Note\nNuts, "a, b"\n', "a, b"),
    ],
)
def test_punctuation_in_a_cell_is_not_taken_for_the_separator(text, cell):
    assert content_of(Entry.of(text), "csv").grids[0].get(2, 2).value == cell


def test_a_comma_after_a_lone_zero_is_a_decimal_mark():
    assert [number_of(text) for text in ("0,125", "€0,125", "1,125")] == [0.125, 0.125, 1125]


@pytest.mark.parametrize("kind", [b"pie3D", b"area3D", b"ofPie"])
def test_a_chart_that_python_pptx_cannot_draw_is_read_all_the_same(kind):
    deck, data = Presentation(), CategoryChartData()
    data.categories = ["Nuts"]
    data.add_series("Cost", [30])
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    made = repacked(saved(deck), chart1_xml=lambda part: part.replace(b"pieChart", kind + b"Chart"))
    assert content_of(Entry.of(made), "pptx").sections[0].lines == ["(chart)", "Category | Cost", "Nuts | 30"]
