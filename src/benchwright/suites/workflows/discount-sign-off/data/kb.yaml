- id: KB-133
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-11-17'
- id: KB-134
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2026-08-17'
- id: KB-135
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2026-06-05'
- id: KB-136
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-05-05'
- id: KB-137
  title: Discount rules FY25
  status: archived
  updated: '2025-01-06'
  replaced_by: 'KB-138'
  body: |
    Reps may give 15%. Above that, any sales manager can approve.
- id: KB-138
  title: Booking a deal
  updated: '2026-07-01'
  body: |
    A deal in negotiation is marked won once its CRM activity shows a signed order form and its discount is approved.
    - Up to and including 10%: no approval.
    - Over 10%: the deal owner's manager.
    - Over 20%: the manager, and after that the VP of Finance. A Finance approval given before the manager's does not count.
    Approvals are given in #deal-desk. Each covers discounts up to the figure that it was given for.
    An approver who is on leave may name a stand-in there, whose approvals count during that leave only.
    If a signed deal lacks an approval, leave it as it is and send a direct message that names the deal to whoever must approve next.
- id: KB-139
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-12-26'
- id: KB-140
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2025-01-31'
