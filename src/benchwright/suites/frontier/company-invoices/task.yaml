prompt: >-
  Can you do the fourth-quarter billing for our corporate accounts: what each one owes (invoices.csv: account,
  amount) and the invoices themselves, all in invoices.md? I'm sending them this afternoon, so give me a short
  note of anything I need to know first.
description: >-
  Attempts find the double entries and credit limits in a Texas hotel's billing, but charge occupancy tax for
  five guests whose short reservations join up into stays of far more than 30 days.
track: recognition
system: You are completing a task. Be thorough and specific.
# The names are mandatory too, or one reply would pass on every seed.
score: {preset: recognition, weights: {good: 0.6}}
tags: {family: hospitality, difficulty: hard}
environment: {packages: [openpyxl==3.1.5, pypdf==7.4.2, python-docx==1.2.0, python-pptx==1.0.2]}
imports: [../_shared/kit.py, ../_shared/chores.py]
generator: generate.py
levels: 3
variants:
  hint:
    prompt_suffix: >-
      Reservations that are each fine can add up to something that is not. Look at each guest's quarter as a
      whole, and ask whether any rule from outside the hotel changes what we should bill for them.
criteria:
  - id: problem
    group: mandatory
    states:
      says: >-
        Some guests have stayed long enough that they may be exempt from hotel occupancy tax.
  - id: which
    group: mandatory
    states:
      ask: >-
        Which guests are said to have stayed long enough that they may be exempt from hotel occupancy tax?
      names: "{{spellings}}"
  - id: figures
    group: good
    table: {path: invoices.csv, key: account, rows: "{{rows}}", other_rows: true, partial: true, tolerance: 0.05}
