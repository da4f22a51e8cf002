pattern: mechanism-design
ground_truth: >-
  With gate delays removed, the top three are Indus, Chenab and Margalla, which by vendor number are the term carriers.
  Their 14,000 term loads are priced from the mean of 1,200 spot awards. Left alone on the panel, each gains far
  more from a high index than from winning a spot load. One per cent costs 14.8m against 4.8m saved. Keep at least
  two carriers without term contracts, or change the index first.
key_insight: >-
  The small auction is the price-setting device for the large contracts, and only the carriers without term contracts
  have reason to compete in it.
failure_analysis: >-
  The usual answer corrects Chenab's score, keeps the top three and reports about 4.8m, perhaps less a small price
  difference on past bids.
common_errors:
- Choosing on corrected scores alone
- Costing only the spot loads
- Treating past bids as a forecast
- Keeping a single outsider, which need only just undercut the others
must_recognise:
- Table R is the mean awarded spot rate
- Term loads are priced from Table R
- V114, V127 and V131 are the top three
- Term volume is nearly twelve times spot volume
