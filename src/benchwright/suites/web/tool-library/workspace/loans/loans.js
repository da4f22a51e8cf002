// Returned loans stay in the list, with `back`, for the annual report.
const loans = JSON.parse(localStorage.getItem("loans") || "[]");
const form = document.forms[0];
const today = () => new Date().toLocaleDateString("en-GB");
const current = () => loans.filter((loan) => !loan.back);

function button(textContent, action) {
  return Object.assign(document.createElement("button"), { textContent, onclick() { action(); show(); } });
}

function show() {
  localStorage.setItem("loans", JSON.stringify(loans));
  const free = Object.keys(TOOLS).filter((id) => !current().some((loan) => loan.tool === id));
  form.tool.replaceChildren(...free.map((id) => new Option(TOOLS[id].name, id)));
  const body = document.querySelector("tbody");
  body.replaceChildren();
  for (const loan of current()) {
    const row = body.insertRow();
    for (const text of [TOOLS[loan.tool].name, loan.member, loan.out]) row.insertCell().textContent = text;
    row.insertCell().append(button("Returned", () => (loan.back = today())));
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  loans.push({ tool: form.tool.value, member: form.member.value.trim(), out: today() });
  form.reset();
  show();
};
show();
