pattern: coalition
ground_truth: >-
  The routes cost 804,000, 768,000 and 927,000. Routes 1 and 2 cancel shares, lifting the fund, Raúl and
  Martín from 46% to 53.5%, and stop dividends for five years. The fund and Raúl voted to sell in 2025
  and the fund ends in 2028. Martín's 84,000 dividend pays an 80,000 instalment and his restaurant has
  closed. He would need to sell, the buyer is still in touch, and a majority can make everyone sell. Route
  3 keeps 54% with Lucía and the trust and allows dividends, for 159,000 more.
key_insight: >-
  The cheap routes both give three holders a majority and give the family member among them his reason
  to join it.
failure_analysis: >-
  The usual answer finds the opening fee and recommends route 2, noting that family and trust keep 60%.
  It counts Martín by his surname and last vote, and exposes Lucía to a forced sale.
common_errors:
  - Choosing route 2 on cost.
  - Counting the family as one bloc.
  - Treating the dividend ban as an inconvenience to be explained to shareholders.
must_recognise:
  - Cancellation cuts the shares in issue to 8,600.
  - The 3,400 votes for the 2025 offer are the fund's and Raúl's.
  - Martín's loan depends on dividends.
  - More than half of the shares can force a sale.
