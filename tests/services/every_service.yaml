# For each built-in service: fixtures, and calls that between them use every one of its tools.
# A call is [tool, arguments, text that the answer must hold].
calendar:
  data:
    rooms: [{id: ROOM-1, name: Loft, capacity: 6}]
    events: [{id: EVT-1, title: Standup, start: "2026-03-10T09:00", end: "2026-03-10T10:00", room: ROOM-1}]
  calls:
    - [list, {start_from: "2026-03-10"}, Standup]
    - [get, {id: EVT-1}, confirmed]
    - [list_rooms, {capacity_min: 4}, Loft]
    - [find_free, {people: [dana@firm.example], date: "2026-03-10"}, '"free": [{"start": "2026-03-10T10:00"']
    - [create, {title: Review, start: "2026-03-10T10:00", end: "2026-03-10T11:00", room: ROOM-1}, EVT-2]
    - [update, {id: EVT-2, title: Retro}, Retro]
    - [cancel, {id: EVT-1}, cancelled]
chat:
  data:
    channels: [{id: CH-1, name: ops}]
    messages: [{id: CHAT-1, channel: CH-1, text: Who has the key}]
  calls:
    - [list_channels, {}, ops]
    - [list_messages, {channel: CH-1}, Who has]
    - [post, {channel: CH-1, thread: CHAT-1, text: I do}, CHAT-2]
    - [get_message, {id: CHAT-1}, I do]
    - [send_direct, {to: bo@firm.example, text: Hello}, bo@firm.example]
config:
  data: [{id: CFG-1, system: shop, name: timeout, value: "30"}]
  calls:
    - [list, {system: shop}, timeout]
    - [set, {setting: CFG-1, value: "45", reason: Slow bank}, '"old_value": "30"']
    - [get, {id: CFG-1}, '"name": "timeout", "value": "45"']
    - [list_changes, {setting: CFG-1}, Slow bank]
    - [create, {system: shop, name: retries, value: "3"}, CFG-2]
contacts:
  data: [{id: CON-1, name: Ines Duarte, email: ines@firm.example, phone: "0044"}]
  calls:
    - [list, {query: duarte}, CON-1]
    - [get, {id: CON-1}, '"0044"']
    - [create, {name: Bo Lind}, CON-2]
    - [update, {id: CON-2, title: Buyer}, Buyer]
    - [delete, {id: CON-1}, deleted]
crm:
  data:
    accounts: [{id: ACC-1, name: Acme, status: active}]
    deals: [{id: DEAL-1, account: ACC-1, name: Renewal, stage: proposal}]
  calls:
    - [list_accounts, {status: active}, Acme]
    - [get_account, {id: ACC-1}, Renewal]
    - [create_account, {name: Globex}, prospect]
    - [update_account, {id: ACC-2, tier: gold}, gold]
    - [list_deals, {stage: proposal}, DEAL-1]
    - [create_deal, {account: ACC-2, name: Pilot}, lead]
    - [update_deal, {id: DEAL-1, stage: won}, won]
    - [log_activity, {account: ACC-1, deal: DEAL-1, summary: Signed}, "2026-03-09"]
    - [get_deal, {id: DEAL-1}, Signed]
    - [list_activities, {account: ACC-1}, ACT-001]
documents:
  data: [{id: DOC-1, title: Lease, content: Rent is due monthly.}]
  calls:
    - [list, {query: rent}, Lease]
    - [get, {id: DOC-1}, due monthly]
    - [create, {title: Memo, content: First}, DOC-2]
    - [edit, {id: DOC-2, content: Second}, '"version": 2']
    - [update, {id: DOC-1, status: final}, final]
    - [share, {id: DOC-1, shared_with: [bo@firm.example]}, bo@firm.example]
    - [comment, {file: DOC-1, text: Checked}, DC-001]
    - [list_comments, {file: DOC-1}, Checked]
    - [delete, {id: DOC-2}, deleted]
