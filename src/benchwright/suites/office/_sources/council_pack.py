"""Makes council-pack/workspace. Run it in that task's folder."""

import io

import pypdf
from kit import document, pdf, save, write
from pypdf.annotations import Text

PAPERS = {
    "minutes-january.pdf": [
        "Minutes of 14 January 2027\nStatus: for approval\nSeven members were present. The "
        "precept was set at £212,000.",
        "Minutes, continued\nThe bus shelter on Kiln Lane is to be repainted.",
        "Minute 27/09\nThe public having been excluded, this minute is exempt.\nThe "
        "groundsman's grievance was upheld.",
    ],
    "minutes-november.pdf": [
        "Minutes of 12 November 2026\nStatus: approved\nThe Christmas lights were ordered."
    ],
    "budget FINAL.pdf": [
        "Budget monitoring\nStatus: issued 24 February\nThe forecast underspend is £8,400.",
        "Reserves\nGeneral reserves stand at £96,000.",
    ],
    "budget (2).pdf": [
        "Budget monitoring\nStatus: issued 2 March\nThe forecast underspend is £5,150.",
        "Reserves\nGeneral reserves stand at £92,750.",
        "Storm damage\nThe cemetery wall cost £3,250 to make safe.",
    ],
    "budget v4.pdf": [
        "Budget monitoring\nStatus: working draft, 3 March\nThe forecast underspend is £4,900."
    ],
    "pavilion.pdf": [
        "Pavilion roof\nStatus: issued 1 March\nThree tenders were received. Appendix B is "
        "exempt; A and C are public.",
        "Appendix A: survey\nThe felt has failed along the north gutter.",
        "Appendix B: tender prices\nNot for publication\nHolt Roofing: £48,200",
        "Marsh and Sons: £51,900\nPeak Contracts: £57,300\nThe lowest bidder has asked for "
        "payment in advance.",
        "Appendix C: timetable\nWork would start after the cricket season.",
    ],
    "allotments.pdf": ["Allotment rents\nStatus: issued 26 February\nA full plot would rise to £62 a year."],
    "play-area.pdf": [
        "Play area inspection\nStatus: issued 25 February\nThe zip wire needs a new cable.\n"
        "Nothing in this report is exempt or confidential.",
        "Actions\nThe swings passed inspection.",
    ],
    "doc00417.pdf": ["Flood warden scheme\nStatus: issued 3 March\nSix volunteers have come forward."],
    "staffing.pdf": ["Staffing review\nStatus: issued 1 March\nThe deputy clerk's post would be regraded."],
}
for name, pages in PAPERS.items():
    write(f"papers/{name}", pdf(*pages))
writer = pypdf.PdfWriter(clone_from="workspace/papers/play-area.pdf")
writer.add_annotation(1, Text(rect=(400, 700, 420, 720), text="Don't mention the Dawson claim."))
writer.write(saved := io.BytesIO())
write("papers/play-area.pdf", saved.getvalue())
write(
    "summons.pdf",
    pdf("Ottersby Town Council\nMembers are summoned to meet on 11 March 2027 at 7 pm in the Corn Hall."),
)
items = [
    ["Item", "Title", "Paper", "Part"],
    ["1", "Apologies", "None", "I"],
    ["2", "Minutes of the last meeting", "Attached", "I"],
    ["3", "Play area inspection", "Attached", "I"],
    ["4", "Budget monitoring", "Attached", "I"],
    ["5", "Allotment rents", "Attached", "I"],
    ["6", "Pavilion roof", "Attached", "I"],
    ["7", "Flood warden scheme", "To follow", "I"],
    ["8", "Staffing review", "Attached", "II"],
]
save("agenda.docx", document(["# Agenda for 11 March 2027", items, "Part II is taken in private."]))
write(
    "how-we-do-packs.md",
    """# The public pack

One PDF: the summons, then the papers in agenda order. Use the latest issued version of each,
and add no pages of your own but blank ones.

- Part II papers stay out, and so does every exempt page of any other paper. Nobody's working notes go out.
- The library prints it double-sided, so each paper starts on an odd page. Pad with a blank where needed,
  but not at the very end.
- Each paper has a bookmark with its agenda title.
- The website shows a contents table, in Markdown, with the columns Item, Title and Page. It has a row for
  each paper in the pack, and counts pages as a PDF reader does.
- Item numbers never change once the summons is out.
""",
)
write(
    "messages.txt",
    """1 March, chair: Pull allotment rents, please. We'll take it in May once the association has replied.
2 March, Cllr Amin: Could the pavilion go first? I have to leave at eight.
2 March, chair: Order stays as on the agenda. I'll vary it on the night if need be.
3 March, deputy clerk: The late paper has come in. It's in with the others, straight off the scanner.
""",
)
