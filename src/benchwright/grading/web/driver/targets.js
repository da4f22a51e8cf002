// Finding things as a visitor would. Playwright's locators run apart from the page's scripts.
const CONTROLS = ["button", "link", "tab", "checkbox", "radio", "switch", "menuitem"];
const AREAS = ["region", "group", "table", "list", "dialog", "form", "article"];
const ITEMS = "tr, li, article, [role=row], [role=listitem], [role=article]";

const escaped = (text) => text.trim().replace(/[.*+?^${}()|[\]\\/]/g, "\\$&").replace(/\s+/g, "\\s+");

// Whole words and whole numbers: 2.50 is not in 12.50, nor Ann in Anna.
function words(text) {
  const before = /^\d/.test(text) ? "(?<!\\d|\\d[.,:])" : /^[a-z]/i.test(text) ? "(?<![a-z])" : "";
  const after = /\d$/.test(text) ? "(?!\\d|[.,:]\\d)" : /[a-z]$/i.test(text) ? "(?![a-z])" : "";
  return new RegExp(before + escaped(text) + after, "i");
}

const whole = (text) => new RegExp(`^\\W*${escaped(text)}\\W*$`, "i");
const anyRole = (scope, roles, name) => roles.map((role) => scope.getByRole(role, { name })).reduce((a, b) => a.or(b));

// Ways to read a target, the strictest first.
function* readings(scope, target, purpose) {
  const names = target.name === undefined ? [undefined] : [whole(target.name), words(target.name)];
  if (target.role) {
    for (const name of names) yield scope.getByRole(target.role, { name });
    if (target.name) yield scope.getByRole(target.role).filter({ hasText: target.name });
    return;
  }
  for (const name of names) {
    if (purpose === "click") yield anyRole(scope, CONTROLS, name);
    else if (purpose === "fill") yield scope.getByLabel(name).and(scope.locator("input, select, textarea, [contenteditable]"));
    else yield scope.getByLabel(name).or(anyRole(scope, AREAS, name));
    if (purpose === "in" && name === names[0]) {
      const [page, hasText] = [scope.page(), target.name];
      const heading = page.getByRole("heading", { name });
      yield scope.locator("section, article").filter({ has: heading }).filter({ hasNot: page.locator("section, article").filter({ has: heading }) });
      yield scope.locator(ITEMS).filter({ hasText }).filter({ hasNot: page.locator(ITEMS).filter({ hasText }) });
    }
  }
  if (purpose === "click") yield scope.locator("summary, label").filter({ hasText: names[0] });
  if (purpose === "fill") yield anyRole(scope, ["radiogroup", "group"], names[1]);
  if (purpose === "see") yield anyRole(scope, CONTROLS, names[1]);
}

async function find(scope, target, purpose) {
  for (const reading of readings(scope, target, purpose)) {
    // An empty list or output has no size, and is still there to be asked about.
    const shown = reading.filter({ visible: true });
    const found = (await shown.count()) ? shown : purpose === "in" && reading.and(anyRole(scope, AREAS));
    if (found === shown || (found && (await found.count()))) return found;
  }
  return null;
}

const describe = ({ role, name }) => [role, name && JSON.stringify(name)].filter(Boolean).join(" ");

module.exports = { find, describe, words, whole };
