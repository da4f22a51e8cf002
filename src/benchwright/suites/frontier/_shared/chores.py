"""What the generators of office chores share: people, ledgers, emails and the two solutions."""

import csv
import json
import random
import sqlite3
import sys
from datetime import date
from pathlib import Path

import kit

rng = random.Random(int(sys.argv[1]))
level = int(sys.argv[2])
SOLUTIONS = ("solution", "solution/wrong/chore-only")
FIRSTS = """Alan Beth Colin Dawn Euan Fiona Gareth Holly Ian Jess Keith Lorna Martin Nia Owen Paula Ravi
Sara Tom Una Victor Wendy Yusuf Zoe Adam Bridget Carl Diane Eric Grace Hugh Irene Joel Karen Leon Maya Neil
Olive Peter Rosa Simon Tessa Vera Will Amir Bella Craig Donna Ellis Freya Glen Hazel Ivan Julia Kyle Leah
Miles Nora Oscar Priya Ross Susan Trevor Anita Bruce Clare Derek Edith Frank Gina"""
LASTS = """Pryor Lindley Askew Bowden Cartmell Dyson Eccles Frith Gorton Haigh Ibbotson Jowett Kershaw Lomas
Mellor Naylor Oakes Pickard Rudge Sugden Thorne Upton Varley Wragg Yardley Ainsley Birtles Coxon Chaudhry
Iqbal Kaminski Mensah Abbott Barlow Conway Dalton Emery Farrow Gaskell Hewitt Ingram Jarvis Keane Lowell
Marsden Norris Osborne Parry Quinlan Radley Sayer Tindall Underhill Vickers Whitlock Yates Alder Brandt
Calloway Denning Ellery Fenwick Garland Holt Irwin Judd Kimball Larkin Mercer Nolan Ogden Prentice Rowe
Sloane Tolley Voss Wade Ashby Bristow Crane Dunmore Eastman Foley Gale Harmon Innes Kemp Lund Moss Nash Orr
Pike Reeve Stroud"""


def people(prefix, count, firsts=FIRSTS, lasts=LASTS):
    """Ids and names, no two alike."""
    names = rng.sample([f"{first} {last}" for first in firsts.split() for last in lasts.split()], count)
    return {f"{prefix}{number}": name for number, name in enumerate(names, 1001)}


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def dump(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(content, default=str, separators=(",", ":")))


def database(name, **tables):
    """Each table is its header, in one string, and its rows."""
    Path("workspace").mkdir(exist_ok=True)
    base = sqlite3.connect(Path("workspace", name))
    for table, (header, rows) in tables.items():
        base.execute(f"create table {table} ({header})")
        marks = ",".join("?" for _ in header.split(","))
        plain = ([str(cell) if isinstance(cell, date) else cell for cell in row] for row in rows)
        base.executemany(f"insert into {table} values ({marks})", plain)
    base.commit()
    base.close()


def table(name, header, rows, folders=("workspace",)):
    for folder in folders:
        Path(folder).mkdir(parents=True, exist_ok=True)
        with open(Path(folder, name), "w", newline="") as file:
            csv.writer(file).writerows([header.split(","), *rows])


def workbook(name, **sheets):
    tables = {sheet: [header.split(","), *map(list, rows)] for sheet, (header, rows) in sheets.items()}
    kit.save(name, kit.workbook(tables))


def notes(name, blocks, rule, cue):
    """The house notes. Level 1 adds the rule itself, and level 2 a fact that brings it to mind."""
    kit.save(name, kit.document(blocks + {1: [rule], 2: [cue]}.get(level, [])))


def email(name, sender, subject, body):
    head = f"From: {sender}\nDate: Wed, 30 Dec 2026 16:10:00 +0000\nSubject: {subject}\n"
    kit.write(name, f"{head}Content-Type: text/plain; charset=utf-8\n\n{body}\n")


def answer(name, header, amounts, unsure=()):
    """Gives both solutions the table, and returns a sample of the rows that have only one right value."""
    rows = [[key, round(amount, 2)] for key, amount in sorted(amounts.items())]
    table(name, header, rows, SOLUTIONS)
    sure = [dict(zip(header.split(","), row, strict=True)) for row in rows if row[0] not in unsure]
    return sure[:: max(1, len(sure) // 40)]


def finish(detail, **values):
    Path("solution/detail.txt").write_text(detail)
    kit.values(**values)
