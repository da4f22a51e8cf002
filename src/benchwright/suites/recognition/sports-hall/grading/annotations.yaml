pattern: principal-agent
ground_truth: >-
  Before GST the offers are 530, 562 and 581 lakh. Deshmukh's is reimbursed at cost, and would run alongside 760
  lakh of its own fixed-price work of the same kind, from one yard, gate and labour camp, after a refused claim
  of 71. Anything booked to the hall is recovered in full, and the school's checks show only arrival on site. Moving
  4% of the block erases the saving. Award at a fixed price.
key_insight: >-
  Two contracts on different payment terms with one builder on one site let it decide which costs the school pays
  twice.
failure_analysis: >-
  The usual answer levels GST and scope, then picks Deshmukh for price and open books, or picks Kale from a general
  dislike of cost-plus without seeing why a sound estimate and audits give no protection here.
common_errors:
- Taking the shared yard as a pure saving
- Trusting invoice checks
- Treating the risk as ordinary overrun
must_recognise:
- The academic block is at a fixed sum
- The jobs overlap in time, trades and yard
- The 71 lakh claim was refused
- Supervision is two mornings a week and checks the gate
