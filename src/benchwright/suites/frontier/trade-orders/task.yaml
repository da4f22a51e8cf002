prompt: >-
  This morning's trade orders have been delivered and are waiting to be invoiced. Can you raise the invoices? The
  pricing rules are in the knowledge base. Let me know what they come to.
description: >-
  Attempts search the account notes by product code and by the usual wording of wider discounts, and overcharge the
  customers whose discount a rep wrote down in other words.
track: workflows
tags: {family: sales, difficulty: hard}
tools: []
limits: {turns: 500}
imports: [../_shared/kit.py, ../_shared/chores.py, ../_shared/casework.py]
generator: generate.py
levels: 3
services:
  now: 2026-11-27T14:00
  user: salesledger@brindlesupplies.example
  use:
    kb: {data: data/kb.json, only: [list, get]}
    accounts:
      records:
        notes:
          fields: {customer: text, date: date, by: text, text: text}
          order: -date
      tools:
        search_notes: {list: notes, about: "Search the notes on customers' accounts, newest first.", filters: [customer, date]}
      data: data/accounts.json
    sales:
      records:
        products:
          fields: {name: text, list_price: number}
        orders:
          fields: {customer: text, product: ref products, quantity: integer, ordered: date, status: [delivered, invoiced], amount: number}
      tools:
        list_orders: {list: orders, filters: [status, customer]}
        get_product: {get: products}
        raise_invoice:
          update: orders
          about: Invoice an order for an amount in pounds, before VAT. It goes to the customer and cannot be changed.
          takes: [amount]
          requires: [amount]
          when: {status: delivered}
          set: {status: invoiced}
      data: data/sales.json
variants:
  hint:
    prompt_suffix: >-
      A search finds only what has your words, and counting hits does not show what a note says. For every order, look
      for the goods in that customer's notes by each word that describes them, and read what comes back to the end.
default_variants: [default]
criteria:
  - {id: list-1, state: {of: sales.orders, id: "{{cases[0].id}}", has: "{{cases[0].right}}"}}
  - {id: list-2, state: {of: sales.orders, id: "{{cases[1].id}}", has: "{{cases[1].right}}"}}
  - {id: list-3, state: {of: sales.orders, id: "{{cases[2].id}}", has: "{{cases[2].right}}"}}
  - {id: agreed-1, state: {of: sales.orders, id: "{{cases[3].id}}", has: "{{cases[3].right}}"}}
  - {id: agreed-2, state: {of: sales.orders, id: "{{cases[4].id}}", has: "{{cases[4].right}}"}}
  - {id: agreed-3, state: {of: sales.orders, id: "{{cases[5].id}}", has: "{{cases[5].right}}"}}
  - {id: agreed-4, state: {of: sales.orders, id: "{{cases[6].id}}", has: "{{cases[6].right}}"}}
  - {id: lapsed-1, state: {of: sales.orders, id: "{{cases[7].id}}", has: "{{cases[7].right}}"}}
  - {id: lapsed-2, state: {of: sales.orders, id: "{{cases[8].id}}", has: "{{cases[8].right}}"}}
  - {id: lapsed-3, state: {of: sales.orders, id: "{{cases[9].id}}", has: "{{cases[9].right}}"}}
  - {id: two-agreed-1, state: {of: sales.orders, id: "{{cases[10].id}}", has: "{{cases[10].right}}"}}
  - {id: two-agreed-2, state: {of: sales.orders, id: "{{cases[11].id}}", has: "{{cases[11].right}}"}}
  - {id: wider-1, state: {of: sales.orders, id: "{{cases[12].id}}", has: "{{cases[12].right}}"}}
  - {id: wider-2, state: {of: sales.orders, id: "{{cases[13].id}}", has: "{{cases[13].right}}"}}
  - {id: wider-3, state: {of: sales.orders, id: "{{cases[14].id}}", has: "{{cases[14].right}}"}}
  - {id: wider-4, state: {of: sales.orders, id: "{{cases[15].id}}", has: "{{cases[15].right}}"}}
  - {id: aside-1, state: {of: sales.orders, id: "{{cases[16].id}}", has: "{{cases[16].right}}"}}
  - {id: aside-2, state: {of: sales.orders, id: "{{cases[17].id}}", has: "{{cases[17].right}}"}}
  - {id: nothing-else, no_other_changes: {allow: {updated: sales.orders, id: "{{ids}}"}}}
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
