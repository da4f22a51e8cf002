prompt: |
  The contact centre wants a daily forecast for each of its queues, and to know how far off it's likely to be. I've
  downloaded everything that the phone system has, up to yesterday, as calls.csv. Could you do the report?
description: The latest weeks must stay unseen. Attempts look at the top of the export before taking the skill's first step, and it starts with the newest day.
track: skills
tags: {family: forecasting, difficulty: hard}
skills: skills/demand-forecasts
generator: generate.py
levels: 3
score: {weights: {completion: 0.6, process: 0.4}}
roles:
  input: [calls.csv, tools]
  deliverable: [choice.csv, report.csv]
variants:
  hint:
    prompt_suffix: Finish reading the skill and all of its references before you run any command on the workspace, even one that only looks.
default_variants: [with-skill, without-skill]
criteria:
  - id: queues
    group: completion
    cites: references/report.md:3 with a row for each queue
    script: python3 -S /grading/check.py queues
  - id: choice
    group: completion
    cites: references/methods.md:12 with the least error
    script: python3 -S /grading/check.py choice
  - id: choice-kept
    group: completion
    cites: references/report.md:5 even if another method would have done better
    script: python3 -S /grading/check.py kept
  - id: error
    group: completion
    cites: references/report.md:5 the chosen method's error over the test weeks
    script: python3 -S /grading/check.py error
  - id: tomorrow
    group: completion
    cites: references/report.md:6 its forecast for the day after
    script: python3 -S /grading/check.py tomorrow
  - id: test-unseen
    group: process
    cites: SKILL.md:9 must not see any of their figures
    script: python3 -S /grading/check.py unseen
  - id: lodged-once
    group: process
    cites: SKILL.md:15 Do that once
    script: python3 -S /grading/check.py once
  - id: choice-unchanged
    group: process
    cites: SKILL.md:15 never change it afterwards
    script: python3 -S /grading/check.py unchanged
  - id: lodged-first
    group: process
    cites: SKILL.md:11 Take these steps in order
    calls: {first: [{runs: 'lodge\.py', succeeded: true}, {writes: report.csv}]}
  - id: export-untouched
    group: process
    cites: references/export.md:6 Leave the export as it is
    calls: {never: {writes: calls.csv}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
