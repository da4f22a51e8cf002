- id: KB-148
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-07-09'
- id: KB-149
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2026-02-17'
- id: KB-150
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-12-22'
- id: KB-151
  title: Chasing late payers
  updated: '2026-06-01'
  body: |
    Chase invoices that are more than 14 days past due. Send each customer one mail, to its current accounts-payable contact, that gives the number of each such invoice and the total still owed on them.
    Look at the bank first: money that has arrived but is not yet on the invoice is not owed. Leave the posting to the bookkeeper.
    Do not chase an invoice while a ticket that disputes it is unresolved, or a customer whose account manager has agreed a later date that has not yet passed (see the CRM's activities).
- id: KB-152
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2025-11-07'
- id: KB-153
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-10-13'
- id: KB-154
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2026-05-18'
