const { keyOf } = require('./key');
const { createLimit } = require('./limit');

function createCatalogue({ supplier, maxAgeMs = 60000, capacity = 5000, connections = 4, now = Date.now }) {
  const limited = createLimit(connections);
  const answers = new Map();
  const pending = new Map();

  async function load(key, sku, options) {
    const value = await limited(() => supplier(sku, options));
    pending.delete(key);
    answers.set(key, { value, at: now() });
    if (answers.size > capacity) answers.delete(answers.keys().next().value);
    return value;
  }

  async function quote(sku, options = {}) {
    const key = keyOf(sku, options);
    const known = answers.get(key);
    if (known && now() - known.at <= maxAgeMs) return { ...known.value };
    if (!pending.has(key)) pending.set(key, load(key, sku, options));
    return pending.get(key);
  }

  function priceChanged(sku) {
    for (const key of answers.keys()) {
      if (key.startsWith(sku)) answers.delete(key);
    }
  }

  return { quote, priceChanged };
}

module.exports = { createCatalogue };
