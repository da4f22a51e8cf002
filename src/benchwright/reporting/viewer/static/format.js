// Values as text, as reporting/cells.py writes them.

const fixed = (value, least, most = least) =>
  value.toLocaleString("en", { minimumFractionDigits: least, maximumFractionDigits: most });

const FORMS = {
  text: String,
  names: (names) => names.slice(0, 6).join(", ") + (names.length > 6 ? ` and ${names.length - 6} more` : ""),
  flag: (value) => (value ? "yes" : "no"),
  count: (value) => (Number.isInteger(value) ? value.toLocaleString("en") : fixed(value, 0, 2)),
  number: (value) => (Math.abs(value) >= 100 ? fixed(value, 0) : String(Number(value.toPrecision(3)))),
  // Only nothing shows as 0.0%, and only everything as 100.0%.
  percent: (v) => `${((v > 0 && v < 1 ? Math.min(Math.max(v, 0.001), 0.999) : v) * 100).toFixed(1)}%`,
  points: (value) => (value > -0.0005 ? "+" : "-") + Math.abs(value * 100).toFixed(1),
  p: (value) => (value < 0.001 ? "<0.001" : value.toFixed(3)),
  usd: (v) => (v > 0 && v < 0.0001 ? "<$0.0001" : `$${fixed(v, v > 0 && v < 0.1 ? 4 : 2)}`),
  seconds: (value) => `${value.toFixed(1)} s`,
  range: ([low, high]) => (low === high ? `${low}` : `${low}–${high}`),
};

export const known = (value) => value !== null && value !== undefined;

export const show = (kind, value) => (known(value) ? FORMS[kind](value) : "–");

export const interval = (kind, ends) =>
  ends ? ends.map((end) => show(kind, end).replace("%", "")).join(kind === "points" ? " to " : "–") : "";

export const count = (number, noun) => `${show("count", number)} ${noun}${number === 1 ? "" : "s"}`;

export const mean = (values) => {
  const present = values.filter(known);
  return present.length ? present.reduce((sum, value) => sum + value, 0) / present.length : null;
};

export const byName = new Intl.Collator("en", { numeric: true }).compare;
