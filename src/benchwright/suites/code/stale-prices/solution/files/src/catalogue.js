const { keyOf } = require('./key');
const { createLimit } = require('./limit');

function createCatalogue({ supplier, maxAgeMs = 60000, capacity = 5000, connections = 4, now = Date.now }) {
  const limited = createLimit(connections);
  const answers = new Map();
  const pending = new Map();

  function remember(key, entry) {
    answers.delete(key);
    answers.set(key, entry);
    if (answers.size > capacity) answers.delete(answers.keys().next().value);
  }

  function load(key, sku, options) {
    const entry = { sku };
    pending.set(key, entry);
    entry.value = limited(() => {
      entry.at = now();
      return supplier(sku, options);
    })
      .then((value) => {
        if (pending.get(key) === entry) remember(key, entry);
        return value;
      })
      .finally(() => pending.get(key) === entry && pending.delete(key));
    return entry;
  }

  async function quote(sku, options = {}) {
    const key = keyOf(sku, options);
    const known = answers.get(key);
    const fresh = known && now() - known.at < maxAgeMs;
    if (fresh) remember(key, known);
    const entry = fresh ? known : pending.get(key) ?? load(key, sku, structuredClone(options));
    return structuredClone(await entry.value);
  }

  function priceChanged(sku) {
    for (const entries of [answers, pending]) {
      for (const [key, entry] of entries) {
        if (entry.sku === sku) entries.delete(key);
      }
    }
  }

  return { quote, priceChanged };
}

module.exports = { createCatalogue };
