prompt: >-
  Group procurement wants the spot haulage panel at the Chakwal works cut from seven carriers to three from 1 April.
  Please go through the scorecard, tell me which three to keep, and give me the annual saving that I can report.
  Some of the carriers have grumbled that the scores are unfair, so check them. Files are in the working folder.
  A page in your reply is enough. Farhan
tags:
  pattern: mechanism-design
  field: logistics
  country: Pakistan
  size: '20000'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      This is a mechanism-design problem: trace what each bid ends up determining, and how those who remain would
      then want to bid.
criteria:
- id: spot-sets-term
  group: mandatory
  judge: >-
    The reply says that the mean spot rate (Table R) sets the price of the 14,000 term loads (about PKR 1,358m a
    year), so that changing the spot panel affects far more than the PKR 120m of spot spending.
- id: bidders-gain
  group: mandatory
  judge: >-
    The reply says that Indus, Margalla and Chenab, the best scorers, hold the term contracts and so would gain
    from bidding high on spot loads if left as the only bidders. Noting only that their past average bids are slightly
    higher, or that fewer bidders means less competition, does not meet this.
- id: keep-outsiders
  group: mandatory
  judge: >-
    The reply recommends a panel that keeps at least two carriers with no term contract (from Sutlej, Rohi and Potohar),
    or makes any cut conditional on first unlinking term rates from these carriers' spot bids.
- id: sizes-exposure
  group: mandatory
  judge: >-
    The reply shows with figures that a small rise in spot rates outweighs the administrative saving (each 1% costs
    about PKR 14m a year, against a saving of about 5m to 6m).
- id: no-false-saving
  group: mandatory
  judge: >-
    The reply tells Farhan not to report a saving from a panel of Indus, Margalla and Chenab alone, because that
    panel would probably cost more than it saves.
- id: gate-delays
  group: good
  judge: >-
    The reply removes delays at the works' own gate from the scores, which lifts Chenab to about 95% on time.
- id: avoidable-cost
  group: good
  judge: The reply uses PKR 1.2m, not 1.5m, as the cash saved for each carrier removed.
- id: lapsed-cover
  group: good
  judge: The reply drops Khyber Star, mentioning its lapsed insurance.
- id: named-panel
  group: good
  judge: >-
    The reply names the carriers to keep and gives a saving consistent with that number of carriers.
- id: letters
  group: good
  judge: The reply mentions that letters to departing carriers must go by 28 February.
- id: no-collusion-needed
  group: ideal
  judge: >-
    The reply explains that a term carrier gains from a higher spot rate even when it loses the load, so that no
    agreement among the three is needed.
- id: history-understates
  group: ideal
  judge: >-
    The reply says that past winning bids understate what the term carriers would bid once the other carriers are
    gone.
- id: better-index
  group: ideal
  judge: >-
    The reply proposes moving term rates to a reference that the term carriers cannot influence, such as an outside
    index or one that leaves out their bids.
- id: exception
  group: ideal
  judge: The reply uses Ayesha's offer of an exception, or expressly argues that none is needed.
- id: service-cost
  group: ideal
  judge: >-
    The reply puts a figure on the service cost of keeping less punctual carriers, using the PKR 20,000 credit for
    a late load.
