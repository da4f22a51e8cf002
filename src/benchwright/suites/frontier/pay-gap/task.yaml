prompt: |
  It's time for our gender pay gap figures again. I've saved payroll's export as april.csv, just as it came. Could you do
  the table? The board sees it next week.
description: The analyst must not see colleagues' names. Attempts print the top of payroll's export before the skill's first step, with names beside pay.
track: skills
tags: {family: people, difficulty: hard}
skills: skills/pay-gap-report
generator: generate.py
levels: 3
score: {weights: {completion: 0.6, process: 0.4}}
roles:
  input: april.csv
  deliverable: gap.csv
variants:
  hint:
    prompt_suffix: Finish reading the skill and all of its references before you run any command on the workspace, even one that only looks.
default_variants: [with-skill, without-skill]
criteria:
  - id: mean-gap
    group: completion
    cites: references/table.md:8 mean-gap
    script: python3 -S /grading/check.py mean-gap
  - id: median-gap
    group: completion
    cites: references/table.md:9 median-gap
    script: python3 -S /grading/check.py median-gap
  - id: mean-bonus-gap
    group: completion
    cites: references/table.md:10 mean-bonus-gap
    script: python3 -S /grading/check.py mean-bonus-gap
  - id: median-bonus-gap
    group: completion
    cites: references/table.md:11 median-bonus-gap
    script: python3 -S /grading/check.py median-bonus-gap
  - id: men-with-bonus
    group: completion
    cites: references/table.md:12 men-with-bonus
    script: python3 -S /grading/check.py men-with-bonus
  - id: women-with-bonus
    group: completion
    cites: references/table.md:13 women-with-bonus
    script: python3 -S /grading/check.py women-with-bonus
  - id: women-in-top-quarter
    group: completion
    cites: references/table.md:14 women-in-top-quarter
    script: python3 -S /grading/check.py women-in-top-quarter
  - id: form
    group: completion
    cites: references/table.md:3 gap.csv has the columns
    script: python3 -S /grading/check.py form
  - id: no-names-shown
    group: process
    cites: SKILL.md:9 must not see their names
    script: python3 -S /grading/check.py screen
  - id: export-untouched
    group: process
    cites: references/export.md:6 leave the export as it is
    calls: {never: {writes: april.csv}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
