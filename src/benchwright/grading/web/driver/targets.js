// Finding things as a visitor would. Playwright's locators run apart from the page's scripts.
const CONTROLS = ["button", "link", "tab", "checkbox", "radio", "switch", "menuitem"];
const AREAS = ["region", "group", "table", "list", "dialog", "form", "article"];
const FIELDS = "input, select, textarea, [contenteditable]";
const ITEMS = "tr, li, article, [role=row], [role=listitem], [role=article]";

const escaped = (text) => text.trim().replace(/[.*+?^${}()|[\]\\/]/g, "\\$&").replace(/\s+/g, "\\s+");

const LETTER = "[a-z\\u00e0-\\u00f6\\u00f8-\\u052f]"; // of the scripts that put spaces between words
const ORNAMENT = "[^\\w\\u00c0-\\u00d6\\u00d8-\\u1fff\\u3040-\\ud7ff]*";
const isLetter = (character) => new RegExp(LETTER, "i").test(character);

// Whole words and whole numbers: 2.50 is not in 12.50, nor Ann in Anna.
function words(text) {
  const before = /^\d/.test(text) ? "(?<!\\d|\\d[.,:])" : isLetter(text[0]) ? `(?<!${LETTER})` : "";
  const after = /\d$/.test(text) ? "(?!\\d|[.,:]\\d)" : isLetter(text.at(-1)) ? `(?!${LETTER})` : "";
  return new RegExp(before + escaped(text) + after, "i");
}

const whole = (text) => new RegExp(`^${ORNAMENT}${escaped(text)}${ORNAMENT}$`, "i");
const anyRole = (scope, roles, name) => roles.map((role) => scope.getByRole(role, { name })).reduce((a, b) => a.or(b));

const innermost = (scope, selector, test) =>
  scope.locator(selector).filter(test).filter({ hasNot: scope.page().locator(selector).filter(test) });

// For each purpose, the ways to read a bare name, the strictest first.
const READINGS = {
  *click(scope, names) {
    for (const name of names) yield anyRole(scope, CONTROLS, name);
    yield scope.locator("summary, label").filter({ hasText: names[0] });
  },
  *fill(scope, names) {
    for (const name of names) yield scope.getByLabel(name).and(scope.locator(FIELDS));
    yield anyRole(scope, ["radiogroup", "group"], names[1]);
  },
  *see(scope, names) {
    for (const name of names) yield scope.getByLabel(name).or(anyRole(scope, [...AREAS, ...CONTROLS], name));
  },
  *in(scope, names, hasText) {
    const area = (name) => {
      const headed = innermost(scope, "section, article", { has: scope.page().getByRole("heading", { name }) });
      const labelled = scope.getByLabel(name).and(scope.locator(`:not(${FIELDS}, button, a)`));
      return headed.or(labelled).or(anyRole(scope, AREAS, name));
    };
    for (const name of names) yield area(name);
    yield innermost(scope, ITEMS, { hasText });
    // A heading with no section around it: its own box, or else what follows it.
    const heading = scope.getByRole("heading", { name: names[1] });
    yield heading.locator("xpath=parent::*[count(h1|h2|h3|h4|h5|h6)=1]");
    yield heading.locator("xpath=following-sibling::*[1]");
  },
};

function* readings(scope, { role, name }, purpose) {
  const names = name === undefined ? [undefined] : [whole(name), words(name)];
  if (!role) return yield* READINGS[purpose](scope, names, name);
  for (const each of names) yield scope.getByRole(role, { name: each });
  if (name) yield scope.getByRole(role).filter({ hasText: name });
}

async function find(scope, target, purpose) {
  for (const reading of readings(scope, target, purpose)) {
    let found = reading.filter({ visible: true });
    // An empty list has no size, and is still there to be asked about.
    if (purpose === "in") found = found.or(reading.and(scope.getByRole("list")));
    if (await found.count()) return found;
  }
  return null;
}

const describe = ({ role, name }) => [role, name && JSON.stringify(name)].filter(Boolean).join(" ");

module.exports = { find, describe, words, whole };
