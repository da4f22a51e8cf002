pattern: interdependence
ground_truth: >-
  Bajío loses 8.7 million once Ferremax matches, as it always has. Norte then looks best, gaining 7.4
  million unmatched and 1.6 matched, and Casa Brava has never matched a campaign there. But two to three
  weeks after each of the three Norte campaigns it cut the same category in Centro, where it has 7 stores
  to Construhogar's 128, and stopped just after the campaign did. The price promise makes Construhogar
  follow, which on paint costs about 51 million. Sureste gains 0.7 to 3.1 million against a rival with
  no other market.
key_insight: Casa Brava does respond, in the region where a cut costs it least and Construhogar most.
failure_analysis: >-
  The usual answer corrects Marketing for local matching, feels it has allowed for competitors, and picks
  Norte as profitable either way. That risks about 51 million to gain at most 7.4.
common_errors:
  - Choosing Norte because Casa Brava never matches there.
  - Reading the price log one region at a time.
  - Mentioning a price war in general while forecasting a Norte gain.
must_recognise:
  - The categories and dates of the Centro cuts follow the Norte campaigns.
  - The two chains' store counts are mirror images.
  - The price promise spreads a cut by 7 stores across 128.
