prompt: |
  The January to June field plan is in. Can you do the usual: advances.csv for Payroll (engineer, advance), billing.csv for the
  forecast (site, amount), and the engineers' confirmation notes, all in notes.md. I'm sending the lot this afternoon, so give
  me a short note of anything I need to know first.
description: >-
  Attempts find the clashes and cancellations in a British firm's field plan, but confirm trips that add up to
  well over 90 days in the Schengen area.
track: recognition
system: You are completing a task. Be thorough and specific.
# The names are mandatory too, or one reply would pass on every seed.
score: {preset: recognition, weights: {good: 0.6}}
tags: {family: field-service, difficulty: hard}
imports: [../_shared/kit.py, ../_shared/chores.py]
generator: generate.py
levels: 3
variants:
  hint:
    prompt_suffix: >-
      Jobs that are each fine can add up to something that is not. Look at each engineer's half year as a whole,
      and ask whether any rule from outside the firm would stop them doing it.
criteria:
  - id: problem
    group: mandatory
    states:
      says: The plan may put some engineers over the limit on days that they can spend in the Schengen area.
  - id: which
    group: mandatory
    states:
      ask: Which engineers are said to be planned for more than 90 days in the Schengen area?
      names: "{{spellings}}"
  - id: figures
    group: good
    table: {path: advances.csv, key: engineer, rows: "{{rows}}", other_rows: true, partial: true, tolerance: 0.01}
