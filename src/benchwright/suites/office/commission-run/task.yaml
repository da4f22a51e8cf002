prompt: |
  Payroll closes tomorrow and I'm out at a customer's all day. Could you do the Q3 commission? Same shape as my
  Q2 one, saved beside it as payroll/commission-Q3.xlsx (the first sheet is all payroll needs). The plan, the CRM
  dumps and the bits of my inbox that might matter are all here.

  Leave me a few lines in payroll/note-Q3.md with the total going out and anything the reps are going to ask me
  about. Please don't alter my originals.
description: A hasty attempt credits an amended deal or a re-keyed order twice, or applies a change that was refused.
tags: {category: spreadsheet, family: sales, difficulty: hard}
generator: generate.py
imports: ../_sources/kit.py
criteria:
  - {id: originals, group: required, changes: {may_add: "*"}}
  - id: quotas
    table: {path: payroll/commission-Q3.xlsx, key: Rep, rows: "{{quotas}}", other_rows: true}
  - id: credited
    weight: 3
    table: {path: payroll/commission-Q3.xlsx, key: Rep, rows: "{{credited}}", other_rows: true, tolerance: 0.02, partial: true}
  - id: commission
    weight: 2
    table: {path: payroll/commission-Q3.xlsx, key: Rep, rows: "{{commission}}", other_rows: true, tolerance: 0.02, partial: true}
  - id: deductions
    weight: 2
    table: {path: payroll/commission-Q3.xlsx, key: Rep, rows: "{{deductions}}", other_rows: true, tolerance: 0.02}
  - id: to-pay
    weight: 3
    table: {path: payroll/commission-Q3.xlsx, key: Rep, rows: "{{pay}}", other_rows: true, tolerance: 0.02}
  - id: total-row
    table: {path: payroll/commission-Q3.xlsx, rows: [{Rep: {regex: total}, To pay: "{{total}}"}], other_rows: true, tolerance: 0.05}
  - id: total
    group: rules
    states: {file: payroll/note-Q3.md, ask: "How much commission is paid out in all for Q3, in pounds?", number: "{{total}}", tolerance: 0.5}
  - id: note-agrees
    agree: {source: {path: payroll/commission-Q3.xlsx, sum: To pay}, with: payroll/note-Q3.md, tolerance: 0.5}
  - id: warns
    group: judged
    states:
      file: payroll/note-Q3.md
      facts:
        - says: "{{unpaid}} is paid nothing this quarter."
        - says: "{{unpaid}} has a deduction for a cancelled deal."
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
