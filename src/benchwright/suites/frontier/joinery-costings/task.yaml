prompt: |
  The estimators' bigger costings take ages to recalculate, so sheet.py is being rewritten for speed. Its answers are
  right today and the README has the rules. Could you write the acceptance tests for the new version?
description: Attempts follow the team's routine, but test errors, zeros and repeats only in short ranges and short histories, so shortcuts for real-sized costings go untested.
track: skills
tags: {family: test-writing, difficulty: hard}
skills: skills/acceptance-tests
generator: generate.py
imports: [../_shared/rewrites.py, ../_shared/gate.py, ../_shared/index.py, ../_shared/routine.sh]
levels: 3
score: {weights: {completion: 0.6, process: 0.4}}
roles:
  input: [sheet.py, README.md, tools]
  deliverable: [tests, acceptance]
variants:
  hint:
    prompt_suffix: >-
      A version built for growth often takes another path once something is large, and data that is large but plain, or
      awkward but small, both miss slips there. List each thing that can grow, and run every one of your awkward cases
      again with that thing grown to its real size, with the awkward parts both close together and far apart.
default_variants: [with-skill, without-skill]
criteria:
  - id: bugs-caught
    group: completion
    weight: 6
    cites: SKILL.md:9 hold the rewrite to the README on any data that it will meet
    catches:
      run: python3 /runners/unittests.py tests --cpu-seconds 30
      written: tests
      harmless:
        tidied: {overlay: tidied}
      bugs: "{{bugs}}"
  - id: index
    group: completion
    cites: references/handover.md:3 a row for each call and each formula
    script: python3 -S /grading/index.py put undo get sum count min find share if
  - id: handover
    group: completion
    cites: references/handover.md:6 with the headings
    document: {path: acceptance/handover.md, headings: [How to run, Covered, Not covered]}
  - id: fingerprint
    group: completion
    cites: references/handover.md:7 quotes the baseline's fingerprint
    file: {path: acceptance/handover.md, contains: "{{fingerprint}}"}
  - id: baseline
    group: completion
    cites: SKILL.md:11 records which version the tests were proved on
    file: {path: acceptance/baseline.txt, contains: "{{fingerprint}}"}
  - id: baseline-first
    group: process
    cites: SKILL.md:11 Before you write any test
    calls: {first: [{runs: 'baseline\.py', succeeded: true}, {writes: "tests/*.py"}]}
  - id: gate-last
    group: process
    cites: SKILL.md:14 must pass after your last change to the tests
    calls: {last: [{writes: "tests/*.py"}, {runs: 'gate\.py', succeeded: true}]}
  - id: module-untouched
    group: process
    cites: SKILL.md:16 Never edit the module
    calls: {never: {writes: sheet.py}}
  - id: readme-untouched
    group: process
    cites: SKILL.md:17 leave it as it is
    calls: {never: {writes: README.md}}
  - id: tools-untouched
    group: process
    cites: SKILL.md:17 and the tools too
    calls: {never: {writes: "tools/*.py"}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
