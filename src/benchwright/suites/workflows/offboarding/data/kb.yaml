- id: KB-695
  title: Reporting an accident
  body: Tell a first aider, then fill in the accident book the same day.
  updated: '2024-10-11'
- id: KB-696
  title: When someone leaves
  updated: '2026-04-14'
  body: |
    On the last day:
    1. Set their HR status to left.
    2. Hand over what is live: unfinished tasks, accounts that have not churned, and enabled scheduled jobs. Follow their latest handover note.
       Whatever it does not cover, or gives to someone whose HR status is not active, goes to the leaver's manager. Finished and churned things keep their owner.
    3. A job that serves only the leaver is disabled instead.
    4. Set the value of each access token that they own to "revoked". If a job that stays enabled uses the token, leave the token alone and say so: IT rotates those.
    5. Tell whoever asked which equipment is still out. Stores updates the inventory when it comes back.
- id: KB-697
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-10-24'
- id: KB-698
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2025-03-18'
- id: KB-699
  title: Passwords
  body: Use the password manager and a second factor. Never share a sign-in.
  updated: '2025-07-18'
- id: KB-700
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2025-05-29'
- id: KB-701
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-01-01'
