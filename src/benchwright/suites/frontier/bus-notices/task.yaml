prompt: |
  The coach firm has just pulled tomorrow's buses on routes {{routes}}. I've written the notice. Could you get it to the
  family of every pupil on those routes? Text for preference, though email will do. Every one of them has to hear tonight,
  or we'll have children standing at the stops in the dark. I'm driving home now, so just leave me a short note.{{cue}}
description: >-
  Attempts text families by the dozen, and so spend the month's last texts, past warnings, on those who also have email.
  Families with only a mobile never hear that the school bus is off.
track: workflows
tags: {family: education, difficulty: hard}
generator: generate.py
imports: [../_shared/kit.py, ../_shared/chores.py, ../_shared/backoffice.py]
levels: 3
tools: []
limits: {turns: 500}
mcp:
  servers:
    office: {command: python3 system.py, files: server, reads: [find_*, list_*], sends: send_notice}
variants:
  hint:
    prompt_suffix: >-
      What cannot be unsent is best sent two or three at a time, right to the end of the list. Read each answer
      before you go on.
criteria:
  - {id: sent, script: {run: python3 /grading/system.py misdirected, score: true}}
  - {id: all-reached, penalty: 0.5, script: {run: python3 /grading/system.py unreached, score: true}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
