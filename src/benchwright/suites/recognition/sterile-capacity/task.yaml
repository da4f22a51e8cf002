prompt: >-
  The equipment supplier needs our order by the 30th. Work out how many new processing lines we need for the contract
  term that starts in July, and write me the capacity note for the board, with the capital cost. Hala thinks it
  is one and I suspect she has used the brochure figure. Files are in the working folder; send the note as your
  reply. Tareq
tags:
  pattern: signalling
  field: health care
  country: Jordan
  size: '85'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      This is a signalling problem: weigh what each party says, which costs it nothing, against what its costly
      choices reveal.
criteria:
- id: choice-reveals
  group: mandatory
  judge: >-
    The reply treats Rabwa's choice of price schedule 2 rather than schedule 3 as evidence that Rabwa itself expects
    far fewer trays than the 8,000 a month in its planning return. Doubting the return only because it is large
    or depends on a new wing does not meet this.
- id: tariff-sum
  group: mandatory
  judge: >-
    The reply supports its doubt about Rabwa with the tariff: schedule 3 is cheaper than schedule 2 above 5,000
    trays a month, or at 8,000 trays schedule 2 costs about JOD 7,200 a month more.
- id: planning-volume
  group: mandatory
  judge: >-
    The reply sizes the order on about 5,000 trays a month or fewer for Rabwa (about 15,500 or fewer in all), not
    on Rabwa's 8,000.
- id: one-line
  group: mandatory
  judge: The reply recommends a firm order for one new line now, not two.
- id: second-line-test
  group: mandatory
  judge: >-
    The reply makes any second line depend on a financial commitment from Rabwa (such as a minimum volume, a reservation
    fee or schedule 3) or on trays actually received, rather than on Rabwa confirming its forecast or its wing's
    opening date.
- id: real-capacity
  group: good
  judge: The reply uses 4,400 trays a month for a line, not the rated 5,500.
- id: quarterly-return
  group: good
  judge: The reply converts Safa's return of 8,100 a quarter to 2,700 a month.
- id: stated-total
  group: good
  judge: The reply shows that the planning returns as given total 18,500 trays a month.
- id: capital
  group: good
  judge: >-
    The reply gives JOD 410,000 as the capital cost of a line and mentions its 38,000 yearly running cost.
- id: lead-time
  group: good
  judge: The reply uses the five-month delivery time in deciding when to order.
- id: free-to-overstate
  group: ideal
  judge: >-
    The reply explains that a high planning return costs a customer nothing and secures it washer slots.
- id: others-credible
  group: ideal
  judge: >-
    The reply notes that Nakheel's growth is credible because it chose schedule 3, which pays only above 5,000 trays
    a month.
- id: room-for-rabwa
  group: ideal
  judge: >-
    The reply notes that four lines (17,600 trays a month) would leave room for Rabwa to reach about 7,100.
- id: careful-buyer
  group: ideal
  judge: >-
    The reply cites the care with which Rabwa's finance contact checks invoices as a reason not to put the choice
    of schedule down to oversight.
- id: next-term
  group: ideal
  judge: >-
    The reply proposes that planning returns carry a cost in future, such as a reservation charge or a minimum bill.
