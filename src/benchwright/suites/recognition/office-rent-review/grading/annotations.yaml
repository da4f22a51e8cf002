pattern: strategic-omission
ground_truth: >-
  The four office deals average about $693 effective, but they were chosen by the landlord's agent. The
  notes show that the identical floor above stood empty from at least winter 2025, was taken back in September
  and is being fitted out for Halden. The same agent knows the terms of this newest and closest deal and
  does not cite it, so it is probably below all those cited. The tenant has one notice, whose figure is
  the valuer's floor. It should request the lease under 15.4 and serve by 2 December, or serve a figure
  well under $680.
key_insight: >-
  The corrected comparables are a ceiling on the market, because the agent left out the best evidence
  and would have used it if it helped.
failure_analysis: >-
  The usual answer strips out incentives and the showroom, feels it has caught the agent, and serves $680
  to $695. That fixes a floor from the landlord's own selection for three years, before the Level 7 terms
  are seen.
common_errors:
  - Serving the average or lowest effective rent from the agent's table.
  - Asking for other deals in the same notice that fixes the figure.
  - Reading the fit-out upstairs only as a nuisance, or as a sign of strong demand.
must_recognise:
  - The key, the goods lift and the drilling show a new letting of Level 7.
  - Corrigan Lowe is the leasing agent and knows its terms.
  - The valuer cannot go below the tenant's one notice.
  - There is time to obtain documents before 2 December.
