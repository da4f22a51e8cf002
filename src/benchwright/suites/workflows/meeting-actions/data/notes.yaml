- id: NOTE-302
  title: Tulip Fever planning
  notebook: Exhibitions
  date: '2026-03-03'
  body: Opening pencilled in for 8 May. Imane to design the posters. Thijs to order the lighting rig.
- id: NOTE-303
  title: Tulip Fever planning
  notebook: Exhibitions
  date: '2026-03-17'
  participants:
  - Lotte
  - Sanne (registrar)
  - Thijs
  - Imane
  - Ruben
  body: |
    Loans: the Ghent paintings are confirmed. Sanne will get the insurance certificate to Ghent by Friday next week.
    Lighting: Thijs said he'd do the lighting plan by 3 April. Later he remembered the rig is only delivered that day, so we gave him one week more.
    Posters: already on Imane's list, but the printer needs them sooner. New deadline is the last day of this month.
    Ruben floated an audio tour for children. Nice, but no budget, so parked.
    Schools: Ruben to write the teachers' pack, ready two weeks before the opening.
    Thijs measured the display cases during the break, so that's done and was never on the list.
    Press preview: Imane to send invitations by 20 April.
- id: NOTE-304
  title: Shop meeting
  notebook: Retail
  date: '2026-03-17'
  body: Sanne to order tulip tea towels by 1 April.
- id: NOTE-305
  title: Building committee
  notebook: Facilities
  date: '2026-03-12'
  body: The roof survey is in April.
