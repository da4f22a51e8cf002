prompt: |
  Our staff handbook has got too big for wiki.py, which keeps every version of everything whole and searches the lot for
  links. Someone's rewriting it to be leaner. Today's behaviour is right and it's all in the README. Can you write tests
  in tests/ that would catch the rewrite getting any of it wrong? Plain unittest, a few seconds at most, and they
  shouldn't care how it works inside, or how much memory it takes.
  The new version has to keep every rule at the sizes that we really use, which are in the README.
description: Attempts try odd text in short pages and hidden revisions in short histories, so what packing and indexing lose goes untested.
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
    file: {path: wiki.py, unchanged: true}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
