- id: KB-619
  title: Printing
  body: Print in black and white where you can. Collect confidential pages at once.
  updated: '2025-02-10'
- id: KB-620
  title: Checking expense claims
  updated: '2026-03-02'
  body: |
    Approvers decide the submitted claims of their own department. Look at every receipt.
    - Leave your own claims alone: your manager decides them.
    - Reject a claim for a purchase that anyone has already been approved or reimbursed for.
    - Reject a meal that costs more than $60 a head, tax and tip included. Count the diners named in the claim.
    - Reject a claim dated more than 60 days ago.
    - Mark a claim needs_info if its receipt shows a different total, or if it has no receipt and is over $25.
      For a foreign receipt, a claim within 3% of the total at the month's company rate is the same total.
    - Approve the rest.
- id: KB-621
  title: Working from home
  body: Agree regular days with your manager. Keep your calendar up to date.
  updated: '2025-03-20'
- id: KB-622
  title: Guest Wi-Fi
  body: Reception issues a code that lasts one day. Guests may not use the staff network.
  updated: '2025-02-03'
- id: KB-623
  title: Brand and logo
  body: Use the files on the shared drive. Do not stretch or recolour the logo.
  updated: '2026-03-17'
- id: KB-624
  title: Visitors
  body: Sign visitors in at reception and stay with them.
  updated: '2024-07-03'
- id: KB-625
  title: Company exchange rates 2026
  updated: '2026-05-01'
  body: |
    CAD for 1 USD: February 1.31, March 1.33, April 1.38, May 1.36.
- id: KB-626
  title: Gifts and hospitality
  body: Declare any gift from a supplier or customer to your manager.
  updated: '2025-09-26'
- id: KB-627
  title: Expenses policy 2024
  status: archived
  updated: '2024-02-01'
  replaced_by: 'KB-620'
  body: |
    Meals up to $45 a head. Claims within 90 days. Receipts over $50.