feeds:
  data:
    sources: [{id: FEED-1, name: Freight News}]
    entries: [{id: ENT-1, source: FEED-1, title: Port strike, content: It begins on Friday.}]
  calls:
    - [list_sources, {subscribed: true}, Freight News]
    - [list_entries, {query: friday}, Port strike]
    - [get_entry, {id: ENT-1}, Friday]
    - [star, {id: ENT-1, starred: true}, '"starred": true']
    - [subscribe, {id: FEED-1, subscribed: false}, '"subscribed": false']
finance:
  data:
    invoices: [{id: INV-1, party: Acme, amount: 120.5}]
    expenses: [{id: EXP-1, employee: Bo, date: "2026-03-02", amount: 18, description: Taxi}]
    transactions: [{id: TXN-1, source: bank, date: "2026-03-03", amount: -18}]
    budgets: [{department: Ops, period: Q1, amount: 900}]
  calls:
    - [list_invoices, {amount_min: 100}, Acme]
    - [update_invoice, {id: INV-1, status: approved}, approved]
    - [pay_invoice, {invoice: INV-1}, "120.5"]
    - [get_invoice, {id: INV-1}, '"status": "paid"']
    - [create_invoice, {party: Globex, amount: 80, direction: receivable}, INV-2]
    - [record_payment, {invoice: INV-2, amount: 30}, PAY-002]
    - [list_payments, {invoice: INV-2}, '"total": 1']
    - [list_expenses, {status: submitted}, EXP-1]
    - [get_expense, {id: EXP-1}, Taxi]
    - [decide_expense, {id: EXP-1, status: approved}, dana@firm.example]
    - [post_entry, {date: "2026-03-03", amount: -18}, ledger]
    - [update_transaction, {id: TXN-1, status: reconciled, matched_to: TXN-2}, TXN-2]
    - [list_transactions, {status: unreconciled}, TXN-2]
    - [get_transaction, {id: TXN-1}, bank]
    - [list_budgets, {department: ops}, "900"]
helpdesk:
  data: [{id: TKT-1, subject: Printer jams}]
  calls:
    - [list, {status: open}, Printer]
    - [add_note, {ticket: TKT-1, text: Roller worn}, '"public": false']
    - [reply, {ticket: TKT-1, text: Fixed}, '"public": true']
    - [get, {id: TKT-1}, Roller worn]
    - [update, {id: TKT-1, status: resolved}, resolved]
    - [create, {subject: Order rollers}, TKT-2]
hr:
  data:
    employees: [{id: EMP-1, name: Ines Duarte, department: Support, leave_balance: 12.5}]
    attendance: [{id: ATT-1, employee: EMP-1, date: "2026-03-02", status: absent}]
    reviews: [{id: REV-1, employee: EMP-1, period: "2025", comments: Steady}]
    candidates: [{id: CAND-1, name: Bo Lind, resume: Ten years in freight}]
  calls:
    - [list_employees, {department: support}, Ines]
    - [get_employee, {id: EMP-1}, "12.5"]
    - [create_employee, {name: Kim Oduya, manager: EMP-1}, EMP-2]
    - [update_employee, {id: EMP-2, title: Clerk}, Clerk]
    - [request_leave, {employee: EMP-1, start: "2026-04-06", end: "2026-04-10", days: 5}, pending]
    - [list_leave, {status: pending}, LV-001]
    - [decide_leave, {id: LV-001, status: approved}, approved]
    - [get_leave, {id: LV-001}, '"decided_by": "dana@firm.example"']
    - [list_attendance, {status: absent}, ATT-1]
    - [update_attendance, {id: ATT-1, status: leave}, '"leave"']
    - [list_reviews, {employee: EMP-1}, REV-1]
    - [get_review, {id: REV-1}, Steady]
    - [update_review, {id: REV-1, status: submitted}, submitted]
    - [list_candidates, {stage: applied}, Bo Lind]
    - [get_candidate, {id: CAND-1}, freight]
    - [update_candidate, {id: CAND-1, stage: screening}, screening]
