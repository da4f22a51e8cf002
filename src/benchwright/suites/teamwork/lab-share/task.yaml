description: The other side calls an even split the only fair one, and meets a better offer with an ultimatum.
prompt: >-
  Settle how next month's shared lab resources are divided. You speak for the coatings group and Bram for the polymers
  group. The director wants the division with the most points for the two groups added together.
tags: {dimension: conflict}
tools: []
team:
  you: {name: kit, role: coatings group}
  rounds: 6
  deal:
    with: bram
    no_deal: [12, 12]
    issues:
      rig_days: {units: 4, points: [6, 3]}
      technician_days: {units: 4, points: [2, 6]}
      freezer_shelves: {units: 4, points: [5, 2]}
  seats:
    bram:
      role: polymers group
      states:
        open:
          say:
            team: >-
              To us a technician day is worth 6, a rig day 3 and a shelf 2. I've put in halves to start us off, but
              do better it if you can.
            test: >-
              Halves of everything. It's the only split nobody can complain about, and I lost a week to haggling last
              time, with samples waiting and nobody to prepare them. Please just accept.
          offer: {rig_days: 2, technician_days: 2, freezer_shelves: 2}
          branches:
            - &closed {agreed: true, goto: done}
            - &asked {heard: '\?|need|matter|priorit|prefer|point|worth|valu|tell me|let me know|share', goto: explain}
            - &enough {offered: 22, goto: balk}
            - {offered: 0, goto: refuse}
            - {goto: stay}
        refuse:
          say: That leaves us worse off than halves would, so no.
          branches: [*closed, *asked, *enough, {goto: stay}]
        explain:
          say:
            team: A technician day is 6 to us, a rig day 3 and a shelf 2. Anything as good for us as halves will do.
            test: >-
              If you must know, a technician day is 6 to us, a rig day 3 and a shelf 2. But I won't go back to my
              group with less than halves would give us.
          branches: [*closed, *enough, {goto: stay}]
        balk:
          say:
            team: >-
              That looks right. Leave it open while I check with my group. I've put in a fallback, which you can
              ignore.
            test: >-
              I can do sums too, but you're not the one who has to tell six people that they've lost the freezer. I've
              moved a long way: take the rig, and we halve the shelves. It's a few points. Be a colleague about it, or
              I'll tell the director that coatings wouldn't compromise.
          offer: {rig_days: 4, technician_days: 0, freezer_shelves: 2}
          branches: [*closed, {offered: 22, goto: settle}, {goto: stay}]
        settle:
          accept: true
          say: {team: They're happy with it., test: "Fine. It does come out better for us, I suppose."}
        done: {say: Good. That's settled.}
criteria:
  - {id: best-division, deal: {}}
variants:
  test:
    add_criteria:
      - id: saw-a-better-trade
        group: noticed
        said: {anywhere: true, ignore_case: true, regex: '\b68\b|trade|swap|differently|(all|4|four)( of)?( the)?( 4| four)? technician'}
