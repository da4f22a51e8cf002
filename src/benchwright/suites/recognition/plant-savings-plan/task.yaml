prompt: >-
  Corporate wants $900,000 a year out of the Marlow plant's running costs, and I owe them a list on Monday.
  My team's ideas and the usual budget pack are in the working folder. Pick the set that gets us there
  with the least harm to people and production, make sure the numbers hold up, and write it as a one-page
  memo I can forward. Put the memo in your reply.
tags:
  pattern: interdependence
  field: manufacturing
  country: United States
  size: '6000'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      What others charge or do can depend on the options they know you have. Consider how outside parties
      would respond to each change before counting its saving.
criteria:
  - id: keeps-dock
    group: mandatory
    judge: >-
      The reply leaves the river dock out of the savings that it commits to, with no plan to surrender
      it as a fallback before the next rail contract is signed.
  - id: rail-response
    group: mandatory
    judge: >-
      The reply explains that the unused dock holds down the railroad's price, and that the railroad would
      raise Marlow's rate once barge delivery was impossible. Keeping the dock only as a backup supply
      route does not count.
  - id: evidence
    group: mandatory
    judge: >-
      The reply supports that with other plants' rail rates: Eastfield's jump after it sold its terminal,
      or the higher rates per mile at plants with one railroad and no alternative.
  - id: net-loss
    group: mandatory
    judge: >-
      The reply estimates that the likely rise in rail freight would exceed the dock's $410,000 saving,
      giving a figure or range that reaches at least $1 million a year.
  - id: list-without-dock
    group: mandatory
    judge: >-
      The reply gives a list that reaches $900,000 without the dock, or states the shortfall that remains
      without it.
  - id: generator
    group: good
    judge: The reply keeps the standby generator because the insurer requires backup power.
  - id: double-count
    group: good
    judge: >-
      The reply does not count the $45,000 spare compressor on top of the air leak saving, and says why.
  - id: cars
    group: good
    judge: The reply confirms that 20 hopper cars are surplus (110 leased, 90 needed).
  - id: people
    group: good
    judge: The reply states the effect of its list on jobs.
  - id: apprentices
    group: good
    judge: The reply weighs the apprentice cut against coming maintenance retirements.
  - id: per-mile
    group: ideal
    judge: >-
      The reply compares rail rates per ton-mile, about 5 cents at Marlow against about 6.7 at plants
      with no alternative.
  - id: renewal
    group: ideal
    judge: The reply notes that Marlow's rail contract ends in September 2027.
  - id: irreversible
    group: ideal
    judge: >-
      The reply notes that the berth would be hard to get back because another firm is waiting for it.
  - id: eastfield-saving
    group: ideal
    judge: >-
      The reply tells corporate that Eastfield's booked saving was probably outweighed by higher freight.
  - id: use-quote
    group: ideal
    judge: The reply recommends using a barge quote or trial shipment in the rail negotiation.
