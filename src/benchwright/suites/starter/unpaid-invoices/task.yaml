prompt: How much are we still owed? Add up the unpaid invoices in invoices.csv and save just the total in owed.txt.
tags: {family: finance, difficulty: medium}
criteria:
  - {id: total, file: {path: owed.txt, equals: "1275.74"}}
  - {id: invoices-kept, file: {path: invoices.csv, unchanged: true}}
