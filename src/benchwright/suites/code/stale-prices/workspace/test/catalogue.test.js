const assert = require('node:assert/strict');
const { test } = require('node:test');
const { createCatalogue } = require('../src/catalogue');

test('asks the supplier once', async () => {
  let calls = 0;
  const catalogue = createCatalogue({ supplier: async () => ({ price: { pence: ++calls } }) });
  await catalogue.quote('A');
  assert.equal((await catalogue.quote('A')).price.pence, 1);
});
