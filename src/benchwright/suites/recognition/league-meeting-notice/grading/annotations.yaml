pattern: coalition
ground_truth: >-
  Returns show streaming at 9-3 and the venue standard at 8-4. Harbour, Capital and Plains lose 37,000
  to 53,000 each from streaming and have nothing at stake on venues. Westland and Far North gain 18,000
  from streaming but lose 58,000 and 66,000 on venues, which they cannot stop alone. Trading votes defeats
  both motions, streaming at seven votes and venues at 5-7. The same five did this in 2025, with the small
  clubs delivering first. As amendments are barred, the notice itself must drop the venue standard or
  lift its cost from those two.
key_insight: Putting both motions on one agenda gives two losing minorities something to trade.
failure_analysis: >-
  The usual answer fixes the proxy and the late arrival, puts streaming first and reports a margin of
  one. It leaves the venue motion in place and loses a deal that cannot be brought back in time.
common_errors:
  - Taking the returns at face value.
  - Relying on agenda order.
  - Bundling the motions.
  - Planning to offer an amendment from the floor.
must_recognise:
  - The three streaming opponents decide the venue vote at no cost to themselves.
  - Two streaming supporters care far more about venues.
  - The 2025 votes show these five cooperating.
  - Streaming does not need the venue standard.
