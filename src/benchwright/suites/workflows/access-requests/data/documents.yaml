- id: DOC-443
  title: Marina tower cost model (tender stage)
  folder: Commercial
  owner: imran@falaj-engineering.example
  status: archived
  confidential: true
  content: Superseded.
- id: DOC-444
  title: Site logistics plan
  folder: Projects
  owner: rania@falaj-engineering.example
  status: final
  shared_with:
  - yusuf@falaj-engineering.example
  content: Cranes, gates and laydown areas.
- id: DOC-445
  title: Marina tower cost model
  folder: Commercial
  owner: imran@falaj-engineering.example
  status: final
  confidential: true
  shared_with:
  - rania@falaj-engineering.example
  - deepak@falaj-engineering.example
  content: Rates and margins by trade.
- id: DOC-446
  title: Facade specification
  folder: Design
  owner: helen@falaj-engineering.example
  status: final
  shared_with:
  - salma@falaj-engineering.example
  content: Glazing and cladding.
- id: DOC-447
  title: Delay claim strategy
  folder: Projects
  owner: rania@falaj-engineering.example
  status: in_review
  confidential: true
  shared_with:
  - imran@falaj-engineering.example
  content: Our position on the extension of time.
