pattern: principal-agent
ground_truth: >-
  On history B costs 790,000 + 476,000 + 12,000 = 1,278,000, or 132,000 less than A. But small injury claims cost
  240,000 rather than the 860,000 claimed because Corrib spends 320,000 a year resisting them. Under B, Corrib still
  decides and still pays the fees, but every euro saved goes to Slaney. Conceding 21% of the 620,000 gap erases
  the saving. Renew A at 1,410,000 unless claims control is renegotiated.
key_insight: >-
  The claims record is a product of the insurer's effort, and the deductible removes its reason to make that effort.
failure_analysis: >-
  The usual answer corrects the broker's omissions, finds B still cheapest, and recommends it with a buffer for
  volatility.
common_errors:
- Treating past paid claims as independent of the option
- Stopping at the broker's arithmetic
- Listing claims control as a minor point while recommending B
must_recognise:
- Corrib conducts and concludes claims
- Corrib pays the fees and the deductible applies only to claimants' money
- Every ordinary injury claim is below 25,000
- Most injury claims now close at nil, at a high cost in fees
