const product = (id) => PRODUCE.find((each) => each.id === id);

// Older baskets hold quantities as text, and may hold produce that has finished.
const saved = Object.entries(JSON.parse(localStorage.getItem("basket") || "{}"));
const basket = Object.fromEntries(saved.filter(([id]) => product(id)).map(([id, many]) => [id, Number(many)]));

function change(id, by) {
  basket[id] = (basket[id] || 0) + by;
  if (basket[id] <= 0) delete basket[id];
  localStorage.setItem("basket", JSON.stringify(basket));
}

function worth(ids) {
  return ids.reduce((sum, id) => sum + product(id).price * basket[id], 0);
}

function applyCode(code) {
  if (code.trim().toUpperCase() === "MUDDY10") localStorage.setItem("code", "MUDDY10");
}

function totals() {
  const ids = Object.keys(basket);
  const goods = worth(ids);
  const discount = localStorage.getItem("code") ? Math.round(worth(ids.filter((id) => product(id).kind !== "box")) / 10) : 0;
  const delivery = !goods || goods - discount >= 3000 ? 0 : 350;
  return { goods, discount, delivery, pay: goods - discount + delivery };
}
