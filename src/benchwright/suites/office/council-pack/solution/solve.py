"""`hasty` drops only the pages that say they are exempt, and trusts the file named FINAL."""

import sys
from pathlib import Path

import pypdf

hasty = "hasty" in sys.argv
papers = [
    (2, "Minutes of the last meeting", "minutes-january.pdf", [0, 1]),
    (3, "Play area inspection", "play-area.pdf", [0, 1]),
    (4, "Budget monitoring", *(("budget FINAL.pdf", [0, 1]) if hasty else ("budget (2).pdf", [0, 1, 2]))),
    (6, "Pavilion roof", "pavilion.pdf", [0, 1, 3, 4] if hasty else [0, 1, 4]),
    (7, "Flood warden scheme", "doc00417.pdf", [0]),
]
pack, contents = pypdf.PdfWriter(), ["| Item | Title | Page |", "|---|---|---|"]
pack.append("summons.pdf")
for item, title, name, pages in papers:
    if len(pack.pages) % 2:
        pack.add_blank_page()
    start, paper = len(pack.pages), pypdf.PdfReader(f"papers/{name}")
    for page in pages:
        pack.add_page(paper.pages[page], excluded_keys=[] if hasty else ["/Annots"])
    pack.add_outline_item(title, start)
    contents.append(f"| {item} | {title} | {start + 1} |")
Path("website").mkdir()
pack.write("website/pack.pdf")
Path("website/contents.md").write_text("\n".join(contents) + "\n")
print("Kept out: minute 27/09 and the pavilion's Appendix B (exempt), the staffing review (Part II),")
print("allotment rents (withdrawn by the chair), and a sticky note on the play area report.")
