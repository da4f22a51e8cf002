- id: NOTE-227
  title: Christmas rota
  notebook: Front desk
  date: '2025-12-01'
  body: Lara has the 24th, Caio the 31st.
- id: NOTE-228
  title: Ordering
  notebook: Pharmacy
  date: '2024-03-04'
  body: Double the reorder point is plenty. Everything from Vetsul.
- id: NOTE-229
  title: How I do the Monday order
  notebook: Pharmacy
  date: '2026-06-22'
  body: |
    First check the regulator's feed. If a lot that we hold is recalled, take those units out of stock.
    Then, for each active item, add what is on the shelf to what is already on order. If that is at or below the reorder point, order enough to reach three times the reorder point, rounded up to whole packs. Order in units, at the item's unit cost.
    Use the item's own supplier. If they are suspended, use the stand-in named on the supplier's record.
