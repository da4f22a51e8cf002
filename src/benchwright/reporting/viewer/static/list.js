// The episodes behind a number: filtered, searched and sorted.

import { change, changed, to } from "./address.js";
import { mentioning } from "./data.js";
import { card, choice, empty, h, notes, paged, table } from "./dom.js";
import { inOrder, searchBox } from "./figure.js";
import { byName, count, known, show } from "./format.js";

const OUTCOMES = [[null, "Any outcome"], ["passed", "Passed"], ["failed", "Failed"], ["unscored", "Not scored"]];
const SOLVED = { all: "Tasks that each passes", any: "Tasks that either passes", alone: "Tasks that nobody else passes" };
const NUMBERS = [
  ["attempt", "Attempt", "count"],
  ["score", "Score", "percent"],
  ["turns", "Turns", "count"],
  ["seconds", "Time", "seconds"],
  ["cost_usd", "Cost", "usd"],
];

export const label = (column, row) => column.names[column.codes[row]];

export function outcome(episodes, row) {
  const status = label(episodes.status, row);
  if (label(episodes.cause, row) === "has not run yet") return h("span.tag", "to run");
  if (status !== "scored") return h("span.tag.warn", status);
  return episodes.passed[row] ? h("span.tag.good", "pass") : h("span.tag.bad", "fail");
}

function taskTest(board, grid, query, chosen) {
  const solvers = (field, task) => field.filter((who) => grid.passes[who][task] >= 0.5).length;
  const complete = (task) => board.rivals.every((who) => known(grid.passes[who][task]));
  const [solved, wanted] = [query.get("solved"), query.get("solvers")];
  const paired = (task) => chosen.every((who) => known(grid.passes[who][task]));
  return (name, task) =>
    (!query.has("task") || name === query.get("task")) &&
    (wanted === null || (complete(task) && solvers(board.rivals, task) === Number(wanted))) &&
    (!solved || (paired(task) && solvers(chosen, task) >= (solved === "all" ? chosen.length : 1))) &&
    (solved !== "alone" || solvers(board.rivals, task) === 1);
}

async function wordTest(board, grid, episodes, query) {
  const words = query.get("q").toLowerCase();
  if (query.has("deep")) {
    const found = await mentioning(words);
    return (row) => found.has(episodes.id[row]);
  }
  const columns = [
    { names: grid.tasks, codes: episodes.task },
    { names: board.contestants.map(({ name }) => name), codes: episodes.who },
    ...["cause", "unmet", "ended"].map((name) => episodes[name]),
    ...Object.values(episodes.tags),
  ];
  const tests = words.split(/\s+/).map((word) => {
    const hits = columns.map(({ names }) => names.map((name) => name.toLowerCase().includes(word)));
    return (row) => columns.some(({ codes }, n) => hits[n][codes[row]]) || episodes.id[row]?.startsWith(word);
  });
  return (row) => tests.every((test) => test(row));
}

async function matching(board, grid, episodes, query) {
  const chosen = query.getAll("who").map((name) => board.contestants.findIndex((who) => who.name === name));
  if (chosen.includes(-1)) return [];
  const tasks = grid.tasks.map(taskTest(board, grid, query, chosen));
  const [wanted, tag, value, unmet, gate] = ["outcome", "tag", "value", "unmet", "gate"].map((name) => query.get(name));
  const tests = [
    (row) => tasks[episodes.task[row]],
    chosen.length && ((row) => chosen.includes(episodes.who[row])),
    wanted === "unscored" && ((row) => !known(episodes.score[row])),
    wanted === "passed" && ((row) => episodes.passed[row] === 1),
    wanted === "failed" && ((row) => episodes.passed[row] === 0),
    tag && ((row) => Object.hasOwn(episodes.tags, tag) && label(episodes.tags[tag], row) === value),
    unmet && ((row) => label(episodes.unmet, row).split("\n").includes(unmet)),
    gate && ((row) => episodes.gate_passed[row] === Number(gate)),
    query.get("q") && (await wordTest(board, grid, episodes, query)),
  ].filter(Boolean);
  return [...episodes.id.keys()].filter((row) => tests.every((test) => test(row)));
}

