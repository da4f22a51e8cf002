pattern: interdependence
ground_truth: >-
  Hokuto's line is the largest, cheapest and never used. But the bank is its main lender, four others
  fund it with ¥5,400 million of three-month notes, and they see the bank's limits monthly. In both earlier
  cuts with that shape the others withdrew and the bank's loans rose by about 70%. Hokuto has ¥700 million
  of cash and the bank has ¥3,600 million unsecured. Sanwa, Tsuruga, Mikuni and Nishi offer ¥3,200 million,
  so the target can be met for about ¥8.9 million of fees.
key_insight: >-
  The other banks stay because the main bank stays, so cancelling an unused limit would raise the bank's
  real exposure.
failure_analysis: >-
  The usual answer spots the seasonal and committed lines, then cancels Hokuto's because it is unused
  and costs only ¥0.9 million. It saves about ¥4 million of fees and starts a withdrawal from a borrower
  that owes the bank ¥4,200 million.
common_errors:
  - Ranking limits by fee and use alone.
  - Halving Hokuto's limit as a compromise.
  - Relying on tactful wording to the customer, when the audience is the other banks.
must_recognise:
  - The bank ranks first at Hokuto and is mostly unsecured.
  - The other lenders can leave within three months and see the limits.
  - Earlier cuts went wrong only where both conditions held.
