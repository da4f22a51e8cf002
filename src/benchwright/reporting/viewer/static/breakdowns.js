// Slices, overlap, and every other figure that the results allow.

import { change, to } from "./address.js";
import { card, choice, empty, h, notes, paged, table } from "./dom.js";
import { behind, figureCard } from "./figure.js";
import { count, known, show } from "./format.js";

const SHOWN_ELSEWHERE = ["slices", "overlap", "routing", "tasks", "criteria"];
const METRICS = [["pass_rate", "Pass rate"], ["mean", "Mean score"]];

const columns = (names) => names.map((name) => h("th.column", name));

export async function slicesPage({ board, query, part }) {
  const figures = await part("slices");
  if (!figures.length) return card("Slices", null, empty("Slices need a ranked contestant and a tag with several values."));
  const figure = figures.find(({ facts }) => facts.tag === query.get("tag")) ?? figures[0];
  const metric = query.get("metric") === "mean" ? "mean" : "pass_rate";
  const names = board.standings.map((who) => board.contestants[who].name);
  const slices = new Map(figure.rows.map((row) => [row.value, new Map()]));
  for (const row of figure.rows) slices.get(row.value).set(row.name, row);
  const cell = (row) => {
    if (!row) return h("td.cell");
    const [href, value] = [behind(board, row), row[metric]];
    if (!known(value)) return h("td.cell", h("a.unknown", { href, title: "Too little is scored" }, "?"));
    const title = `${row.name}: ${show("percent", value)} on ${count(row.tasks, "task")}`;
    const ends = row[`${metric}_ci`].map((end) => Math.round(end * 100)).join("–");
    return h("td.cell", h("a.solved", { href, title, "--depth": value }, String(Math.round(value * 100)), h("small", ends)));
  };
  const draw = ([value, cells]) => {
    const rows = [...cells.values()];
    const link = h("a", { href: to("episodes", { tag: figure.facts.tag, value }) }, rows[0].label);
    const size = h("small", count(Math.max(...rows.map((row) => row.tasks)), "task"));
    return h("tr", h("th", { scope: "row" }, link, size), names.map((name) => cell(cells.get(name))));
  };
  const [body, more] = paged([...slices], draw, 50);
  const tools = [
    choice("Tag", figures.map(({ facts }) => [facts.tag, facts.tag]), figure.facts.tag, (tag) => change({ tag })),
    choice("Measure", METRICS, metric, (key) => change({ metric: key })),
  ];
  const remarks = notes(["In percent, with the 95% interval beneath. Few tasks give wide intervals.", ...figure.notes]);
  return [
    card(figure.title, tools, table([h("th", figure.facts.tag), columns(names)], body, "matrix"), more, remarks),
    (await part("routing")).map((routing) => figureCard(board, routing)),
  ];
}

export async function overlapPage({ board, part }) {
  const [pairs, cover] = await part("overlap");
  if (!pairs) return card("Overlap", null, empty("Overlap needs two ranked contestants."));
  const names = board.rivals.map((who) => board.contestants[who].name);
  const found = new Map(pairs.rows.map((row) => [JSON.stringify([row.name, row.other].sort()), row]));
  const cell = (one, other) => {
    const row = found.get(JSON.stringify([one, other].sort()));
    if (!known(row?.jaccard)) return h("td.cell");
    const title = `${one} and ${other} share ${row.shared} of ${row.either} passes; ${show("percent", row.superset)} if nested`;
    const settings = { href: behind(board, row, "jaccard"), title, "--depth": row.jaccard ** 2 };
    return h("td.cell", h("a.solved", settings, String(Math.round(row.jaccard * 100))));
  };
  const draw = (one) => h("tr", h("th", { scope: "row" }, one), names.map((other) => cell(one, other)));
  const [body, more] = paged(names, draw, 50);
  const remark = notes(["Of the tasks that either passes, the percentage that both pass."]);
  return [
    card("Who passes the same tasks", null, table([h("th", "Contestant"), columns(names)], body, "matrix"), more, remark),
    [cover, pairs].map((figure) => figureCard(board, figure)),
  ];
}

export async function figuresPage({ summary, board, part }) {
  const names = summary.figures.filter((name) => !SHOWN_ELSEWHERE.includes(name));
  const figures = (await Promise.all(names.map(part))).flat();
  const needs = "More figures need attempts, costs, gates, groups, metrics, variants or several harnesses.";
  return figures.length ? figures.map((figure) => figureCard(board, figure)) : card("More figures", null, empty(needs));
}
