# benchwright canary c259717d-7112-42ee-954c-d7d2e8c51669
prompt: Add up amounts.txt into total.txt.
criteria:
- id: total
  file:
    path: total.txt
    equals: '42'
tags:
  family: sums
