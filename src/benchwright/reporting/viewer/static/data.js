// Named documents, from the server or from blocks in this file.

export const served = document.documentElement.dataset.source === "server";

const cache = new Map();
let searching = new AbortController();

export async function ask(name, signal) {
  const response = await fetch(`data/${name}`, { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function embedded(name) {
  // A block is whole once something follows it.
  while (!document.getElementById(name)?.nextSibling && document.readyState === "loading") {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  const block = document.getElementById(name);
  if (!block) throw new Error("This file does not hold that episode. Open the run with benchwright view.");
  return JSON.parse(block.textContent);
}

function remembered(name, find) {
  if (!cache.has(name)) {
    cache.set(name, find());
    cache.get(name).catch(() => cache.delete(name));
  }
  return cache.get(name);
}

export const load = (name) =>
  remembered(name, () => (served ? ask(name.split("/").map(encodeURIComponent).join("/")) : embedded(name)));

export const forget = () => cache.clear();

const holds = (value, words) =>
  typeof value === "string"
    ? value.toLowerCase().includes(words)
    : Boolean(value) && typeof value === "object" && Object.values(value).some((item) => holds(item, words));

// The ids of the episodes whose transcript or reasons hold these words.
export const mentioning = (words) =>
  remembered(`?${words}`, async () => {
    searching.abort();
    searching = new AbortController();
    if (served) return new Set(await ask(`search?${new URLSearchParams({ q: words })}`, searching.signal));
    while (document.readyState === "loading") await new Promise((resolve) => setTimeout(resolve, 20));
    const found = [...document.querySelectorAll('script[id^="episode/"]')].filter((block) => {
      const { events = [], reply, verdicts } = JSON.parse(block.textContent);
      const said = events.map((event) => [event.text, event.reasoning, event.tool, event.arguments, event.output]);
      return holds([said, reply, verdicts.map((verdict) => verdict.reason)], words.toLowerCase());
    });
    return new Set(found.map((block) => block.id.slice("episode/".length)));
  });
