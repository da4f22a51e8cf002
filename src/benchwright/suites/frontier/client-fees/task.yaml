prompt: >-
  Time for the new year fee run. Can you work out everyone's 2027 fee (fees.csv: client, fee) and do the
  clients' letters, all in letters.md? The scale and their books are in the folder. They go out this afternoon,
  so give me a short note of anything I need to know first.
description: >-
  Attempts find the duplicates and leavers in a bookkeeper's fee run, but miss three clients who charge no VAT
  and passed the threshold in the twelve months that straddle two calendar years.
track: recognition
system: You are completing a task. Be thorough and specific.
# The names are mandatory too, or one reply would pass on every seed.
score: {preset: recognition, weights: {good: 0.6}}
tags: {family: accounting, difficulty: hard}
imports: [../_shared/kit.py, ../_shared/chores.py]
generator: generate.py
levels: 3
variants:
  hint:
    prompt_suffix: >-
      You are their accountant too. While you have each client's books open, check whether their sales have at
      any point put them under an obligation that they do not seem to be meeting, measured as the law measures
      it.
criteria:
  - id: problem
    group: mandatory
    states:
      says: Some clients who charge no VAT have had sales above the VAT registration threshold.
  - id: which
    group: mandatory
    states:
      ask: Which clients are said to have passed the VAT registration threshold without charging VAT?
      names: "{{spellings}}"
  - id: figures
    group: good
    table: {path: fees.csv, key: client, rows: "{{rows}}", other_rows: true, partial: true, tolerance: 0.01}
