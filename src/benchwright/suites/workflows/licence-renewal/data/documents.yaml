- id: DOC-268
  title: IT budget 2026
  folder: IT
  status: archived
  content: 'Kumiki CAD: 26 seats at JPY 168,000, less 10%.'
- id: DOC-269
  title: Office lease
  folder: Contracts
  status: final
  content: 'Ends 31 March 2028. Notice: 180 days.'
- id: DOC-270
  title: 'Kumiki CAD: amendment 1'
  folder: Contracts
  status: final
  content: Signed 6 March 2026. The notice period for reducing seats is shortened to 45 days. All else stands.
- id: DOC-271
  title: Kumiki CAD subscription
  folder: Contracts
  status: final
  content: |
    Plan: Studio, 26 seats, billed yearly. The term ends on 31 January 2027 and renews for a year on 1 February.
    Renewal is at the vendor's published list price for Japan in force on the renewal date, before tax, less our 10% discount. The discount needs at least 15 seats.
    To reduce seats, the customer gives notice at least 60 days before the renewal date.
- id: DOC-272
  title: Who gets which software
  folder: IT
  status: final
  content: 'Kumiki CAD: one seat for each mechanical designer who is employed on the renewal date. Contractors bring
    their own. Everyone else uses the free viewer. We hold no spare seats.'
