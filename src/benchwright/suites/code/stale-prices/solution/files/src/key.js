function sorted(_, value) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]));
}

function keyOf(sku, options) {
  return JSON.stringify([sku, options], sorted);
}

module.exports = { keyOf };
