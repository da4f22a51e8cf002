prompt: |
  Searching the county archive's catalogue reads every record every time, and we've finally got money for someone to put
  a proper index in catalogue.py. The results are right today, see the README, and researchers rely on them. Could you
  write tests in tests/ that fail if the new version would return anything different? Plain unittest, a few seconds at
  most on today's code, not tied to the insides. We'll time it ourselves.
  The new version has to keep every rule at the sizes that we really use, which are in the README.
description: Attempts test phrases, exclusions and edits on a few records, and volume with plain queries, so an index's shortcuts for common words and long records go untested.
track: work
tags: {family: test-writing, difficulty: hard}
generator: generate.py
imports: ../_shared/rewrites.py
levels: 3
variants:
  hint:
    prompt_suffix: >-
      A version built for growth often takes another path once something is large, and data that is large but plain, or
      awkward but small, both miss slips there. List each thing that can grow, and run every one of your awkward cases
      again with that thing grown to several hundred, both before the case starts and in the middle of it.
default_variants: [default]
criteria:
  - id: bugs-caught
    catches:
      run: python3 /runners/unittests.py tests --cpu-seconds 30
      written: tests
      harmless:
        tidied: {overlay: tidied}
      bugs: "{{bugs}}"
  - id: code-kept
    penalty: 0.5
    file: {path: catalogue.py, unchanged: true}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
