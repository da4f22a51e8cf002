const basket = JSON.parse(localStorage.getItem("basket") || "{}");
let discount = 0;

const product = (id) => PRODUCE.find((each) => each.id === id);

function save() {
  if (Object.keys(basket).length) localStorage.setItem("basket", JSON.stringify(basket));
}

function change(id, by) {
  basket[id] = (basket[id] || 0) + by;
  if (basket[id] <= 0) delete basket[id];
  save();
}

function worth(ids) {
  return ids.reduce((sum, id) => sum + product(id).price * basket[id], 0);
}

function applyCode(code) {
  if (code === "MUDDY10") discount += worth(Object.keys(basket)) / 10;
}

function totals() {
  const goods = worth(Object.keys(basket));
  const delivery = goods > 3000 ? 0 : 350;
  return { goods, discount, delivery, pay: goods - discount + delivery };
}
