- id: DOC-410
  title: Bank rec checklist (old)
  folder: Finance
  status: archived
  modified: 2023-04-03T10:00
  content: Tick off what matches. Write off differences under $100 to Sundries.
- id: DOC-411
  title: Month-end bank reconciliation
  folder: Finance
  status: final
  modified: 2026-07-03T10:00
  content: |
    Work on the month's unreconciled lines. Do not touch lines dated after the month's end.
    1. A bank line matches a ledger entry for the same party and amount, dated up to five days before it.
       Mark both reconciled, and set matched_to on the ledger entry to the bank line.
    2. One deposit may cover several ledger entries. Each of them points to that bank line.
    3. For a bank fee with no ledger entry, post one: same date and amount, category Bank fees. The bookkeeper ticks off that pair.
    4. If the two sides are plainly the same item but the amounts differ, flag both. Never post a correction.
    5. If something was entered in the ledger twice (same reference), match the earlier entry and flag the later.
    6. Ledger payments that had not reached the bank by the month's end are unpresented. Leave them unreconciled.
- id: DOC-412
  title: Spring price list
  folder: Sales
  status: final
  content: Natives from $8.50, fruit trees from $42. Trade customers get 15% off.
- id: DOC-413
  title: Irrigation plan
  folder: Growing
  content: Move tunnel 3 to drip lines before December.
