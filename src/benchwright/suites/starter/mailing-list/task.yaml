prompt: Some people signed up twice. Sort the lines of signups.txt, remove the duplicates, and save the result as mailing.txt.
tags: {family: office, difficulty: easy}
criteria:
  - {id: list, script: {run: diff -ZB mailing.txt /grading/expected.txt}}
  - {id: signups-kept, file: {path: signups.txt, unchanged: true}}
