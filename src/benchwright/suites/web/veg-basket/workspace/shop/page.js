const byId = (id) => document.getElementById(id);
const pounds = (pence) => "£" + (pence / 100).toFixed(2);

function showProduce() {
  const wanted = byId("search").value;
  byId("produce").innerHTML = PRODUCE.filter((each) => each.name.toLowerCase().includes(wanted))
    .map((each, index) => `<li><span>${each.name}</span> ${pounds(each.price)} <button data-index="${index}">Add</button></li>`)
    .join("");
}

function showBasket() {
  byId("lines").innerHTML = Object.keys(basket)
    .map((id) => `<li><span>${product(id).name}</span>
      <button data-id="${id}" data-by="-1" aria-label="One fewer ${product(id).name}">−</button> ${basket[id]}
      <button data-id="${id}" data-by="1" aria-label="One more ${product(id).name}">+</button>
      <span>${pounds(product(id).price * basket[id])}</span></li>`)
    .join("");
  for (const [name, pence] of Object.entries(totals())) byId(name).value = pounds(pence);
}

byId("search").oninput = showProduce;
byId("produce").onclick = ({ target }) => {
  if (!target.dataset.index) return;
  change(PRODUCE[target.dataset.index].id, 1);
  showBasket();
};
byId("lines").onclick = ({ target }) => {
  if (!target.dataset.id) return;
  change(target.dataset.id, Number(target.dataset.by));
  showBasket();
};
byId("offer").onsubmit = (event) => {
  event.preventDefault();
  applyCode(byId("code").value);
  showBasket();
};
showProduce();
showBasket();
