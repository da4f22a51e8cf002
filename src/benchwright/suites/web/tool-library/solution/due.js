const DAY = 86_400_000;
const OPEN_DAYS = [3, 6];
const SHUT = [Date.UTC(2030, 3, 20)];
// Dates are counted in UTC, where the clocks never change.
const dayFirst = ([day, month, year]) => Date.UTC(year < 100 ? 2000 + year : year, month - 1, day);
const parsed = (date) => (date.includes("-") ? Date.parse(date) : dayFirst(date.split("/").map(Number)));
const written = (time) => new Date(time).toLocaleDateString("en-GB", { timeZone: "UTC" });

function opening(from, days) {
  let time = from + days * DAY;
  while (!OPEN_DAYS.includes(new Date(time).getUTCDay()) || SHUT.includes(time)) time += DAY;
  return time;
}

function due(loan) {
  const first = opening(parsed(loan.out), TOOLS[loan.tool].supply === "none" ? PERIODS.other : PERIODS.power);
  return loan.renewed ? opening(first, PERIODS.renewal) : first;
}

const daysLate = (loan) => (parsed(today()) - due(loan)) / DAY;
const overdue = () => current().filter((loan) => daysLate(loan) > 0);

function addDue(row, loan) {
  row.insertCell(3).textContent = written(due(loan)) + (daysLate(loan) > 0 ? " Overdue" : "");
  if (!loan.renewed && daysLate(loan) <= 0) row.lastChild.append(" ", button("Renew", () => (loan.renewed = true)));
}

function mayBorrow(member) {
  const late = overdue().find((loan) => loan.member.toLowerCase() === member.trim().toLowerCase());
  document.querySelector("[role=alert]").textContent = late ? `${late.member} must first bring back: ${TOOLS[late.tool].name}` : "";
  return !late;
}

document.querySelector("#chase").onclick = () => {
  const rows = overdue().map((loan) => [loan.member, TOOLS[loan.tool].name, written(due(loan)), daysLate(loan)]);
  const lines = rows.map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(","));
  const href = URL.createObjectURL(new Blob([["member,tool,due,days_late", ...lines, ""].join("\r\n")], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "chase-list.csv" }).click();
};
