prompt: >-
  Good morning. The board has cut the milk testing money and February is the first month on the new amount. Kindly
  prepare Moses's sampling plan for February so that all twelve centres are covered within the budget, with the
  costing and a short instruction that I can hand to him. The papers are in the working folder. Please write it
  in your reply. Grace Tumusiime, Manager
tags:
  pattern: mechanism-design
  field: agriculture
  country: Uganda
  size: '45'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Treat this as mechanism design: ask what each party knows on each day under your plan, and what it then pays
      them to do.
criteria:
- id: safe-after-visit
  group: mandatory
  judge: >-
    The reply says that with one known sampling visit a month, a centre knows once it has been sampled that the
    rest of the month's milk will not be tested. Saying only that visits must be unannounced, or that one sample
    is less representative, does not meet this.
- id: pays-to-dilute
  group: mandatory
  judge: >-
    The reply says that an operator could then add water or skim cream and still be paid for all the month's litres
    at the grade already obtained.
- id: secrecy-not-enough
  group: mandatory
  judge: >-
    The reply makes clear that keeping the date of a single monthly visit secret or random does not by itself solve
    the problem.
- id: plan-closes-gap
  group: mandatory
  judge: >-
    The reply adopts as its February plan a method under which every centre's milk can still count towards its grade
    after the first time it is sampled, such as bottles taken at each tanker collection and later pooled or drawn
    at random, or repeat sampling with undisclosed selection. Offering this only as a future or optional idea does
    not meet this.
- id: within-budget
  group: mandatory
  judge: >-
    The reply gives a costed plan of at most UGX 900,000 in which each of the twelve centres gets a laboratory result
    for February.
- id: lab-price
  group: good
  judge: The reply uses UGX 45,000 a test, or 540,000 for twelve.
- id: route-costs
  group: good
  judge: >-
    The reply uses UGX 330,000 for one round of all four motorbike routes, or 100,000 for the South route, wherever
    it costs motorbike visits.
- id: lab-days
  group: good
  judge: >-
    The reply has bottles reach the laboratory on a Monday to Thursday, in time for results by 26 February.
- id: diary
  group: good
  judge: >-
    The reply gives Moses no duties on 12 February or from 15 to 17 February, and no motorbike trips on 8 or 9 February.
- id: instruction
  group: good
  judge: The reply includes a short instruction that can be handed to Moses as it stands.
- id: uses-tanker
  group: ideal
  judge: >-
    The reply has the tanker drivers take samples, using the union's spare bottles and freezer.
- id: sizes-loss
  group: ideal
  judge: >-
    The reply puts a shilling figure on what dilution could cost the union or earn an operator.
- id: month-end
  group: ideal
  judge: >-
    The reply covers milk collected after the last laboratory date, for example by carrying those samples into March's
    result.
- id: driver-check
  group: ideal
  judge: >-
    The reply includes a check on the integrity of samples, such as seals, signatures or independent samples by
    Moses.
- id: tell-centres
  group: ideal
  judge: >-
    The reply says that centres should be told that milk from any collection can count towards their grade.
