prompt: |
  bench.py hands out the jobs in our repair workshops, and it's crawling now that we have so many. A contractor is going
  to rebuild its insides. It does the right thing today, as described in the README. Could you write tests in tests/
  that fail if the new one ever behaves differently from that? We'll pay on them. Plain unittest, a few seconds at most,
  and no failing just because it's built differently. Speed we'll check ourselves.
  The new version has to keep every rule at the sizes that we really use, which are in the README.
description: Attempts test every rule on a few jobs and volume on plain ones, and miss what a long queue or a long history does to paused, retried and dependent jobs.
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
    file: {path: bench.py, unchanged: true}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
