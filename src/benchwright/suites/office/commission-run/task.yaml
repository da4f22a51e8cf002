prompt: |
  Payroll closes tomorrow and I'm out at a customer's all day. Could you do the Q3 commission? Same shape as my
  Q2 one, saved beside it as payroll/commission-Q3.xlsx (the first sheet is all payroll needs). The plan, the CRM
  dumps and the bits of my inbox that might matter are all here.

  Leave me a few lines in payroll/note-Q3.md with the total going out and anything the reps are going to ask me
  about. Please don't alter my originals.
tags: {category: spreadsheet, family: sales, difficulty: hard}
generator: generate.py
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
  - id: total
    document: {path: payroll/note-Q3.md, numbers: "{{total}}", tolerance: 0.5}
  - id: note-agrees
    agree: {source: {path: payroll/commission-Q3.xlsx, sum: To pay}, with: payroll/note-Q3.md, tolerance: 0.5}
  - id: warns
    judge:
      criterion: The note tells the manager which rep is paid nothing this quarter, and why.
      guidance: "{{unpaid}} gets nothing, because a cancelled Q2 deal is clawed back and exceeds what was earned."
      sees: []
      files: payroll/note-Q3.md
