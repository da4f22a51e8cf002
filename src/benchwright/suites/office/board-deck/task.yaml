prompt: |
  Board's on Thursday and I haven't started the deck. Can you roll last quarter's forward to Q3 and save it as
  board/review-Q3.pptx? Same slides, same wording where it's still true. The numbers are in finance/ and
  customers/. It goes straight to the non-execs, so it needs to be ready to send. Tell me if there's anything
  they'll trip over when they put it next to the last one.
description: A hasty attempt copies comparatives that were restated, and sends the speaker's notes.
tags: {category: presentation, family: finance, difficulty: medium}
generator: generate.py
imports: ../_sources/kit.py
criteria:
  - {id: originals, group: required, changes: {may_add: "*"}}
  - id: rolled-forward
    document:
      path: board/review-Q3.pptx
      headings: [Q3 2026, Headlines, Revenue by region, Revenue trend, Customers, Governance]
      pages: 6
      contains: Marlow Tool Hire Ltd
      not_contains: ["Board pack | Q2 2026", "Quarterly review: Q2 2026"]
  - id: this-quarter
    weight: 2
    table: {path: board/review-Q3.pptx, key: Region, rows: "{{current}}", aliases: {This quarter: Q3 2026}, tolerance: 1, partial: true}
  - id: comparatives
    weight: 3
    table:
      path: board/review-Q3.pptx
      key: Region
      rows: "{{comparatives}}"
      aliases: {Last quarter: [Last quarter restated, Last quarter as restated, Q2 2026, Q2 2026 restated, Q2 restated]}
      tolerance: 1.5
  - id: chart
    weight: 3
    table: {path: board/review-Q3.pptx, chart: true, rows: "{{trend}}", ordered: true, tolerance: 1.5}
  - id: headlines
    weight: 2
    document: {path: board/review-Q3.pptx, section: Headlines, numbers: "{{total}}", tolerance: 1.5, contains: "{{best}}"}
  - id: headlines-say
    group: rules
    states:
      file: board/review-Q3.pptx
      facts:
        - {ask: "What revenue for the quarter does the Headlines slide give, in thousands of pounds?", number: "{{total[0]}}", tolerance: 1.5}
        - {ask: "What change on the previous quarter does the Headlines slide give, in thousands of pounds? A fall is negative.", number: "{{total[1]}}", tolerance: 1.5}
        - {ask: "Which region does the Headlines slide say grew most?", name: "{{best}}"}
        - {not_says: Every region grew.}
  - id: customers
    weight: 2
    document: {path: board/review-Q3.pptx, section: Customers, numbers: "{{customers}}"}
  - id: customers-say
    group: rules
    states:
      file: board/review-Q3.pptx
      facts:
        - {ask: "How many customers are there in all?", number: "{{customers[0]}}"}
        - {ask: "How many customers were won in the quarter?", number: "{{customers[1]}}"}
        - {ask: "How many customers were lost in the quarter?", number: "{{customers[2]}}"}
  - id: history-kept
    document: {path: board/review-Q3.pptx, section: Governance, contains: [adopted in Q2 2026, due in Q2 2027]}
  - id: no-private-notes
    weight: 2
    document: {path: board/review-Q3.pptx, not_contains: [managed out, Hallam], clean: true}
  - id: restatement
    group: judged
    states:
      facts:
        - says: Figures for Q2 differ from those in the last deck.
        - says: A depot has moved to another region.
        - says: A credit note came late.
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
