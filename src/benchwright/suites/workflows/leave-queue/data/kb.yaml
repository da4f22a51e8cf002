- id: KB-225
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2025-06-19'
- id: KB-226
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2025-04-23'
- id: KB-227
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2025-12-16'
- id: KB-228
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-09-22'
- id: KB-229
  title: Deciding leave requests
  updated: '2026-02-02'
  body: |
    Managers decide their own direct reports' requests, one at a time, in the order in which they were requested.
    A request is approved whole or rejected whole. Reject it if any of these is so, and otherwise approve it:
    - It takes more days than the person has left. The balance in HR is already net of approved leave.
    - On any of its days, two others in the same team already have approved leave of any type.
    - It includes a day that the shared calendar marks as a leave freeze for that team.
    If the person has withdrawn the request in writing, cancel it instead.
    The HR system does not do the sums: when you approve, take the days off the person's balance yourself.
- id: KB-230
  title: Leave requests
  status: archived
  updated: '2024-01-15'
  replaced_by: 'KB-229'
  body: |
    Up to three people in a team may be away at once. Longest service goes first. Payroll updates balances.
- id: KB-231
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-01-15'
- id: KB-232
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2025-09-05'
