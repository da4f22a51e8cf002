- id: KB-364
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2024-08-22'
- id: KB-365
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2025-09-26'
- id: KB-366
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2024-07-12'
- id: KB-367
  title: Access to documents
  updated: '2026-01-08'
  body: |
    A request needs approval from the requester's current manager in HR. For a confidential document it also needs the document's owner's.
    An approval counts only as a comment on the ticket by that person, and their latest word stands.
    Contractors and people serving notice never get confidential documents, whoever approves.
    - Everything in place: add the requester to those the document is shared with, reply, and resolve the ticket.
    - An approval is missing: assign the ticket to the person who must give it, and set it to pending.
    - Refused, or never allowed: reply, and close the ticket.
- id: KB-368
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2024-07-17'
- id: KB-369
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2024-05-21'
- id: KB-370
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2024-07-09'
- id: KB-371
  title: Access requests (before 2026)
  status: archived
  updated: '2024-09-01'
  replaced_by: 'KB-367'
  body: |
    Any manager's say-so is enough, by ticket, mail or phone.
