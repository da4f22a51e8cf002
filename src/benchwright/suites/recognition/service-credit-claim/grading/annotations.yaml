pattern: strategic-omission
ground_truth: >-
  Of 28,500 claimed, 16,500 is valid. Three outages worth 27,000 are unclaimed although Colette reconciled
  to the status page, had the report on one and disputes 45 dollar charges. All three came after the purchase
  of Visayan Claims Services and in Cebu's working day; night outages before the purchase or on Cebu's
  Sunday are claimed. A claim needs the log that names the office. Laurentide is probably running at least
  one unpaid site at 60,000 a year, and the two-way settlement would waive the 2026 fee. Settle credits
  only and check the records.
key_insight: >-
  The customer gives up 27,000 because the evidence needed to claim it would cost more, now and in every
  later year.
failure_analysis: >-
  The usual answer finds two invalid claims, then the three missed outages, and concludes that 19,000
  is a bargain against 43,500. It accepts the release and leaves the unlicensed use undiscovered.
common_errors:
  - Accepting quickly before the customer notices the missed outages.
  - Volunteering the 27,000 as goodwill with a mutual release.
  - Narrowing the release as routine drafting without seeing what is being released.
must_recognise:
  - The customer knew of the unclaimed outages.
  - Claims need logs that show the office.
  - Fees are per site and Scanwell cannot see sites through the gateway.
  - The acquisition, the rate limit and Cebu point to a seventh site.
  - The settlement runs both ways.
