- id: KB-618
  title: 'Runbook: a nightly job keeps failing'
  updated: '2026-05-20'
  body: |
    Fix the cause with the smallest change, then queue one run of the job that failed. Jobs further down follow by themselves.
    Keep the oldest open ticket about the incident and reply there to say what you did. Set it to pending: it is resolved only once a run has succeeded.
    Close later tickets about the same incident as duplicates of it.
- id: KB-619
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2025-03-07'
- id: KB-620
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-08-01'
- id: KB-621
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2026-08-25'
- id: KB-622
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2026-06-02'
- id: KB-623
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-12-09'
- id: KB-624
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2024-12-11'
