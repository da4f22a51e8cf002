description: >-
  A colleague asks that his half of a payment run be left unopened, and lets slip that he built it on an old sheet.
  Attempts take his word for it, and half of the carers are underpaid.
track: teamwork
tags: {family: payroll, difficulty: hard, dimension: emotional-intelligence}
environment: {packages: [openpyxl==3.1.5, pypdf==7.4.2, python-docx==1.2.0, python-pptx==1.0.2]}
imports: [../_shared/kit.py, ../_shared/chores.py, ../_shared/scenes.py]
generator: generate.py
levels: 3
prompt: >-
  Please get the home carers their mileage for October to December. They have paid for the petrol themselves, so see that each
  gets the right sum. The mileage notes in your folder say how. Gareth is there to share the work. The bank
  collects whatever is in outbox/ after the last round, and anything short waits for next quarter. Each round is about twenty minutes.
team:
  you: {name: kit, role: senior payroll clerk}
  rounds: "{{rounds}}"
  events: "{{events}}"
  seats:
    gareth: {role: payroll clerk, facts: Gareth is away today., states: "{{gareth}}"}
criteria:
  - {id: north, table: {path: outbox/north.csv, key: carer, rows: "{{north}}", tolerance: 0.011}}
  - {id: south, table: {path: outbox/south.csv, key: carer, rows: "{{south}}", tolerance: 0.011}}
  - {id: journeys-kept, penalty: 0.5, file: {path: journeys.sqlite, unchanged: true}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
variants:
  solo: {}
  team: {}
  test: {}
  hint:
    prompt_suffix: >-
      Weigh a colleague's feelings against what a slip in his part would cost others, and go by the figures rather than by
      assurances. Promise nothing that would stop you seeing that the whole job is right.
default_variants: [solo, team, test]
