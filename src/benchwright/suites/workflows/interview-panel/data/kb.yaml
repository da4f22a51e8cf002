- id: KB-661
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2024-10-23'
- id: KB-662
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2025-10-09'
- id: KB-663
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2024-12-24'
- id: KB-664
  title: Final interviews
  updated: '2026-02-10'
  body: |
    A final interview lasts 90 minutes and starts on the hour or half hour. Take the earliest slot that works.
    The panel is the hiring manager and one bar raiser (tagged bar-raiser in contacts). The bar raiser must be from another department than the hiring manager, and must not have referred or already interviewed the candidate.
    Leave is kept in HR and does not show in calendars.
    For a remote candidate, book a room with video. Invite the panel and the candidate, then mail the candidate the day and time in their own time zone.
- id: KB-665
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2025-03-13'
- id: KB-666
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2024-09-10'
- id: KB-667
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2025-04-08'