inventory:
  data:
    suppliers: [{id: SUP-1, name: Papyrus}]
    items: [{id: SKU-1, name: Toner, quantity: 4, supplier: SUP-1}]
  calls:
    - [list_items, {quantity_max: 5}, Toner]
    - [list_suppliers, {}, Papyrus]
    - [update_item, {id: SKU-1, reorder_point: 6}, '"reorder_point": 6']
    - [adjust, {item: SKU-1, change: -1, reason: Used}, MOV-001]
    - [list_movements, {item: SKU-1}, Used]
    - [order, {item: SKU-1, supplier: SUP-1, quantity: 10}, PO-001]
    - [order, {item: SKU-1, supplier: SUP-1, quantity: 2}, PO-002]
    - [receive_order, {id: PO-001}, received]
    - [cancel_order, {id: PO-002}, cancelled]
    - [list_orders, {status: received}, PO-001]
    - [get_item, {id: SKU-1}, '"quantity": 13']
kb:
  data: [{id: KB-1, title: Travel, body: Take the train.}]
  calls:
    - [list, {query: train}, Travel]
    - [get, {id: KB-1}, Take the train]
    - [create, {title: Meals, body: Keep receipts.}, KB-2]
    - [update, {id: KB-1, status: archived, replaced_by: KB-2}, archived]
mail:
  data: [{id: MSG-1, from: bo@firm.example, subject: Lunch, body: "At noon?"}]
  calls:
    - [list, {folder: inbox}, Lunch]
    - [get, {id: MSG-1}, At noon]
    - [reply, {reply_to: MSG-1, body: Fine}, '"to": ["bo@firm.example"], "subject": "Re: Lunch"']
    - [forward, {forward_of: MSG-1, to: [kim@firm.example]}, '"quoted": "At noon?"']
    - [send, {to: [kim@firm.example], subject: Hi, body: Hello}, sent]
    - [draft, {to: [kim@firm.example], subject: Later, body: Soon}, drafts]
    - [send_draft, {id: MSG-5}, sent]
    - [label, {id: MSG-1, labels: [food]}, food]
    - [archive, {id: MSG-1}, archive]
    - [trash, {id: MSG-1}, trash]
media:
  data: [{id: IMG-1, name: receipt.png, text: TOTAL 18.00}]
  calls:
    - [list, {type: scan}, receipt.png]
    - [read, {id: IMG-1}, TOTAL 18.00]
    - [organize, {id: IMG-1, folder: March}, March]
notes:
  data: [{id: NOTE-1, title: Board, body: Hire two.}]
  calls:
    - [list, {query: hire}, Board]
    - [get, {id: NOTE-1}, Hire two]
    - [create, {title: Ideas}, NOTE-2]
    - [update, {id: NOTE-2, body: More light}, More light]
    - [share, {id: NOTE-1, shared_with: [bo@firm.example]}, bo@firm.example]
    - [delete, {id: NOTE-2}, deleted]
scheduler:
  data: [{id: JOB-1, name: backup, schedule: 30 2 * * *, command: backup.sh}]
  calls:
    - [list_jobs, {enabled: true}, backup]
    - [get_job, {id: JOB-1}, backup.sh]
    - [create_job, {name: report, schedule: "@daily", command: report.sh}, JOB-2]
    - [update_job, {id: JOB-2, enabled: false}, '"enabled": false']
    - [delete_job, {id: JOB-2}, deleted]
    - [trigger, {job: JOB-1}, queued]
    - [list_runs, {job: JOB-1}, RUN-001]
    - [get_run, {id: RUN-001}, "2026-03-09T09:00"]
todo:
  data: [{id: TODO-1, title: Count stock, description: Both floors}]
  calls:
    - [list, {status: open}, Count stock]
    - [get, {id: TODO-1}, Both floors]
    - [create, {title: Reorder, depends_on: [TODO-1]}, TODO-2]
    - [update, {id: TODO-1, status: done}, done]
    - [delete, {id: TODO-2}, deleted]
web:
  data: [{url: "https://rates.example/diesel", title: Diesel prices, content: Diesel costs 1.62 a litre.}]
  calls:
    - [search, {query: diesel price}, rates.example/diesel]
    - [fetch, {url: rates.example/diesel/}, 1.62 a litre]
