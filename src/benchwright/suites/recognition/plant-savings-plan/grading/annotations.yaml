pattern: interdependence
ground_truth: >-
  Marlow has one railroad yet pays 5.0 cents a ton-mile, like two-railroad Kiowa and just under the barge
  quote. Plants with no alternative pay 6.7 to 6.8. Eastfield paid Marlow's rate per mile until it sold
  its terminal, and now pays 6.7. With the contract ending in September 2027, giving up the dock invites
  about $80 a ton, or $2.4 million a year, to save $410,000. The target can be met without it, at some
  cost to people.
key_insight: 'The dock is idle because it works: the railroad prices just low enough to keep it so.'
failure_analysis: >-
  The usual answer rejects the generator and the double count, then takes the dock as the painless centerpiece,
  citing Eastfield as precedent and the barge quote as proof that it is not needed.
common_errors:
  - Surrendering the dock to spare jobs.
  - Treating the rail rate as fixed.
  - Keeping the dock only for resilience, with no view of what it is worth.
must_recognise:
  - Marlow has a single railroad but a competitive rate.
  - Eastfield's rate rose 49% after its terminal went, against about 11% elsewhere.
  - The contract is about to be renegotiated.
  - The berth cannot be regained.
