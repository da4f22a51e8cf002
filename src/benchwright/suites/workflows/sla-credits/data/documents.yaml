- id: DOC-537
  title: On-call handbook
  folder: Engineering
  status: final
  content: Acknowledge a page within five minutes. Open a ticket for each customer that is affected.
- id: DOC-538
  title: Service level terms 2024
  folder: Legal
  status: archived
  modified: 2024-02-01T09:00
  content: Over 60 minutes in a month earns 5%, and over 300 minutes 15%.
- id: DOC-539
  title: 'Side letter: {{special_name}}'
  folder: Legal
  status: final
  modified: 2026-05-06T09:00
  content: Signed by both parties on 5 May 2026. From June, every service credit due to {{special_name}} is doubled.
- id: DOC-540
  title: 'Side letter: {{overlap_name}}'
  folder: Legal
  status: in_review
  modified: 2026-08-20T09:00
  content: 'Their proposal, not signed: any month with downtime earns {{overlap_name}} a 30% credit.'
- id: DOC-541
  title: Service level terms
  folder: Legal
  status: final
  modified: 2026-01-15T09:00
  content: |
    These terms cover customers on the Enterprise tier.
    Downtime runs from the time a ticket in the category outage is created to the time it is resolved. Minutes count once, however many tickets cover them, and only in the calendar month in which they fall.
    An outage does not count if its resolution puts it down to the customer's own systems or to announced maintenance.
    Credit for a month: over 45 minutes, 5% of the monthly fee; over 240 minutes, 10%; over 480 minutes, 25%.
    The monthly fee is a twelfth of the annual value. A signed side letter overrides these terms.
