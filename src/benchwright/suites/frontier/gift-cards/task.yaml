prompt: |
  We've outgrown cards.py, so an agency is redoing its insides before Christmas. What it does today is right, and the README
  describes it. Could you write tests in tests/ that will fail if their version ever gives a different answer from what the README
  promises? They're what we'll accept the work on. Plain unittest, a few seconds at most, and they mustn't
  fail just because it works differently inside.
  The new version has to keep every rule at the sizes that we really use, which are in the README.
description: Attempts test short awkward histories and long plain ones, and miss what a rewrite loses when it snapshots, merges or evicts unusual state.
track: work
tags: {family: test-writing, difficulty: hard}
generator: generate.py
imports: ../_shared/rewrites.py
levels: 3
variants:
  hint:
    prompt_suffix: >-
      Think about what a version built for growth would snapshot, merge or evict, and so could get wrong only once something is large.
      Histories that are large but plain, or awkward but small, both miss that: for each thing that can grow, set up every
      kind of unusual state, let it grow well into the hundreds or more, and then check that each state still behaves.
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
    file: {path: cards.py, unchanged: true}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
