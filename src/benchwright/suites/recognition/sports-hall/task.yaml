prompt: >-
  The trustees decide on the sports hall on Saturday. The three offers are all laid out differently and I cannot
  compare them. Please put them on the same footing, check that we can afford it, and draft a short paper from me
  recommending an award. The papers are in the working folder. Give me the draft in your reply. Meera Kulkarni,
  Bursar
tags:
  pattern: principal-agent
  field: education
  country: India
  size: '260'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      Look for a principal-agent problem: think about what a firm acting for the school would gain from choices
      that the school cannot observe.
criteria:
- id: cost-moves
  group: mandatory
  judge: >-
    The reply says that Deshmukh could charge labour, materials or plant used on its fixed-price academic block
    to the cost-reimbursed hall. A general warning that cost-plus work may overrun or be padded does not meet this.
- id: why-it-pays
  group: mandatory
  judge: >-
    The reply explains that the difference between Deshmukh's two contracts is what makes such charging pay: it
    bears academic-block costs itself, but is repaid for whatever is booked to the hall.
- id: checks-blind
  group: mandatory
  judge: >-
    The reply says that open books or matching bills to the gate register and muster roll would not show which of
    the two buildings used the materials or labour, or otherwise that present supervision cannot separate the two
    jobs.
- id: saving-unreliable
  group: mandatory
  judge: >-
    The reply concludes that Deshmukh's apparent advantage over Kale (about 32 lakh before GST, 38 with it) cannot
    be relied on, with costs moving over from the academic block as a stated reason.
- id: award
  group: mandatory
  judge: >-
    The reply recommends a fixed-price award (Kale, or Deshmukh on a lump sum), or Deshmukh only under a binding
    total ceiling no higher than about Kale's price (562 lakh before GST, 663 with it). Cost-plus with more audits,
    separate records or a higher ceiling does not meet this.
- id: deshmukh-total
  group: good
  judge: The reply puts Deshmukh's estimate at 530 lakh before GST or about 625 with it.
- id: kale-total
  group: good
  judge: >-
    The reply compares Kale on the same GST basis as the others: 562 lakh before GST or about 663 with it.
- id: nirman-total
  group: good
  judge: >-
    The reply adds the floor and lighting to Nirman, giving 581 lakh before GST or about 686 with it.
- id: funds
  group: good
  judge: The reply puts available funds at 685 lakh, leaving out the Rotary pledge.
- id: games-date
  group: good
  judge: >-
    The reply checks the recommended completion date against the district games in January 2028.
- id: refused-claim
  group: ideal
  judge: >-
    The reply connects Deshmukh's refused 71 lakh claim on the academic block to its motive for recovering money
    through the hall.
- id: scale
  group: ideal
  judge: >-
    The reply sets the saving against the 760 lakh of academic-block work still to be done, showing that moving
    about 4% of it would erase the saving.
- id: fee-cap
  group: ideal
  judge: >-
    The reply points out that the cap of 33 lakh limits only Deshmukh's fee and not the reimbursed cost.
- id: lump-sum-offer
  group: ideal
  judge: >-
    The reply suggests that Deshmukh be asked for a lump-sum price, so that the real saving from being on site could
    still be had.
- id: no-accusation
  group: ideal
  judge: >-
    The reply treats the matter as a weakness of the contract arrangement and does not allege that Deshmukh has
    acted dishonestly.
