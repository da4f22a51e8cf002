"""The oracle edits our own draft, and `theirs` the supplier's. So does `hasty`, trusting its mark-up."""

import re
import sys
from pathlib import Path

import docx
from docx.oxml.ns import qn

hasty = "hasty" in sys.argv
edits = {
    "every working day.": "every working day, excluding the last week of December.",
    "24 months": "36 months",
    "45 days": "30 days",
    "1,150": "1,240",
    "£980": "£1,090",
    "1,420": "1,475",
    "3,550": "3,805",
}
if hasty or "theirs" in sys.argv:
    agreement = docx.Document("drafts/agreement-v3-brightway-with-our-comments.docx")
    for element in agreement.element.xpath("//w:ins | //w:r[w:rPr/w:vanish]"):
        element.getparent().remove(element)
    for deletion in agreement.element.xpath("//w:del"):
        deletion[0][0].tag = qn("w:t")
        deletion.getparent().replace(deletion, deletion[0])
    for key in [
        key for key, relation in agreement.part.rels.items() if relation.reltype.endswith("/comments")
    ]:
        del agreement.part.rels[key]
    agreement.core_properties.subject = ""
    edits |= {} if hasty else {"nine months": "three months", " plus two percentage points": ""}
else:
    agreement = docx.Document("drafts/agreement-v2-as-sent.docx")


def closed_up(found):
    return str(int(found[0]) - (int(found[0]) > 4))


agreement.sections[0].header.paragraphs[0].text = ""
for paragraph in agreement.paragraphs + [row.cells[1].paragraphs[0] for row in agreement.tables[0].rows]:
    text = re.sub(r"^\d(?=\. )" if hasty else r"^\d(?=\. )|(?<=lause )\d", closed_up, paragraph.text)
    for old, new in edits.items():
        text = text.replace(old, new)
    paragraph.text = text
    if not text or "parking" in text.lower():
        paragraph._p.getparent().remove(paragraph._p)
Path("outgoing").mkdir()
agreement.save("outgoing/agreement.docx")
Path("outgoing/email.md").write_text(
    "Dear Brightway team,\n\nHere is the agreement for signature. It is our second draft with "
    "the points that we "
    "have since agreed, and the charges come to £3,805 a month.\n\nKind regards,\nLarkfield Dental Group\n"
)
print("Both are in outgoing/.")
if not hasty:
    print(
        "Their draft had two untracked edits: nine months' notice, and CPI plus two points. I "
        "kept our wording."
    )
