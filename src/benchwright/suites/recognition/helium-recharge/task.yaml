prompt: >-
  The ministry subsidy for our helium plant ends this year, so from 2027 the user groups must cover its
  whole cost. Finance has sketched two ways to charge. Please check their cost base, pick a scheme or
  improve on them, and give me a one-page proposal with each group's annual bill that I can take to the
  users' meeting. The papers are in the working folder; write the proposal in your reply.
tags:
  pattern: coalition
  field: research
  country: Taiwan
  size: '900'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Parties who have no good option alone may have one together. Test any plan against what groups of
      them could do, as well as each one singly.
criteria:
  - id: names-three
    group: mandatory
    judge: >-
      The reply identifies Quantum devices (Kao), Surface microscopy (Tanaka) and Correlated materials
      (Yeh), the Building 4 groups, as able to leave the plant together by sharing one compact liquefier.
  - id: joint-comparison
    group: mandatory
    judge: >-
      The reply compares those three groups' combined bill (about 7.9 million or more under Finance's
      schemes) with the 5.4 million cost of one shared unit.
  - id: rejects-both
    group: mandatory
    judge: >-
      The reply declines to recommend either a single per-litre price or equal fixed shares as they stand,
      because those three groups would be better off leaving.
  - id: prices-to-keep
    group: mandatory
    judge: >-
      The reply proposes bills under which Quantum devices, Surface microscopy and Correlated materials
      together pay no more than about 5.4 million a year (up to 6.0 million if the excess is justified
      by switching costs or backup supply).
  - id: recovers-cost
    group: mandatory
    judge: >-
      The reply proposes bills, with those three groups paying less per litre than the others on average,
      that together recover the plant's full cost (18 million a year, or 19.5 million if the roof is left
      in).
  - id: roof
    group: good
    judge: The reply removes the 1.5 million roof repair from the cost base.
  - id: scheme-one
    group: good
    judge: The reply gives the corrected single price as 360 a litre.
  - id: all-bills
    group: good
    judge: The reply states an annual bill for each of the seven groups.
  - id: capacity
    group: good
    judge: >-
      The reply checks that the three groups' 24,000 litres fit within one compact unit's output.
  - id: fixed-stays
    group: good
    judge: The reply notes that the plant's 15 million of fixed cost would remain if users left.
  - id: price-after-exit
    group: ideal
    judge: >-
      The reply calculates that the remaining users would pay about 637 a litre, or 16.56 million in all,
      if the three left.
  - id: further-exit
    group: ideal
    judge: >-
      The reply notes that after such an exit a further group, such as NMR, would find it cheaper to leave
      too.
  - id: others-stay
    group: ideal
    judge: >-
      The reply checks that each of the other four groups pays less under the proposal than under its
      own best alternative.
  - id: explains-fairness
    group: ideal
    judge: >-
      The reply gives the other four groups a reason to accept paying more per litre: they would pay more
      still if the three left.
  - id: commitment
    group: ideal
    judge: >-
      The reply asks for a multi-year commitment from the three groups in return for their price.
