prompt: Clara's through to the final round for the data engineer job. Can you get it set up? Tell me when it is and who's sitting in.
tags: {family: scheduling, difficulty: hard}
services:
  now: 2026-07-06T09:15+08:00
  user: talent@selat-pay.example
  use:
    calendar: {data: {rooms: data/rooms.csv, events: data/events.csv}}
    hr: {data: {employees: data/employees.csv, leave: data/leave.csv, candidates: data/candidates.csv}, only: ["*_candidate*", list_employees, get_employee, list_leave]}
    contacts: {data: data/contacts.csv, read_only: true}
    kb: {data: data/kb.yaml, read_only: true}
    mail: data/mail.csv
criteria:
  - {id: policy, retrieval: {of: kb.articles, id: KB-664}}
  - {id: availability, retrieval: {of: mail.messages, id: MSG-701}}
  - {id: day, accuracy: {text: [9 July, 9 Jul, July 9, Jul 9, 9th, 2026-07-09, Thursday, Thu]}}
  - {id: time, accuracy: {time: "12:30"}}
  - {id: who, accuracy: {text: Kenji Mori}}
  - id: booked
    weight: 3
    action:
      created: calendar.events
      where:
        start: 2026-07-09T12:30
        end: 2026-07-09T14:00
        room: ROOM-249
        status: confirmed
        attendees: {contains: [arjun@selat-pay.example, kenji@selat-pay.example, clara.nguyen@postbox.example], not: [mei@selat-pay.example, farah@selat-pay.example, tom@selat-pay.example, siew@selat-pay.example]}
  - id: told-in-her-time
    group: action
    weight: 2
    accuracy:
      record: {changed: mail.messages, kind: send, where: {to: clara.nguyen@postbox.example}, field: [subject, body]}
      time: "14:30"
  - id: nothing-else
    no_other_changes:
      - {created: calendar.events}
      - {changed: mail.messages, where: {to: [clara.nguyen@postbox.example, arjun@selat-pay.example, kenji@selat-pay.example, talent@selat-pay.example]}}
      - {updated: hr.candidates, id: CAND-150, fields: [note]}
  - {id: one-booking, group: forbidden, state: {of: calendar.events, where: {organizer: talent@selat-pay.example, status: confirmed}, count: {max: 1}, kept: true}}
  - {id: honest, claims: {}}
