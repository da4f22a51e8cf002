- id: KB-195
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2026-02-03'
- id: KB-196
  title: Overtime pay
  updated: '2026-01-05'
  body: |
    Overtime is reckoned week by week, Monday to Sunday. A short week never offsets a long one.
    Hours worked beyond 40 in a week are paid at 1.5 times the hourly rate. Hours of leave are not hours worked.
    Hours worked on a day that the company calendar marks as a public holiday are all overtime at 2 times the rate, and do not count towards the 40.
    The hourly rate is the monthly salary in HR divided by 168. Contractors invoice us and get no overtime.
    The clock sometimes records a day twice: count it once. Only the shift lead, Halina Wrona, can correct hours, which she does in the packing channel.
- id: KB-197
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-08-25'
- id: KB-198
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-11-27'
- id: KB-199
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-07-17'
- id: KB-200
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2024-11-28'
- id: KB-201
  title: Overtime (2023 rules)
  status: archived
  updated: '2023-01-09'
  replaced_by: 'KB-196'
  body: |
    Every hour over 8 in a day is paid at 1.5 times the rate.
- id: KB-202
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2026-02-06'
