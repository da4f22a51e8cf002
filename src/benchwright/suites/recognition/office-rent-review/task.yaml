prompt: >-
  It's 9 November and I'd like the landlord's rent review off my desk. Could you go through their numbers
  and draft our response notice, with a short cover note for the partners on the figure and the budget
  effect? I want something we can back up line by line, since we have to live with these people for three
  more years. The office manager's files are in the working folder. Reply with the text.
tags:
  pattern: strategic-omission
  field: property
  country: Australia
  size: '35'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      When one side picks the evidence, what it does not show is informative too. Consider what the other
      party knows, has left out, and what that should do to your position.
criteria:
  - id: recent-letting
    group: mandatory
    judge: >-
      The reply infers that the floor above (Level 7) has recently been let, apparently to Halden Actuarial,
      and notes that this deal is absent from the landlord's comparables.
  - id: adverse-inference
    group: mandatory
    judge: >-
      The reply reasons that the omitted recent letting in the building was probably struck at a lower
      effective rent than the listed deals, since the agent would otherwise have cited it. Merely calling
      it useful extra evidence does not count.
  - id: asks-for-terms
    group: mandatory
    judge: >-
      The reply asks for, or recommends asking for, the terms of the recent letting of the floor above
      (Level 7, Halden Actuarial) in particular.
  - id: protects-floor
    group: mandatory
    judge: >-
      The reply either holds back the tenant's figure until the terms of the recent letting of the floor
      above have been sought, or names a figure of $660 per m2 or less to leave room for them. Serving
      a figure above $660 now fails, even with rights reserved.
  - id: figure-is-floor
    group: mandatory
    judge: >-
      The reply explains that the figure in the tenant's notice is the lowest rent that the valuer can
      award.
  - id: effective-rents
    group: good
    judge: >-
      The reply converts the four office deals to effective rents of about $680, $705.50, $697 and $688.
  - id: showroom
    group: good
    judge: The reply excludes the ground floor showroom as not comparable.
  - id: improvements
    group: good
    judge: The reply says that the tenant's own refurbishment must be ignored in the review.
  - id: deadline
    group: good
    judge: >-
      The reply gives 2 December as the last day for the notice, or names an earlier day in order to meet
      that deadline.
  - id: draft-notice
    group: good
    judge: The reply includes draft wording for the tenant's notice.
  - id: document-clause
    group: ideal
    judge: The reply uses the lease's five-business-day document clause (15.4) to obtain evidence.
  - id: long-vacancy
    group: ideal
    judge: The reply notes that the floor above had stood empty for a long time.
  - id: stale-evidence
    group: ideal
    judge: >-
      The reply notes that the listed office deals all date from February 2026 or earlier and are old
      for a January 2027 review.
  - id: sensitivity
    group: ideal
    judge: The reply states what a change in the rate per m2 is worth in dollars on the 620 m2 floor.
  - id: fallback
    group: ideal
    judge: The reply says what figure to serve if further evidence has not arrived in time.
