// Listing the keys in order makes {a, b} and {b, a} the same.
function keyOf(sku, options) {
  return sku + JSON.stringify(options, Object.keys(options).sort());
}

module.exports = { keyOf };
