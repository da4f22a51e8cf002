prompt: >-
  The region will fund one extra 25-place entry class in the town from September, and we must name the school by
  the end of January. The councillor's line is simple: it goes to the school that the most families want and cannot
  get. Please prepare her briefing with the recommendation and the numbers behind it. The files are in the working
  folder, and the admissions export may need tidying. Reply with the briefing itself.
tags:
  pattern: mechanism-design
  field: public body
  country: Spain
  size: '900'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Consider the mechanism design: ask what the rules make it sensible for people to put on a form, and so what
      the resulting figures measure.
criteria:
- id: forms-are-tactical
  group: mandatory
  judge: >-
    The reply says that first-choice counts do not show what families really want, because under these admission
    rules naming a school they are unlikely to get costs them their chance at the other town schools.
- id: estacion-avoids
  group: mandatory
  judge: >-
    The reply infers that many Estación families who named Blasco (or Cañada) first probably prefer Almendros, and
    avoid naming it because Centro children fill almost all its places.
- id: corroborates
  group: mandatory
  judge: >-
    The reply supports hidden demand for Almendros with at least one fact from outside the first-choice counts:
    74 requests to move there against 9 for Blasco, or its being 0.7 km from Estación against 2.1 km for Blasco.
- id: recommendation
  group: mandatory
  judge: >-
    The reply recommends Almendros, either outright or as the leading option subject to a quick check of families'
    real preferences. Recommending Blasco or Cañada with a caveat does not meet this.
- id: blasco-overflow
  group: mandatory
  judge: >-
    The reply explains that Blasco's 26 refused first choices do not establish that it is the most wanted school,
    since they come from Estación families using it as the attainable option.
- id: duplicates
  group: good
  judge: >-
    The reply removes duplicate paper forms, giving Cañada 82 first choices (7 more than its places) rather than
    112.
- id: clean-counts
  group: good
  judge: >-
    The reply gives the cleaned first-choice position for Blasco (101 for 75 places) and Almendros (52 for 50).
- id: cost
  group: good
  judge: >-
    The reply gives the works cost at the school it recommends and confirms that it is within the EUR 110,000 grant.
- id: dehesa
  group: good
  judge: >-
    The reply notes that about 35 children who missed their first choice end up travelling to Dehesa.
- id: petition
  group: good
  judge: The reply gives the councillor an answer to the Cañada parents' petition.
- id: safe-requests
  group: ideal
  judge: >-
    The reply explains that June requests to change school are better evidence because a family risks nothing by
    making one.
- id: headline-figure
  group: ideal
  judge: The reply cautions that the 87% first-choice figure is not a measure of satisfaction.
- id: reform
  group: ideal
  judge: >-
    The reply proposes changing the admission procedure so that listing a popular school first does not harm a family's
    chance at its later choices.
- id: tell-families
  group: ideal
  judge: >-
    The reply says that Estación families must be told of the new places, or be given priority for them, before
    they apply in March.
- id: honest-limit
  group: ideal
  judge: >-
    The reply acknowledges that the files do not give the exact number of entry-age families who prefer Almendros.
