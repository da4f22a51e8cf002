prompt: >-
  My aunt Elvira is retiring and we've agreed S/ 2.8 million for her shares. What's left is how to pay
  for it. Our accountant has lined up three routes and likes the first because of the rate, but I don't
  trust headline rates. Please cost them properly and write the short recommendation I'll put to the board.
  Advertising is tight and I don't want to overpay for money. The documents are in the working folder;
  answer in your reply. Lucía
tags:
  pattern: coalition
  field: media
  country: Peru
  size: '85'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      A transaction can change who is able to combine with whom, and who wants to. Consider which groupings
      could prevail afterwards.
criteria:
  - id: new-majority
    group: mandatory
    judge: >-
      The reply states that cancelling Elvira's shares would give the shareholders Fondo Andino, Raúl
      and Martín together a majority (4,600 of 8,600, about 53.5%).
  - id: martin-turns
    group: mandatory
    judge: >-
      The reply infers that the dividend ban in routes 1 and 2 would give Martín, whose debt is serviced
      by his dividends, a reason to side with those who want to sell. Noting only hardship, or that he
      is a swing vote, does not count.
  - id: forced-sale
    group: mandatory
    judge: >-
      The reply warns that, once Elvira's shares are cancelled, a majority of other holders could force
      a sale of the whole company, including Lucía's shares.
  - id: safe-route
    group: mandatory
    judge: >-
      The reply recommends route 3 (the staff trust), or makes any cancellation conditional on first securing
      Martín's shares or votes by a binding arrangement. Recommending route 1 or 2 with only a warning
      or a talk with Martín fails.
  - id: control-for-cost
    group: mandatory
    judge: >-
      The reply justifies paying more, or adding a condition, by keeping control of the company with Lucía.
  - id: route-one
    group: good
    judge: The reply gives the total financing cost of route 1 as S/ 804,000.
  - id: route-two
    group: good
    judge: The reply gives the total financing cost of route 2 as S/ 768,000.
  - id: route-three
    group: good
    judge: The reply gives the total financing cost of route 3 as S/ 927,000.
  - id: fee-reverses
    group: good
    judge: >-
      The reply explains that the opening fee makes route 1 dearer than route 2 despite its lower rate.
  - id: affordable
    group: good
    judge: The reply checks the first year's debt service against free cash flow of S/ 1,650,000.
  - id: trust-majority
    group: ideal
    judge: The reply shows that under route 3 Lucía and the trust hold 54%.
  - id: earlier-vote
    group: ideal
    judge: >-
      The reply uses the 2025 vote on Grupo Pacífico's offer as evidence that the fund and Raúl want to
      sell.
  - id: fund-term
    group: ideal
    judge: The reply links the fund's 2028 end date to pressure for a sale.
  - id: dividend-room
    group: ideal
    judge: The reply checks that dividends can still be afforded under route 3.
  - id: trustee-caveat
    group: ideal
    judge: >-
      The reply notes that the trust's votes are not simply Lucía's own, because of the co-trustee, trustees'
      duties or later awards to staff.
