pattern: strategic-omission
ground_truth: >-
  The extras come to 28,149.60 after 7,512 of deductions. Block D must not be accepted, paid out or built
  on. The laboratory spent three full days there with the load frame, against one in each other block,
  and only the last is billed. A fee is repaid only with its report, so a contractor that bills a 22 dollar
  courier has given up about 6,696 rather than show two reports. It picks the piles, the ground is fill
  and no driver was on site to repair anything.
key_insight: >-
  The charges that are missing matter more than those that are padded: the contractor appears to have
  tested until one set passed.
failure_analysis: >-
  The usual answer checks each claimed line against the gate book, finds three real overcharges and a
  pass for every block, and recommends acceptance. That saves 7,512 and releases the retention, the bond
  and the contractor's liability for 1,800 doubtful piles.
common_errors:
  - Paying 212,149.60 and signing the Certificate.
  - Treating the unbilled visits as a saving or as a late invoice to guard against.
  - Holding money but letting modules be mounted on block D.
must_recognise:
  - The load frame was in block D on 27 October, 30 October and 6 November.
  - Test fees are repaid only against the report.
  - A failed set puts wider testing and repair on the contractor.
  - Acceptance, including by mounting modules, ends its liability for the piles.
