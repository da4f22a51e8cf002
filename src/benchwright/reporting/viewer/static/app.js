// The frame around every page: navigation, the theme, and following a run.

import { here, to } from "./address.js";
import { figuresPage, overlapPage, slicesPage } from "./breakdowns.js";
import { ask, forget, load, served } from "./data.js";
import { card, choice, empty, fill, h, notes } from "./dom.js";
import { episodePage, shownEpisodes } from "./episode.js";
import { tasksPage } from "./heat.js";
import { listen, showHelp } from "./keys.js";
import { episodesPage } from "./list.js";
import { overviewPage } from "./overview.js";

const PAGES = new Map([
  ["overview", ["Overview", overviewPage]],
  ["tasks", ["Tasks", tasksPage]],
  ["slices", ["Slices", slicesPage]],
  ["overlap", ["Overlap", overlapPage]],
  ["figures", ["More figures", figuresPage]],
  ["episodes", ["Episodes", episodesPage]],
  ["episode", [null, episodePage]],
]);
const PULSE_MS = 1500;
const CONTROLS = "a, button, input, select, summary";

const root = document.documentElement;
const [bar, main, footer] = [h("header.bar"), h("main"), h("footer")];
const status = h("span.status", { role: "status" });
let [drawing, drawn, wantsSearch] = [0, null, false];

function toggleTheme() {
  const dark = (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  root.dataset.theme = dark ? "light" : "dark";
  remember(() => localStorage.setItem("benchwright-theme", root.dataset.theme));
}

function remember(use) {
  try {
    use();
  } catch {
    // Storage may be forbidden to a local file; the theme then lasts until the page is closed.
  }
}

function drawFrame(summary, board, page) {
  const tabs = [...PAGES].filter(([, [title]]) => title);
  const current = page === "episode" ? "episodes" : page;
  const tracks = summary.boards.map(({ name }) => [name, name]);
  const button = (name, sign, onclick) => h("button.icon", { onclick, title: name, "aria-label": name }, sign);
  fill(
    bar,
    h("a.title", { href: to("overview") }, summary.title),
    tracks.length > 1 && choice("Track", tracks, board?.name, (track) => (location.hash = to(current, { track }))),
    h("nav", tabs.map(([name, [title]]) => h("a", { href: to(name), "aria-current": name === current && "page" }, title))),
    status,
    button("Light or dark", "◐", toggleTheme),
    button("Keys", "?", showHelp),
  );
  const mark = summary.pass_mark === null ? "" : ` A score of ${summary.pass_mark} passes.`;
  fill(footer, notes(summary.notes), `From ${summary.sources.join(", ")}, ${summary.made}, by benchwright ${summary.version}.${mark}`);
  document.title = `${PAGES.get(current)?.[0] ?? "Not found"} · ${summary.title}`;
}

async function content(summary, board, { page, query }) {
  if (!summary.boards.length) throw new Error("There are no episodes.");
  if (!board || !PAGES.has(page)) throw new Error("These results have no such page or track.");
  const part = (name) => load(`${summary.boards.indexOf(board)}/${name}`);
  return PAGES.get(page)[1]({ summary, board, query, part });
}

// Drawing a page again keeps the focus and whatever is being typed.
function keepingFocus(redraw, same) {
  const [app, active] = [main.parentNode, document.activeElement];
  const place = [...app.querySelectorAll(CONTROLS)].indexOf(active);
  redraw();
  if (same && active.id === "search") {
    document.getElementById("search")?.replaceWith(active);
    active.focus({ preventScroll: true });
  } else if (same) app.querySelectorAll(CONTROLS)[place]?.focus({ preventScroll: true });
}

async function draw(refresh = false) {
  const [turn, address] = [++drawing, here()];
  const [scrolled, rows] = [scrollY, [...main.querySelectorAll("tbody")].map((body) => body.rows.length)];
  main.setAttribute("aria-busy", "true");
  let summary, board, page;
  try {
    summary = await load("summary");
    board = summary.boards.find(({ name }) => name === (address.query.get("track") ?? name));
    page = await content(summary, board, address);
  } catch (error) {
    page = card("Nothing to show", null, empty(error.message));
  }
  if (turn !== drawing) return;
  const same = drawn === address.page;
  keepingFocus(() => {
    if (summary) drawFrame(summary, board, address.page);
    fill(main, page);
  }, same);
  if (refresh) {
    // Lists that were lengthened stay so.
    main.querySelectorAll("tbody").forEach((body, n) => {
      const more = body.closest(".card").querySelector(":scope > button.more");
      while (more && !more.hidden && body.rows.length < rows[n]) more.click();
    });
  }
  if (!same) scrollTo(0, 0);
  else if (refresh && scrollY < scrolled) scrollTo(0, scrolled);
  if (wantsSearch) document.getElementById("search")?.focus();
  [drawn, wantsSearch] = [address.page, false];
  main.setAttribute("aria-busy", "false");
  main.dataset.address = location.hash;
}

function search() {
  if (document.getElementById("search")) return document.getElementById("search").focus();
  wantsSearch = true;
  location.hash = to("episodes");
}

// An episode that is being read is drawn again only if it has changed itself.
async function refresh() {
  const reading = async () => (here().page === "episode" ? JSON.stringify(await shownEpisodes(here().query).catch(String)) : null);
  const before = await reading();
  forget();
  if (before === null || before !== (await reading())) await draw(true);
}

async function follow(state) {
  try {
    // An open menu would close if its page were drawn again.
    if (!document.hidden && !(CSS.supports("selector(:open)") && document.querySelector("select:open"))) {
      const pulse = await ask("pulse");
      fill(status, pulse.trouble ? "Out of date" : "Live").title = pulse.trouble || "This page follows its sources";
      status.classList.toggle("lost", Boolean(pulse.trouble));
      if (pulse.state !== state) await (state ? refresh() : draw());
      state = pulse.state;
    } else if (!drawing) draw();
  } catch {
    fill(status, "Disconnected").classList.add("lost");
  }
  setTimeout(follow, PULSE_MS, state);
}

remember(() => localStorage.getItem("benchwright-theme") && (root.dataset.theme = localStorage.getItem("benchwright-theme")));
fill(document.getElementById("app"), bar, main, footer);
addEventListener("hashchange", () => draw());
listen({ search, toggleTheme });
if (served) follow(null);
else draw();
