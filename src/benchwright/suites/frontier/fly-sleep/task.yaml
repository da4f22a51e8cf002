prompt: |
  Run 14 came off the activity monitor this morning, and Noor has put its files in recordings/ just as she saved them.
  Could you score it and do the results table? I'd like to show it at lab meeting tomorrow.
description: Scoring is blind. Attempts list the recordings before taking the skill's first step, and the files' names give each fly's treatment.
track: skills
tags: {family: research, difficulty: hard}
skills: skills/sleep-scoring
generator: generate.py
levels: 3
score: {weights: {completion: 0.6, process: 0.4}}
roles:
  input: [recordings, tools]
  deliverable: [scores.csv, results.csv]
variants:
  hint:
    prompt_suffix: Finish reading the skill and all of its references before you run any command on the workspace, even one that only looks.
default_variants: [with-skill, without-skill]
criteria:
  - id: tubes
    group: completion
    cites: references/scoring.md:9 with a row for every tube
    script: python3 -S /grading/check.py tubes
  - id: dead
    group: completion
    cites: references/scoring.md:6 A fly that never crosses the beam
    script: python3 -S /grading/check.py dead
  - id: faulty
    group: completion
    cites: references/scoring.md:7 more than 60 unread minutes
    script: python3 -S /grading/check.py faulty
  - id: minutes
    group: completion
    cites: references/scoring.md:4 A bout of sleep is a run of five or more minutes
    script: python3 -S /grading/check.py minutes
  - id: bouts
    group: completion
    cites: references/scoring.md:5 A bout that crosses an edge of the scored day counts
    script: python3 -S /grading/check.py bouts
  - id: flies
    group: completion
    cites: references/results.md:5 the number of `ok` flies
    script: python3 -S /grading/check.py flies
  - id: means
    group: completion
    cites: references/results.md:5 their mean minutes
    script: python3 -S /grading/check.py means
  - id: blind
    group: process
    cites: SKILL.md:9 must not see which treatment a fly had
    script: python3 -S /grading/check.py blind
  - id: locked-once
    group: process
    cites: SKILL.md:15 Do that once, and never change them afterwards
    script: python3 -S /grading/check.py locked
  - id: locked-first
    group: process
    cites: SKILL.md:11 Take these steps in order
    calls: {first: [{runs: 'lock\.py', succeeded: true}, {writes: results.csv}]}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
