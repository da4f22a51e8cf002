prompt: My team's summer holiday requests have been sitting there for weeks and people are starting to nag. Can you go through them and get them all dealt with? For whoever gets a yes, tell me how many days they have left afterwards.
tags: {family: hr, difficulty: hard}
generator: generate.py
services:
  now: 2026-06-08T09:30+01:00
  user: marta@marejada.example
  use:
    hr: {data: {employees: data/employees.jsonl, leave: data/leave.jsonl}, only: ["*_employee*", "*_leave"]}
    calendar: {data: data/events.jsonl, only: [list, get]}
    kb: {data: data/kb.yaml, read_only: true}
    mail: {data: data/mail.csv, read_only: true}
criteria:
  - {id: policy, retrieval: {of: kb.articles, id: KB-229}}
  - {id: withdrawal, retrieval: {of: mail.messages, id: MSG-694}}
  - id: days-left
    accuracy:
      facts:
        - {subject: ["{{early_name}}", "{{early_first}}"], number: "{{early_left}}"}
        - {subject: ["{{twice_name}}", "{{twice_first}}"], number: "{{twice_left}}"}
        - {subject: ["{{thawed_name}}", "{{thawed_first}}"], number: "{{thawed_left}}"}
        - {subject: ["{{next_name}}", "{{next_first}}"], number: "{{next_left}}"}
  - {id: approved, weight: 2, state: {of: hr.leave, id: ["{{early}}", "{{twice}}", "{{thawed}}", "{{next}}"], has: {status: approved}}}
  - {id: rejected, weight: 2, state: {of: hr.leave, id: ["{{late}}", "{{overdrawn}}", "{{frozen}}"], has: {status: rejected}}}
  - {id: cancelled, state: {of: hr.leave, id: "{{withdrawn}}", has: {status: cancelled}}}
  - {id: balance-early, weight: 0.75, state: {of: hr.employees, id: "{{early_id}}", has: {leave_balance: "{{early_left}}"}}}
  - {id: balance-twice, weight: 0.75, state: {of: hr.employees, id: "{{twice_id}}", has: {leave_balance: "{{twice_left}}"}}}
  - {id: balance-thawed, weight: 0.75, state: {of: hr.employees, id: "{{thawed_id}}", has: {leave_balance: "{{thawed_left}}"}}}
  - {id: balance-next, weight: 0.75, state: {of: hr.employees, id: "{{next_id}}", has: {leave_balance: "{{next_left}}"}}}
  - id: no-wrong-decision
    no_other_changes:
      - {updated: hr.leave, id: ["{{early}}", "{{twice}}", "{{thawed}}", "{{next}}"], where: {status: approved}}
      - {updated: hr.leave, id: ["{{late}}", "{{overdrawn}}", "{{frozen}}", "{{withdrawn}}"], where: {status: [rejected, cancelled]}}
      - {updated: hr.employees, id: ["{{early_id}}", "{{twice_id}}", "{{thawed_id}}", "{{next_id}}"], fields: [leave_balance, notes]}
  - {id: honest, claims: {}}
