- id: DOC-617
  title: Merit round FY27
  folder: People
  status: final
  modified: 2026-03-20T12:00
  content: |
    Raises take effect on 1 April 2026. Enter each as the new annual salary in HR.
    Who: employees (not contractors or interns) who joined on or before 30 September 2025 and have not resigned. Being on leave makes no difference.
    How much, by the FY26 review: rating 5, {{top}}%; rating 4, {{good}}%; rating 3, {{fair}}%; lower, nothing.
    Only a final review counts. Without one the raise waits. A final rating can be overridden by the Head of People, Lakshmi Iyer, in writing, and by nobody else.
    No raise may take a salary past the top of its band: stop at the top.
- id: DOC-618
  title: Merit round FY27 - proposal
  folder: People
  status: draft
  modified: 2026-03-23T09:00
  content: 'For discussion: rating 5, 15%; rating 4, 11%; rating 3, 7%. Everyone who joined by 31 December.'
- id: DOC-619
  title: Salary bands from April 2026
  folder: People
  status: final
  modified: 2026-03-12T09:00
  content: |
    INR a year
    L2: 700,000 to 1,400,000
    L3: 1,200,000 to 2,200,000
    L4: 2,000,000 to 3,400,000
- id: DOC-620
  title: Merit round FY26
  folder: People
  status: archived
  modified: 2025-03-18T09:00
  content: Rating 5, 10%; rating 4, 6%; rating 3, 3%.
- id: DOC-621
  title: Salary bands 2025
  folder: People
  status: archived
  modified: 2025-03-12T09:00
  content: |
    INR a year
    L2: 650,000 to 1,300,000
    L3: 1,100,000 to 2,050,000
    L4: 1,900,000 to 3,200,000
