prompt: >-
  Laurentide has sent its yearly service credit claim, this time with an offer to settle. Can you work
  out what we really owe, tell me whether the offer is a good deal, and draft my answer to Colette? They're
  our third-largest account and I'd like this closed before year end. Everything is in the working folder.
  Just put it all in your reply.
tags:
  pattern: strategic-omission
  field: software
  country: Canada
  size: '60'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      What a careful counterparty chooses not to say or claim can be evidence in itself. Ask what has
      been left out and why.
criteria:
  - id: deliberate
    group: mandatory
    judge: >-
      The reply treats the customer's failure to claim the three long outages (2291, 2352, 2388) as probably
      deliberate, rather than as an oversight, goodwill or a lack of night-time impact.
  - id: log-motive
    group: mandatory
    judge: >-
      The reply explains that claiming the three unclaimed outages would require gateway logs that could
      reveal use which the customer has not paid for.
  - id: extra-site
    group: mandatory
    judge: >-
      The reply identifies probable use from an unlicensed office, the acquired Visayan Claims Services
      or Cebu operation.
  - id: no-mutual-release
    group: mandatory
    judge: >-
      The reply advises against accepting the mutual full and final settlement as worded, because it would
      waive the supplier's (Scanwell's) claim to unpaid site fees.
  - id: draft-preserves
    group: mandatory
    judge: >-
      The reply includes a draft to Colette that limits any settlement to service credits, or defers settlement,
      so that Scanwell's fee claims survive.
  - id: sandbox
    group: good
    judge: The reply rejects the 6,000 for incident 2330 because it affected only the sandbox.
  - id: maintenance
    group: good
    judge: The reply rejects the 6,000 for incident 2371 as announced maintenance.
  - id: valid-total
    group: good
    judge: The reply gives the valid part of the submitted claim as 16,500.
  - id: unclaimed-total
    group: good
    judge: The reply values the three unclaimed outages at 27,000 in all.
  - id: claim-window
    group: good
    judge: The reply notes that further credits can be claimed until 31 January.
  - id: time-zone
    group: ideal
    judge: >-
      The reply notes that the three unclaimed outages fell in weekday working hours in the Philippines.
  - id: other-nights
    group: ideal
    judge: >-
      The reply notes that the customer did claim other night-time outages (in February or on a Saturday),
      so the hour alone does not explain the gap.
  - id: fee-size
    group: ideal
    judge: The reply sizes the possible unpaid fee using the rate of 60,000 a year per site.
  - id: verifies
    group: ideal
    judge: >-
      The reply proposes checking the gateway logs or using the right to check records before asserting
      a breach.
  - id: courteous
    group: ideal
    judge: The reply keeps the draft to Colette free of any accusation of concealment or bad faith.
