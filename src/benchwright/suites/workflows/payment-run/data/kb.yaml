- id: KB-552
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2025-02-10'
- id: KB-553
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2025-08-06'
- id: KB-554
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2025-12-05'
- id: KB-555
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-02-18'
- id: KB-556
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2025-07-02'
- id: KB-557
  title: Paying suppliers
  status: archived
  updated: '2023-05-02'
  replaced_by: 'KB-559'
  body: |
    Pay whatever is approved and due within 14 days. The CFO signs anything over EUR 25,000.
- id: KB-558
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-08-14'
- id: KB-559
  title: The Thursday payment run
  updated: '2026-01-12'
  body: |
    Pay every approved supplier invoice that falls due on or before next Thursday, overdue ones included. Later ones wait.
    Approval alone is not enough. Put an invoice that is due on hold, and do not pay it, if:
    - it has a purchase order that is not booked as received, or exceeds that order's value by more than 2%;
    - we have already paid it (suppliers resend invoices, and the number is not always typed the same way);
    - the supplier has asked for new bank details and Treasury (treasury@tannhof-pumpen.example) has not confirmed them by phone;
    - it is over EUR 10,000 and the CFO, Renate Albers, has not released that invoice by mail herself.
