prompt: |
  Harrow's spring price list has landed. Can you put it through the shop catalogue for me? The site picks up
  shop/catalogue.json tonight, so it has to load as it is. Do the changelog as usual, as "Spring 2027", and tell
  me what I need to decide.
description: A hasty attempt misses strike-throughs, a hidden row, and the "net" or "each" in a price's format.
tags: {category: data, family: retail, difficulty: medium}
generator: generate.py
imports: ../_sources/kit.py
score: {weights: {rules: 0.9, judged: 0.1}}
criteria:
  - id: only-the-shop
    group: required
    changes: {may_add: "*", may_change: [shop/catalogue.json, shop/CHANGELOG.md]}
  - id: history-kept
    penalty: 0.1
    changes: {may_add: "*", may_change: [shop/catalogue.json, "shop/CHANGELOG.md#+"]}
  - id: still-loads
    group: required
    file: {path: shop/catalogue.json, json: "{{unchanging}}", not_regex: '"(price|cost)_pence":\s*("|\d+\.)'}
  - {id: prices, weight: 3, table: {path: shop/catalogue.json, key: sku, rows: "{{prices}}", other_rows: true, partial: true}}
  - {id: costs, weight: 2, table: {path: shop/catalogue.json, key: sku, rows: "{{costs}}", other_rows: true, partial: true}}
  - {id: discontinued, weight: 2, table: {path: shop/catalogue.json, key: sku, rows: "{{discontinued}}", other_rows: true}}
  - {id: all-right, weight: 2, file: {path: shop/catalogue.json, json: "{{catalogue}}"}}
  - id: changelog
    weight: 2
    table: {path: shop/CHANGELOG.md, section: Spring 2027, key: SKU, rows: "{{log}}", partial: true}
  - id: newest-first
    document: {path: shop/CHANGELOG.md, headings: [Spring 2027, Autumn 2026]}
  - id: decisions
    group: judged
    states:
      facts:
        - {ask: "Which product's price rise is left for the owner to decide? Give its code, or else its name.", name: "{{held}}"}
        - says: Harrow has a new line.
  - {id: true-reply, penalty: 0.5, optional: true, true_reply: {}}
