// The first page: who leads, how sure that is, and what it costs.

import { to } from "./address.js";
import { card, h, notes, paged, table } from "./dom.js";
import { behind, whisker } from "./figure.js";
import { count, interval, known, show } from "./format.js";
import { heatStrip } from "./heat.js";
import { costPlot } from "./plot.js";

function finding(board) {
  const rivals = new Set(board.rivals.map((who) => board.contestants[who].name));
  const [first, ...rest] = board.leaderboard.rows.filter((row) => rivals.has(row.name));
  if (!first) return ["Nobody is ranked yet", "Too few episodes are scored to give a figure."];
  const rate = `${show("percent", first.pass_rate)} of tasks`;
  const range = `The 95% interval is ${interval("percent", first.pass_rate_ci)}%.`;
  if (!rest.length) return [`${first.name} passes ${rate}`, range];
  const level = rest.filter((row) => row.rank === first.rank).length;
  if (level) return [`${level + 1} contestants share the lead, passing ${rate}`, "They have the same mean score too."];
  const doubt = board.contenders
    ? `The lead is not settled: ${count(board.contenders, "other")} could pass as often.`
    : "The lead is more than chance explains.";
  return [`${first.name} leads, passing ${rate}`, `${range} ${doubt}`];
}

const tile = (label, value, href) => h("a.tile", { href }, h("strong", value), h("span", label));

function leaderboard(board) {
  const { rows } = board.leaderboard;
  const rivals = new Set(board.rivals.map((who) => board.contestants[who].name));
  const priced = rows.some((row) => known(row.cost_usd));
  const number = (row, key, kind, strong = false) => {
    if (!known(row[key])) return h("td.number.faint", "–");
    const [text, ends] = [show(kind, row[key]), row[`${key}_ci`]];
    const value = [strong ? h("b", text) : text, ends && h("small", interval(kind, ends))];
    return h("td.number", h("a", { href: behind(board, row, key) }, value));
  };
  const draw = (row) =>
    h(
      rivals.has(row.name) ? "tr" : "tr.aside",
      h("td.rank", show("count", row.rank)),
      h("th", { scope: "row" }, h("a", { href: behind(board, row) }, row.name), row.modified && h("span.tag", "modified")),
      h("td.chart", row.rank ? whisker(row.pass_rate, row.pass_rate_ci) : h("span.tag.warn", "unranked")),
      number(row, "pass_rate", "percent", true),
      number(row, "mean", "percent"),
      number(row, "passed", "count"),
      number(row, "rank_range", "range"),
      number(row, "coverage", "percent"),
      priced && number(row, "cost_usd", "usd"),
    );
  const [body, more] = paged(rows, draw, 50);
  const labels = ["Pass rate", "Mean score", "Passed", "Could rank", "Scored", ...(priced ? ["Cost"] : [])];
  const scale = h("th.chart", h("span.scale", ["0%", "50%", "100%"].map((mark) => h("span", mark))));
  const headings = [h("th.rank", "#"), h("th", "Contestant"), scale, labels.map((label) => h("th.number", label))];
  const legend = h("span.legend", h("i.dot.on"), "Pass rate", h("i.ramp.band"), "95% interval, with the task as the unit");
  // The headline says this already, and without the baselines.
  const remarks = board.leaderboard.notes.filter((note) => !note.startsWith("First place"));
  return card("Leaderboard", legend, table(headings, body, "board"), more, notes(remarks));
}

export async function overviewPage({ board, part }) {
  const [costs, grid] = await Promise.all(["cost", "grid"].map(part));
  const [headline, detail] = finding(board);
  const unscored = board.episodes - board.scored;
  const tiles = [
    tile(board.contestants.length === 1 ? "contestant" : "contestants", show("count", board.contestants.length), to("episodes")),
    tile(board.tasks === 1 ? "task" : "tasks", show("count", board.tasks), to("tasks")),
    tile(board.episodes === 1 ? "episode" : "episodes", show("count", board.episodes), to("episodes")),
    tile("not scored", show("count", unscored), to("episodes", { outcome: "unscored" })),
  ];
  return [
    h("div.lead", h("div", h("h1", headline), h("p", detail)), h("div.tiles", tiles)),
    leaderboard(board),
    costPlot(board, costs.find((figure) => figure.name === "cost")),
    heatStrip(board, grid),
  ];
}
