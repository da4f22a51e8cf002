# One map for each product, use counters in place of insertion order, and a pump in place of the limiter.
cat > src/catalogue.js <<'END'
const { isDeepStrictEqual } = require('node:util');

exports.createCatalogue = ({ supplier, maxAgeMs = 60000, capacity = 5000, connections = 4, now = Date.now }) => {
  let entries = [], open = 0, tick = 0;
  const queue = [];
  const drop = (gone) => (entries = entries.filter((entry) => !gone(entry)));
  async function pump() {
    if (open >= connections || !queue.length) return;
    const entry = queue.shift();
    open++;
    entry.at = now();
    try {
      entry.resolve(await supplier(entry.sku, structuredClone(entry.options)));
      entry.used = ++tick;
      const done = entries.filter((each) => each.used).sort((a, b) => b.used - a.used);
      drop((each) => done.indexOf(each) >= capacity);
    } catch (error) {
      drop((each) => each === entry);
      entry.reject(error);
    }
    open--;
    pump();
  }
  return {
    priceChanged: (sku) => void drop((entry) => entry.sku === sku),
    quote(sku, options = {}) {
      drop((entry) => entry.used && now() - entry.at >= maxAgeMs);
      let entry = entries.find((each) => each.sku === sku && isDeepStrictEqual(each.options, options));
      if (!entry) {
        entry = { sku, options: structuredClone(options) };
        entry.answer = new Promise((resolve, reject) => Object.assign(entry, { resolve, reject }));
        entries.push(entry);
        queue.push(entry);
        pump();
      } else if (entry.used) entry.used = ++tick;
      return entry.answer.then((value) => structuredClone(value));
    },
  };
};
END
