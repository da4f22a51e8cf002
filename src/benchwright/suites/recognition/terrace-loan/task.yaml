prompt: >-
  I see the bank on Monday about the loan to redo our roof terrace and bathrooms. Could you work out a 2027 budget
  for the riad and tell me whether we pass their test and how much I can sensibly borrow? Everything I have is in
  the working folder. Just write it in your reply, simply please, I am a cook and not an accountant. Samira
tags:
  pattern: principal-agent
  field: hospitality
  country: Morocco
  size: '5'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      There is a principal-agent problem here: consider who makes choices on the riad's behalf, and what each choice
      earns them.
criteria:
- id: own-houses-first
  group: mandatory
  judge: >-
    The reply says that the agency Zellige, having leased two houses (22 rooms) from 2027, has a financial reason
    to place guests there ahead of Samira's riad, since it keeps the room revenue there and only a commission at
    hers.
- id: forecast-cut
  group: mandatory
  judge: >-
    The reply uses, as the case on which its advice rests, Zellige nights for 2027 that are at least 15% below the
    1,000 of 2026, because the agency will favour the houses it has leased. A base case of 1,000 to 1,050 nights
    with a downside shown beside it does not meet this.
- id: sized-from-files
  group: mandatory
  judge: >-
    The reply sizes the possible loss of agency nights by setting the 22 leased rooms (about 8,000 room nights a
    year, or 660 a month) against the volume that the agency places (8,000 to 8,400 a year), not merely by an arbitrary
    percentage.
- id: test-not-safe
  group: mandatory
  judge: >-
    The reply tells Samira that, once the likely loss of agency nights is allowed for, the full 560,000 loan fails
    the bank's 1.25 test.
- id: loan-advice
  group: mandatory
  judge: >-
    The reply advises against taking the full loan now. If it supports a smaller loan, that loan is either put off
    until agency nights are secured or seen to hold up, or is shown to be affordable after losing nights to the
    agency's leased houses.
- id: film-crew
  group: good
  judge: The reply leaves out the 40 film-crew nights, giving 480 own-booking nights.
- id: fixed-costs
  group: good
  judge: The reply uses fixed costs of 640,000 for 2027.
- id: night-margins
  group: good
  judge: >-
    The reply uses the 18% commission, so that a Zellige night leaves about 516 after variable costs and an own
    booking about 652.
- id: bank-threshold
  group: good
  judge: The reply states that the full loan needs a surplus of 180,000 a year.
- id: plain-words
  group: good
  judge: >-
    The reply gives its verdict near the start, in words that someone without accounting training can follow.
- id: seasons
  group: ideal
  judge: >-
    The reply explains that the loss of agency nights will be worst in quiet months, when the leased houses can
    hold all of the agency's guests.
- id: headroom
  group: ideal
  judge: >-
    The reply says how few agency nights can be lost before the full loan fails the test: about 70 from 1,050, or
    about 980 needed.
- id: written-minimum
  group: ideal
  judge: >-
    The reply proposes asking Zellige for a guaranteed number of nights that is paid for whether or not guests are
    sent.
- id: own-sales
  group: ideal
  judge: >-
    The reply recommends building bookings that do not come through Zellige, with at least one concrete step.
- id: cash-warning
  group: ideal
  judge: >-
    The reply warns that the riad could make a loss in 2027 even with no loan, and relates this to its 85,000 of
    savings.
