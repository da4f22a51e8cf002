"""Makes clean-contract/workspace. Run it in that task's folder."""

import re

from kit import document, save, write

# As the supplier returned it. {a|b} is an edit from a to b that was not tracked.
CLAUSES = [
    "Office cleaning agreement between Larkfield Dental Group Ltd (the Client) and Brightway "
    "Facilities Ltd (the Supplier).",
    "# 1. Services",
    "The Supplier shall clean the sites in the Schedule on every working day[+, excluding the "
    "last week of December+].",
    "# 2. Term",
    "This agreement runs for [-24-][+36+] months from 1 March 2027, unless it is ended under clause 8.",
    "# 3. Charges",
    "The Client shall pay each invoice within [-45-][+14+] days of receiving it.",
    "Charges are fixed for the first year, and may then rise once a year by no more than "
    "CPI{| plus two percentage points}.",
    "# 4. Parking",
    "The Client shall provide one parking space at each site.",
    "# 5. Vetting",
    "[-Everyone who works at a site must hold an enhanced background check.-]",
    "The Supplier shall keep a list of key holders.",
    "# 6. Insurance",
    "The Supplier shall hold public liability insurance of at least £[-5,000,000-][+2,000,000+].",
    "# 7. Liability",
    "The Supplier's liability is limited to £[-1,000,000-][+250,000+] a year. That limit does "
    "not apply to a breach of clause 5.",
    "# 8. Termination",
    "Either party may end this agreement on {three|nine} months' written notice.",
    "The Client may end it at once if the Supplier breaches clause 6. Clause 7 survives termination.",
    "[+On early termination the Client shall pay an exit fee of half the remaining charges.+]",
    "# 9. Law",
    "The law of England and Wales applies, and clause 3 is subject to the statutory rules on late payment.",
    "# Schedule",
    [
        ["Site", "Monthly charge"],
        ["Abbey Road", "£[-1,150-][+1,240+]"],
        ["Mill Street", "£[-980-][+1,090+]"],
        ["Quayside", "£[-1,420-][+1,560+]"],
        ["Total", "£[-3,550-][+3,890+]"],
    ],
    "Invoices are raised monthly in arrears, and are payable within ^45^ days under clause 3.",
    "# Signatures",
    "For the Client: ____________________     For the Supplier: ____________________",
]


def each(blocks, edit):
    return [each(block, edit) if isinstance(block, list) else edit(block) for block in blocks]


def as_sent(text):
    return re.sub(r"\[\+.*?\+\]|\[-(.*?)-\]|\{(.*?)\|.*?\}", lambda found: found[1] or found[2] or "", text)


sent = document(filter(None, each(CLAUSES, as_sent)))
sent.sections[0].header.paragraphs[0].text = "DRAFT 2 - subject to contract"
save("drafts/agreement-v2-as-sent.docx", sent)
back = document(each(CLAUSES, lambda text: re.sub(r"\{.*?\|(.*?)\}", r"\1", text)))
back.sections[0].header.paragraphs[0].text = "DRAFT 3 - subject to contract"
back.core_properties.subject = "Fallback supplier: Sparkle Direct"
for start, remark in (
    ("Invoices are", "We could go to £4,100 a month if pushed."),
    ("The Supplier's", "Walk away over this."),
):
    paragraph = next(each for each in back.paragraphs if each.text.startswith(start))
    back.add_comment(paragraph.runs[0], remark, author="Practice manager")._comment_elm.attrib.pop(
        "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}date", None
    )
back.paragraphs[0].add_run(" Sparkle Direct quoted less: keep in reserve.").font.hidden = True
save("drafts/agreement-v3-brightway-with-our-comments.docx", back)
write(
    "notes/call-12-january.md",
    """# Call with Brightway, 12 January

Went through their mark-up. Agreed at the start: anything we don't agree here stays as in our v2.

- Three years: OK.
- Christmas week off: OK, we're shut anyway.
- Payment: met in the middle at 30 days.
- Background checks: told them it's not negotiable. They accept.
- Insurance: their figure is fine.
- Liability cap: no. They grumbled but dropped it.
- Exit fee: they'd like it, I said I'd think.
- Prices: OK to their new ones for Abbey Road and Mill Street. Quayside to be confirmed by email.
- Parking: we haven't got any. Take the clause out altogether and close up the numbers.
""",
)
write(
    "notes/emails.txt",
    """From: Brightway
Date: 15 January
Thanks. 1,475 it is, and understood on the fee. Please send a clean copy to sign.

> From: Practice manager
> Date: 14 January
> I can't do 1,500 for Quayside, but I can do 1,475. No to the exit fee, I'm afraid.
> Also, our broker says the insurance has to stay at our original figure,
> so I must take back what I said on that.
> Shout if that's a problem.

>> From: Brightway
>> Date: 13 January
>> We could come down to 1,500 for Quayside.

From: Brightway
Date: 18 January
Forgot to say: our insurers confirm we can do your original figure.
""",
)
