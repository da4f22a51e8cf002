pattern: signalling
ground_truth: >-
  A line gives 4,400 trays a month. Returns total 18,500, which would need five lines. But Rabwa, which says 8,000,
  signed for three years on schedule 2, best only between 2,000 and 5,000; at 8,000 that wastes 259,200 dinars,
  and its finance contact chases 46. A high return is free and holds slots. Every other customer's schedule fits
  its return. Plan on at most 15,500 and order one line.
key_insight: >-
  The forecast is free and the tariff choice is not, so the tariff shows what the customer expects.
failure_analysis: >-
  The usual answer corrects the rated capacity and the quarterly return, then orders two lines, or stages the second
  on the opening of the wing.
common_errors:
- Summing the returns
- Reading the schedule as a billing matter or an upsell
- Asking Rabwa to reconfirm at no cost
must_recognise:
- Schedules 2 and 3 break even at 5,000
- The customer picks its schedule for the term
- Returns hold slots and carry no charge
- Rabwa's finance contact is careful
