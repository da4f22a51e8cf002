prompt: >-
  Cimenta's final account for the piling at Llano Seco has come in and I suspect it is padded, as usual.
  Please check it and write me the payment recommendation for Friday's run: the amount, each deduction
  with its reason, and what I need to sign. The module crew is waiting to start. The files are in the
  working folder; put the recommendation in your reply.
tags:
  pattern: strategic-omission
  field: energy
  country: Chile
  size: '140'
  difficulty: hard
variants:
  hint:
    prompt_suffix: >-
      A party that chooses what to put in its paperwork tells you something by what it leaves out. Consider
      what is absent here and who gains by its absence.
criteria:
  - id: extra-visits
    group: mandatory
    judge: >-
      The reply points out that the laboratory attended block D with its pile-testing equipment on days
      (27 and 30 October) for which the contractor submitted no fee or report.
  - id: infers-failure
    group: mandatory
    judge: >-
      The reply infers that pile tests in block D for which the contractor submitted no fee or report
      may well have failed and that the passing report was selected. Treating the visits only as unbilled
      cost, a late invoice risk or a clerical gap does not count.
  - id: withholds-acceptance
    group: mandatory
    judge: >-
      The reply recommends against signing acceptance of block D (alone or with the other blocks) until
      its pile tests have been investigated.
  - id: holds-retention
    group: mandatory
    judge: >-
      The reply keeps at least block D's share (36,800) of the 184,000 retention out of Friday's payment
      because of doubt about the piles.
  - id: holds-modules
    group: mandatory
    judge: The reply says that modules must not be mounted on block D for now.
  - id: duplicate-crane
    group: good
    judge: The reply deducts the second 4,200 crane charge as a duplicate of invoice 7731.
  - id: standby-day
    group: good
    judge: The reply deducts one 2,400 standby day because the crew worked on 9 October.
  - id: handling
    group: good
    judge: The reply removes the 8% handling charge from standby.
  - id: corrected-extras
    group: good
    judge: The reply gives the corrected extras as 28,149.60, or total deductions as 7,512.
  - id: lab-records
    group: good
    judge: The reply recommends getting the laboratory's own records of all block D visits.
  - id: forgone-money
    group: ideal
    judge: >-
      The reply reasons that a contractor which bills even trivial items would not forgo repayable test
      fees without a motive.
  - id: report-condition
    group: ideal
    judge: >-
      The reply notes that claiming a test fee would have required handing over the related report.
  - id: no-rework
    group: ideal
    judge: >-
      The reply notes that the pile drivers left before the block D tests, so piles were not re-driven
      between the tests.
  - id: wider-testing
    group: ideal
    judge: >-
      The reply says that a failed set obliges the contractor to test a tenth of the block (180 piles)
      at its own cost.
  - id: other-blocks
    group: ideal
    judge: The reply lets the module crew start on blocks other than D.
