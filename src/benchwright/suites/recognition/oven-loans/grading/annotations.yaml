pattern: signalling
ground_truth: >-
  Naidoo's is over the sales limit. Khanya and Sunrise top the guide, partly on zero days to pay. But both had 30-day
  accounts until July and have bought pro forma since September. There is no discount and both are overdrawn at
  21%, so the change is unlikely to be their choice. The mill, which sees them weekly, has stopped risking its own
  money. Lethabo pays on the day only because it is new. Fund Mokoena, Ubuhle and Lethabo; defer the other two.
key_insight: >-
  The best-informed creditor's terms are its real reference, and the scoring guide reads them backwards.
failure_analysis: >-
  The usual answer finds the ineligible applicant, applies the guide and funds Khanya and Sunrise, praising their
  improved payment.
common_errors:
- Reading same-day payment as strength
- Believing the warm references
- Treating Lethabo like the other two
- Approving with a routine check
must_recognise:
- Documents change from INV to PF
- The mill has one price list
- Both are overdrawn
- The rep calls weekly and the accounts are ten months old
- Accounts open only after a year
