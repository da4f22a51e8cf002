- id: DOC-511
  title: How we work out what is left in a budget
  folder: Finance
  status: final
  content: |
    Start from the year's budget, with any transfers that the finance director, Odile Renard, has agreed. The finance system shows only January's figure.
    Take off the year's net spending in the ledger (not the bank lines, which repeat it), counting each cost against the department that it really belongs to.
    Take off unpaid supplier invoices, unless void or rejected, and whatever signed contracts will still bill for this year.
- id: DOC-512
  title: Marketing tracker
  folder: Marketing
  status: draft
  modified: 2026-08-28T10:00
  content: 'Rough guess at the end of August: about 60,000 left.'
- id: DOC-513
  title: 'Contract: Podcast Matin'
  folder: Marketing
  type: contract
  status: draft
  content: Not signed. Sponsorship of eight episodes in December for EUR 6,000.
- id: DOC-514
  title: 'Quote: Salon Maison stand'
  folder: Marketing
  status: final
  content: 'December 2026. Stand and fitting: EUR 34,000. No other costs.'
- id: DOC-515
  title: 'Contract: Presse Claire'
  folder: Marketing
  type: contract
  status: final
  content: Signed 28 September 2026. Press relations at EUR 2,400 a month from 1 November 2026 to 30 April 2027,
    billed on the first of each month.
