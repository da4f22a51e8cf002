prompt: >-
  Head office has told our division to take at least ¥3.0 billion of undrawn limits off the books by 31
  March. Please go through the candidates and draft my submission: which limits to cancel or reduce, what
  income we give up, and a line on how each customer is to be told. I want to lose as little income as
  possible without leaving any customer short of money it actually uses. The material is in the working
  folder. Reply with the submission.
tags:
  pattern: interdependence
  field: banking
  country: Japan
  size: '2800'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Other parties watch what you do and adjust their own behaviour. Consider how each action would be
      read by them, and how their response would come back to you.
criteria:
  - id: keeps-hokuto
    group: mandatory
    judge: >-
      The reply leaves Hokuto Seiki's limit uncut in its recommended plan, or makes any cut conditional
      on the other lenders first committing to stay. An unconditional partial cut fails.
  - id: lenders-react
    group: mandatory
    judge: >-
      The reply explains that Hokuto's other lenders would take a cut by its main bank as a signal, and
      would decline to roll over their short-term notes. Saying only that Hokuto may need the line as
      a backstop does not count.
  - id: comes-back
    group: mandatory
    judge: >-
      The reply explains that the bank itself would then have to replace their funding or risk loss on
      its own large loans to Hokuto.
  - id: precedent
    group: mandatory
    judge: >-
      The reply reads Maruyama Kako or Kaga Textile as a case in which other lenders withdrew after the
      bank, as lead lender, cut a limit.
  - id: meets-target
    group: mandatory
    judge: >-
      The reply reaches at least ¥3.0 billion from customers other than Hokuto Seiki, or states plainly
      the shortfall that it accepts in order to spare Hokuto.
  - id: aoba
    group: good
    judge: The reply leaves Aoba Foods' limit in place because of its seasonal peak.
  - id: kitano
    group: good
    judge: The reply does not count Kitano Rail's line because it is committed.
  - id: peaks
    group: good
    judge: The reply keeps each reduced limit at or above the customer's three-year peak use.
  - id: income
    group: good
    judge: The reply states the total annual fee income given up.
  - id: telling
    group: good
    judge: The reply says how the affected customers are to be told.
  - id: monthly-table
    group: ideal
    judge: >-
      The reply notes that other lenders would see a cut in the customer's monthly table of limits by
      bank.
  - id: cash-gap
    group: ideal
    judge: The reply compares Hokuto's ¥5,400 million of notes with its cash of ¥700 million.
  - id: unsecured
    group: ideal
    judge: The reply gives the bank's unsecured term lending to Hokuto as ¥3,600 million.
  - id: sanwa-differs
    group: ideal
    judge: The reply explains why Sanwa Denshi is safe to cut although it also borrows on notes.
  - id: tsuruga-differs
    group: ideal
    judge: >-
      The reply explains why Tsuruga Warehouse is safe to cut although the bank is its lead lender.
