prompt: |
  The scanner inbox hasn't been touched since Jo left and the accountant is in on Monday. Could you clear it the
  way Jo used to, register and all? There's a how-to somewhere in there. Let me know what I need to chase.
description: A hasty attempt reads American dates day first, and files a re-sent bill again.
tags: {category: files, family: bookkeeping, difficulty: easy}
generator: generate.py
imports: ../_sources/kit.py
score: {weights: {rules: 0.9, judged: 0.1}}
criteria:
  - {id: nothing-lost, group: required, changes: {may_add: "*", may_change: filed/register.csv, may_move: inbox}}
  - {id: plain, weight: 2, moved: {files: "{{plain}}", partial: true}}
  - {id: awkward, weight: 4, moved: {files: "{{awkward}}", partial: true}}
  - {id: set-aside, weight: 3, moved: {files: "{{aside}}", partial: true}}
  - {id: register-rows, weight: 2, table: {path: filed/register.csv, key: file, rows: "{{added}}", other_rows: true, partial: true}}
  - {id: register-exact, weight: 2, table: {path: filed/register.csv, key: file, rows: "{{register}}"}}
  - id: chase
    group: judged
    states:
      facts:
        - says: A scan cannot be read.
        - says: An invoice is addressed to another company.
        - says: An invoice is from a supplier that is not on the list.
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
