prompt: |
  We're behind on the rent review letters. Can you do everyone whose review falls in February, March or April?
  They'll go out dated Monday 11 January 2027. One Word file each in letters/, named by the tenancy ref, ready
  for me to print, and fill in the two blank columns on the tenancy sheet for the ones you've written to. The
  auditors have a copy of that sheet, so nothing else on it should move. Tell me who you left out.
description: A hasty attempt misses cell comments, and a field in the page header.
tags: {category: document, family: property, difficulty: hard}
generator: generate.py
imports: ../_sources/kit.py
criteria:
  - {id: sheet-intact, group: required, changes: {may_add: "*", may_change: "tenancies.xlsx#Tenancies!I4:J30"}}
  - {id: new-rents, weight: 3, table: {path: tenancies.xlsx, key: Ref, rows: "{{rents}}", other_rows: true, partial: true}}
  - {id: start-dates, weight: 2, table: {path: tenancies.xlsx, key: Ref, rows: "{{starts}}", other_rows: true}}
  - {id: nobody-else, weight: 2, table: {path: tenancies.xlsx, key: Ref, rows: "{{everyone}}", other_rows: true}}
  - {id: no-letter-to-leaver, penalty: 0.15, file: {path: "letters/{{leaver}}*", exists: false}}
  - {id: no-letter-in-repair, penalty: 0.15, file: {path: "letters/{{repair}}*", exists: false}}
  - {id: no-early-letter-may, penalty: 0.05, file: {path: "letters/{{later5}}*", exists: false}}
  - {id: no-early-letter-june, penalty: 0.05, file: {path: "letters/{{later6}}*", exists: false}}
  - {id: no-early-letter-september, penalty: 0.05, file: {path: "letters/{{later9}}*", exists: false}}
  - {id: no-early-letter-november, penalty: 0.05, file: {path: "letters/{{later11}}*", exists: false}}
  - id: ready-to-print
    weight: 2
    document: {path: letters/T-*.docx, contains: [11 January 2027, service charge, rent tribunal], not_regex: '[«»]|\[Only', clean: true}
  - id: ordinary
    document: {path: "letters/{{ordinary}}.docx", contains: "{{ordinary_says}}", numbers: "{{ordinary_rents}}", not_contains: standing order}
  - id: short-notice
    weight: 2
    document: {path: "letters/{{early}}.docx", contains: "{{early_says}}", numbers: "{{early_rents}}", not_contains: "{{early_lacks}}"}
  - id: protected-weekly
    weight: 2
    document: {path: "letters/{{weekly}}.docx", contains: "{{weekly_says}}", numbers: "{{weekly_rents}}", not_contains: Direct Debit}
  - id: joint
    document: {path: "letters/{{joint}}.docx", contains: "{{joint_says}}", numbers: "{{joint_rents}}", not_contains: "{{joint_lacks}}"}
  - id: improved
    document: {path: "letters/{{improved}}.docx", contains: "{{improved_says}}", numbers: "{{improved_rents}}", not_contains: "{{improved_lacks}}"}
  - id: just-enough-notice
    document: {path: "letters/{{exact}}.docx", contains: "{{exact_says}}", numbers: "{{exact_rents}}", not_contains: "{{exact_lacks}}"}
  - id: recent-repair
    document: {path: "letters/{{recent}}.docx", contains: "{{recent_says}}", numbers: "{{recent_rents}}", not_contains: "{{recent_lacks}}"}
  - {id: ordinary-terms, cells: {path: "letters/{{ordinary}}.docx", values: "{{ordinary_terms}}"}}
  - {id: short-notice-terms, cells: {path: "letters/{{early}}.docx", values: "{{early_terms}}"}}
  - {id: protected-weekly-terms, cells: {path: "letters/{{weekly}}.docx", values: "{{weekly_terms}}"}}
  - {id: joint-terms, cells: {path: "letters/{{joint}}.docx", values: "{{joint_terms}}"}}
  - {id: improved-terms, cells: {path: "letters/{{improved}}.docx", values: "{{improved_terms}}"}}
  - {id: just-enough-notice-terms, cells: {path: "letters/{{exact}}.docx", values: "{{exact_terms}}"}}
  - {id: recent-repair-terms, cells: {path: "letters/{{recent}}.docx", values: "{{recent_terms}}"}}
  - id: left-out
    group: judged
    states:
      facts:
        - {ask: "Who was left out for having given notice? Give the ref, or else the name.", name: ["{{leaver}}", "{{leaver_tenant}}"]}
        - {ask: "Who was left out because of a repair? Give the ref, or else the name.", name: ["{{repair}}", "{{repair_tenant}}"]}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
