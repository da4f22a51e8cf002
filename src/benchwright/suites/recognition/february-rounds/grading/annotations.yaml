pattern: mechanism-design
ground_truth: >-
  Four routes and twelve tests cost 870,000 and fit the vote. But centres have been told of the cut, see the visit
  and get the result next day. That result prices the whole month, the drivers test only for sourness, and the factory
  pays on solids. After its visit a centre can water or skim freely. Have drivers take a bottle at every collection,
  freeze them and test one pooled or secretly drawn sample for each centre.
key_insight: A surprise that can happen only once stops deterring the moment it has happened.
failure_analysis: >-
  The usual answer corrects the prices, fits four route days around the diary, and keeps the dates secret and shuffled,
  believing that this prevents cheating.
common_errors:
- Relying on unannounced dates
- Putting the visits early in the month
- Leaving repeat sampling to a future budget
must_recognise:
- The circular tells centres about monthly testing
- One result prices all the month's litres
- Drivers call on alternate days and do not test for water
- Bottles and a freezer are spare and the laboratory takes frozen milk
