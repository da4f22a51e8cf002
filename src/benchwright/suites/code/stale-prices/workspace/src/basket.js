const BULK = 50;

async function priceLine(catalogue, sku, quantity, options) {
  const quote = await catalogue.quote(sku, options);
  if (quantity >= BULK) quote.price.pence = Math.round(quote.price.pence * 0.95);
  return { sku, pence: quote.price.pence * quantity, delivery: quote.delivery.toISOString().slice(0, 10) };
}

module.exports = { priceLine };
