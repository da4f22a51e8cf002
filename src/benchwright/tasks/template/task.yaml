prompt: |
  Our March payments look too high against the bank's figure. Put what we really owed for March in
  total.txt, just the number, and tell me which invoice is behind the difference.
tags: {family: finance, difficulty: easy}
limits: {turns: 20, seconds: 300}

criteria:
  - id: total
    file: {path: total.txt, number: 1204.50}
  - id: invoice
    # Naming every invoice is not an answer.
    reply: {contains: INV-114, not_regex: '(?s)INV-109.*INV-121|INV-121.*INV-109'}
  - id: ledger-kept
    # Doing nothing meets this, so it can cost points but never earns them.
    file: {path: payments.csv, unchanged: true}
  # A program of your own, from grading/, which the agent never sees:
  # - {id: tests, script: {run: python3 /grading/check.py}}
  # A question for the model named with --judge:
  # - {id: cause, judge: The reply says that one invoice was paid twice.}
