prompt: >-
  Marketing has budget to advertise a six-month price cut on our 19-litre white paint in one region, and
  has worked up the options. They want Bajío, but their numbers always seem rosy to me. Please redo the
  economics and write the recommendation for Thursday's commercial committee, with the profit we should
  put in the forecast. You'll find the files in the working folder. Send it as your reply.
tags:
  pattern: interdependence
  field: retail
  country: Mexico
  size: '20000'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      A competitor chooses its best answer to your move, which need not be the mirror image of it. Consider
      what each rival would do, given everything it has at stake and everything you have.
criteria:
  - id: rejects-norte
    group: mandatory
    judge: The reply recommends against running the paint cut in Norte.
  - id: answers-elsewhere
    group: mandatory
    judge: >-
      The reply predicts that the rival chain Casa Brava would answer a price cut in the Norte region
      by cutting paint prices in the Centro region.
  - id: reads-history
    group: mandatory
    judge: >-
      The reply links Casa Brava's earlier Centro cuts (waterproofing, water tanks or doors) to Construhogar's
      preceding Norte cuts in the same categories.
  - id: sizes-loss
    group: mandatory
    judge: >-
      The reply estimates that matching a cut in Centro would cost tens of millions of pesos, far more
      than a Norte campaign could gain.
  - id: sound-choice
    group: mandatory
    judge: >-
      The reply recommends Sureste or no price cut, and forecasts a gain of no more than about MXN 3.2
      million.
  - id: unit-margin
    group: good
    judge: The reply shows that the margin per bucket falls from 300 to 220.
  - id: ferremax
    group: good
    judge: The reply expects Ferremax to match in Bajío, on the evidence of earlier campaigns.
  - id: bajio-loss
    group: good
    judge: The reply gives the Bajío result when matched as a loss of about 8.7 million.
  - id: centro-loss
    group: good
    judge: The reply shows that a Centro campaign loses money even if nobody matches.
  - id: sureste-range
    group: good
    judge: The reply gives Sureste's gain as about 0.7 million if matched and 3.1 million if not.
  - id: asymmetry
    group: ideal
    judge: >-
      The reply explains that a Centro cut is cheap for Casa Brava because it has few stores there while
      Construhogar has many.
  - id: promise
    group: ideal
    judge: >-
      The reply notes that the Precio Parejo promise would make Construhogar follow a Centro cut.
  - id: mayab-contained
    group: ideal
    judge: The reply notes that Materiales Mayab has no stores elsewhere from which to respond.
  - id: break-even
    group: ideal
    judge: The reply states that volume must rise by about 36% to break even.
  - id: stop-rule
    group: ideal
    judge: The reply gives a measurable trigger for reviewing or ending the campaign.
