// Any figure as a table, in which each number leads to the episodes behind it.

import { amend, to } from "./address.js";
import { card, h, notes, paged, table } from "./dom.js";
import { interval, known, show } from "./format.js";

const WORDS = ["text", "names", "flag"];
const NARROWING = {
  passed: { outcome: "passed" },
  conditional_score: { gate: 1 },
  rest_met: { gate: 0 },
  shared: { solved: "all" },
  either: { solved: "any" },
  jaccard: { solved: "any" },
  solved: { solved: "all" },
  unique: { solved: "alone" },
};

function contestantsOf(board, row) {
  if (row.other) return [row.name, row.other];
  if (!row.baseline && board.contestants.some(({ name }) => name === row.name)) return [row.name];
  const sides = ["agent", "model", "effort", "variant"].filter((side) => row[side]);
  const found = board.contestants.filter((who) => sides.every((side) => who[side] === row[side]));
  return sides.length ? found.map(({ name }) => name) : [];
}

export function behind(board, row, key) {
  return to("episodes", {
    who: contestantsOf(board, row),
    task: row.task ? (row.label ?? row.task) : null,
    tag: known(row.value) ? row.tag : null,
    value: row.tag ? row.value : null,
    unmet: key === "graded" ? null : row.criterion,
    solvers: row.task ? null : row.solvers,
    ...NARROWING[key],
  });
}

const share = (value) => `${(value * 100).toFixed(2)}%`;

// A value and its interval on the scale from 0 to 1.
export const whisker = (value, ends) =>
  h(
    "span.whisker",
    { "aria-hidden": "true", "--at": share(value), "--low": share(ends[0]), "--high": share(ends[1]) },
    h("i.reach"),
    h("i.point"),
  );

function cell(board, row, { key, kind }) {
  const text = show(kind, row[key]);
  if (WORDS.includes(kind)) return h("td", text);
  if (!known(row[key])) return h("td.number.faint", text);
  const ends = row[`${key}_ci`];
  const link = h("a", { href: behind(board, row, key) }, text, ends && h("small", interval(kind, ends)));
  return h("td.number", link);
}

export function figureCard(board, figure, first = figure.long ? 12 : 40) {
  const columns = figure.columns.filter((c) => !c.optional || figure.rows.some((row) => known(row[c.key])));
  const draw = (row) => h("tr", columns.map((column) => cell(board, row, column)));
  const [body, more] = paged(figure.rows, draw, first);
  const headings = columns.map(({ label, kind }) => h(WORDS.includes(kind) ? "th" : "th.number", label));
  return card(figure.title, null, table(headings, body, columns.length < 4 ? "few" : ""), more, notes(figure.notes));
}

export function searchBox(label, query) {
  let timer;
  const oninput = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => target.isConnected && amend({ q: target.value || null }), 150);
  };
  const value = query.get("q");
  return h("input", { type: "search", id: "search", placeholder: label, "aria-label": label, value, oninput });
}

// The ranked contestants, best first, and then the rest.
export const inOrder = (board) => [...new Set([...board.standings, ...board.contestants.keys()])];
