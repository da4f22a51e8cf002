prompt: >-
  Kia ora. The notice for our 20 March general meeting has to go out this week. Could you draft it (agenda
  and motions) and give me a short chair's brief on the numbers and anything procedural that could trip
  us up? The streaming deal is the one the board really needs. The board has left the final wording and
  line-up to me. It's all in the working folder, and a reply here is fine.
tags:
  pattern: coalition
  field: sport
  country: New Zealand
  size: '5'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Voters who care about different things can combine. Consider who could help whom before trusting
      a count taken one question at a time.
criteria:
  - id: sees-trade
    group: mandatory
    judge: >-
      The reply warns that Harbour, Capital and Plains could trade votes with Westland and Far North:
      the first three clubs help defeat the venue standard, and the other two vote against streaming in
      return. Saying only that the two are unhappy, or may defect in protest, does not count.
  - id: count-falls
    group: mandatory
    judge: >-
      The reply concludes that streaming's nine stated votes could fall to seven, short of the eight needed,
      through Westland and Far North.
  - id: changes-venue-motion
    group: mandatory
    judge: >-
      The reply drafts the notice so that the venue standard is left off, or is changed to exempt or fully
      fund Westland and Far North. Keeping it unchanged, or only holding a concession in reserve, fails.
  - id: reason-is-streaming
    group: mandatory
    judge: >-
      The reply gives protecting the streaming vote as a reason for dropping or changing the venue motion.
  - id: not-order-alone
    group: mandatory
    judge: >-
      The reply has a plan for the streaming vote that does more than put it before the venue motion,
      keep the two motions separate or lobby the clubs.
  - id: notice-date
    group: good
    judge: The reply says that the notice must go out by 26 February, or earlier.
  - id: proxy
    group: good
    judge: >-
      The reply says that Otago's proxy is invalid and must be replaced by an officer of a member club.
  - id: nelson
    group: good
    judge: The reply schedules the streaming vote for after Nelson's 10.45 arrival.
  - id: motion-text
    group: good
    judge: The reply gives the text of the streaming motion.
  - id: one-chance
    group: good
    judge: The reply notes that a lost streaming motion cannot return before Tui's offer lapses.
  - id: precedent
    group: ideal
    judge: >-
      The reply cites the 2025 salary cap and travel pool votes as an earlier exchange among Harbour,
      Capital, Plains, Westland and Far North.
  - id: stakes
    group: ideal
    judge: >-
      The reply compares Westland's and Far North's venue costs (58,000 and 66,000) with their 18,000
      share of streaming.
  - id: venue-count
    group: ideal
    judge: >-
      The reply shows that Harbour, Capital and Plains switching would defeat the venue standard.
  - id: order-insufficient
    group: ideal
    judge: The reply explains why taking streaming first would not by itself prevent a deal.
  - id: independent
    group: ideal
    judge: The reply notes that Tui's deal does not depend on the venue standard.
