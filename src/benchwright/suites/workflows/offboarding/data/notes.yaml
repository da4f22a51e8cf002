- id: NOTE-312
  title: Handover
  notebook: Daniel Otiende
  date: '2026-07-30'
  body: All of my open work goes to Halima at the end of August.
- id: NOTE-313
  title: Sales meeting
  notebook: Sales
  date: '2026-07-20'
  body: Half-year targets met in Rift Valley. Coast is behind.
- id: NOTE-314
  title: Handover
  notebook: Daniel Otieno
  date: '2026-07-29'
  body: |
    Coast accounts to Zawadi, Rift Valley accounts to Peter.
    Halima takes the pipeline export job, and my tasks in the Reporting project.
    It's been a pleasure!
- id: NOTE-315
  title: Handover, first thoughts
  notebook: Daniel Otieno
  date: '2026-07-08'
  body: Probably everything to Peter?
