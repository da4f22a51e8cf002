pattern: coalition
ground_truth: >-
  The true cost is 18.0 million, 15.0 of it fixed. No group gains by leaving alone. But Kao, Tanaka and
  Yeh share Building 4 and its header, have seen the list price, and use 24,000 litres against the unit's
  27,375. They would pay 8.64 million under Scheme 1 or 7.87 under Scheme 2, against 5.4 together. If
  they go, the rest pay 637 a litre and NMR leaves too. A tariff that lasts holds the three at or under
  5.4 million and recovers the rest from the other four, each below its own alternative.
key_insight: >-
  The price ceiling is set by what three neighbours can do together, not by what each group can do alone.
failure_analysis: >-
  The usual answer removes the roof, confirms that each bill is below 5.4 million, and chooses a fair-looking
  usage price or blend. Nearly half of the volume then leaves and the lease falls on those who stay.
common_errors:
  - Recommending 360 a litre or a blend of the two schemes.
  - Mentioning a shared unit as a risk while leaving the bills unchanged.
  - Relying on a lock-in that the three have no reason to sign.
must_recognise:
  - Meters G05, G11 and G14 are in one building with one header.
  - One compact unit covers all three.
  - Groups may choose their suppliers.
  - The plant's costs are mostly fixed.
