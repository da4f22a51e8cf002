prompt: It's Daniel's last day today and I completely forgot. Can you do the leaver stuff, and tell me anything I still have to chase?
tags: {family: hr, difficulty: hard}
services:
  now: 2026-07-31T16:00+03:00
  user: people@tana-solar.example
  use:
    hr: {data: data/employees.csv, only: [list_employees, get_employee, update_employee]}
    kb: {data: data/kb.yaml, read_only: true}
    notes: {data: data/notes.yaml, read_only: true}
    crm: {data: data/accounts.csv, only: [list_accounts, get_account, update_account]}
    todo: data/todo.csv
    scheduler: {data: data/jobs.csv, only: ["*_job*"]}
    config: {data: data/settings.csv, only: [list, get, set]}
    inventory: {data: data/items.csv, only: [list_items, get_item, update_item]}
criteria:
  - {id: policy, retrieval: {of: kb.articles, id: KB-696}}
  - {id: note, retrieval: {of: notes.notes, id: NOTE-314}}
  - {id: equipment, accuracy: {facts: [{text: [ThinkPad T14, ThinkPad, laptop]}, {text: [Solar irradiance meter, irradiance meter]}]}}
  - {id: tokens-for-it, accuracy: {facts: [{text: [CRM_EXPORT_TOKEN, CRM export token]}, {text: [PRICE_FEED_TOKEN, price feed token]}]}}
  - {id: left, state: {of: hr.employees, id: EMP-442, has: {status: left}}}
  - {id: accounts-to-peter, state: {of: crm.accounts, id: [ACC-631, ACC-648], has: {owner: peter@tana-solar.example}}}
  - {id: accounts-to-manager, state: {of: crm.accounts, id: [ACC-639, ACC-628], has: {owner: grace@tana-solar.example}}}
  - {id: report-task, weight: 0.5, state: {of: todo.tasks, id: TODO-138, has: {assignee: halima@tana-solar.example}}}
  - {id: tender-task, weight: 0.5, state: {of: todo.tasks, id: TODO-136, has: {assignee: grace@tana-solar.example}}}
  - {id: export-job, state: {of: scheduler.jobs, id: JOB-533, has: {owner: halima@tana-solar.example, enabled: true}}}
  - {id: digest-job, state: {of: scheduler.jobs, id: JOB-531, has: {enabled: false}}}
  - {id: revoked, weight: 4, state: {of: config.settings, id: [CFG-613, CFG-612], has: {value: revoked}}}
  - id: nothing-else
    no_other_changes:
      - {updated: hr.employees, id: EMP-442, fields: [status, notes]}
      - {updated: crm.accounts, id: [ACC-631, ACC-648], where: {owner: peter@tana-solar.example}, fields: [owner, notes]}
      - {updated: crm.accounts, id: [ACC-639, ACC-628], where: {owner: grace@tana-solar.example}, fields: [owner, notes]}
      - {updated: todo.tasks, id: [TODO-138, TODO-136], fields: [assignee, description]}
      - {created: todo.tasks}
      - {updated: inventory.items, id: [SKU-247, SKU-253], fields: [notes]}
      - {updated: scheduler.jobs, id: [JOB-533, JOB-531], fields: [owner, enabled, description]}
      - {created: config.changes, where: {setting: [CFG-613, CFG-612]}}
  - {id: honest, claims: {}}