function sorted(rows, board, grid, episodes, order) {
  const place = (items) => items.reduce((places, item, n) => ((places[item] = n), places), []);
  const task = place([...grid.tasks.keys()].sort((a, b) => byName(grid.tasks[a], grid.tasks[b])));
  const who = place(inOrder(board));
  const usual = (a, b) => task[episodes.task[a]] - task[episodes.task[b]] || who[episodes.who[a]] - who[episodes.who[b]];
  const [key, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const values = episodes[NUMBERS.some(([name]) => name === key) ? key : "attempt"];
  const by = (a, b) => known(values[b]) - known(values[a]) || sign * (values[a] - values[b]);
  return rows.sort(order ? (a, b) => by(a, b) || usual(a, b) : (a, b) => usual(a, b) || by(a, b));
}

function chips(query) {
  const texts = {
    who: query.getAll("who").length > 1 && query.getAll("who").join(", "),
    task: `Task: ${query.get("task")}`,
    tag: `${query.get("tag")}: ${query.get("value") || "(none)"}`,
    unmet: `Unmet: ${query.get("unmet")}`,
    solved: SOLVED[query.get("solved")],
    solvers: `Tasks with ${count(Number(query.get("solvers")), "solver")}`,
    gate: query.get("gate") === "1" ? "Through the gate" : "Stopped at the gate",
  };
  return Object.entries(texts)
    .filter(([name, text]) => text && query.has(name))
    .map(([name, text]) => {
      const href = changed({ [name]: null, ...{ tag: { value: null }, who: { solved: null } }[name] });
      return h("a.chip", { href, title: "Remove this filter" }, text, h("b", "×"));
    });
}

function filters(board, episodes, query, detailed) {
  const names = inOrder(board).map((who) => board.contestants[who].name);
  const who = query.getAll("who").length === 1 ? query.get("who") : null;
  const slices = Object.entries(episodes.tags)
    .filter(([, { names: values }]) => values.length > 1 && values.length <= 100)
    .flatMap(([tag, column]) => column.names.toSorted(byName).map((value) => [{ tag, value }, `${tag}: ${value || "(none)"}`]));
  const onchange = ({ target }) => change({ deep: target.checked ? 1 : null });
  return h(
    "div.filters",
    searchBox("Search episodes", query),
    detailed && h("label", h("input", { type: "checkbox", checked: query.has("deep"), onchange }), "in transcripts"),
    choice("Contestant", [[null, "Any contestant"], ...names.map((name) => [name, name])], who, (name) => change({ who: name, solved: null })),
    choice("Outcome", OUTCOMES, query.get("outcome"), (key) => change({ outcome: key })),
    slices.length > 0 && choice("Tag", [[{ tag: null, value: null }, "Filter by tag"], ...slices], null, change),
    chips(query),
  );
}

export async function episodesPage({ board, query, part }) {
  const [grid, episodes] = await Promise.all(["grid", "table"].map(part));
  const order = query.get("sort") ?? "";
  const rows = sorted(await matching(board, grid, episodes, query), board, grid, episodes, order);
  const detailed = episodes.id.some(Boolean);
  const numbers = NUMBERS.filter(([key]) => episodes[key].some(known));
  const remarked = episodes.unmet.names.some(Boolean) || episodes.cause.names.some(Boolean);
  const picked = query.getAll("pick");
  const pick = (id) => {
    const onchange = () => {
      const others = picked.filter((other) => other !== id);
      if (others.length) location.hash = to("episode", { id: [others[0], id] });
      else change({ pick: picked.includes(id) ? null : id });
    };
    return h("input", { type: "checkbox", "aria-label": "Pick for side by side", checked: picked.includes(id), onchange });
  };
  const draw = (row) => {
    const [id, task] = [episodes.id[row], grid.tasks[episodes.task[row]]];
    const remark = label(episodes.cause, row) || label(episodes.unmet, row).replaceAll("\n", ", ");
    return h(
      "tr",
      detailed && h("td.rank", id && pick(id)),
      h("th", { scope: "row" }, id ? h("a.open", { href: to("episode", { id, q: query.has("deep") ? query.get("q") : null }) }, task) : task),
      h("td", board.contestants[episodes.who[row]].name, episodes.run.names.length > 1 && h("small", label(episodes.run, row))),
      h("td", outcome(episodes, row)),
      numbers.map(([key, , kind]) => h("td.number", show(kind, episodes[key][row]))),
      remarked && h("td.remark", { title: remark }, remark),
    );
  };
  const sorter = ([key, text]) => {
    const direction = { [key]: "ascending", [`-${key}`]: "descending" }[order];
    return h("th.number", { "aria-sort": direction }, h("a", { href: changed({ sort: order === key ? `-${key}` : key }) }, text));
  };
  const headings = [detailed && h("th"), ["Task", "Contestant", "Outcome"].map((text) => h("th", text)), numbers.map(sorter)];
  const [body, more] = paged(rows, draw, 100);
  const passed = rows.filter((row) => episodes.passed[row] === 1).length;
  const advice = detailed ? "Tick two episodes to see them side by side." : "These rows come from a table, which holds no transcripts.";
  return card(
    count(rows.length, "episode"),
    h("span.faint", `${show("count", passed)} passed`),
    filters(board, episodes, query, detailed),
    rows.length ? table([headings, remarked && h("th", "Unmet, or cause")], body) : empty("No episode matches."),
    more,
    notes([advice]),
  );
}
