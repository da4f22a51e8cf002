const assert = require('node:assert/strict');
const { describe, it } = require('node:test');
const { createCatalogue } = require('../src/catalogue');

const settle = async () => {
  for (let turn = 0; turn < 4; turn++) await new Promise(setImmediate);
};
const priced = (pence) => ({ price: { pence }, delivery: new Date(0) });

// The test decides when and how each call to the supplier ends, so nothing depends on timing.
function shop(settings) {
  const world = { time: 0, calls: [] };
  const supplier = (sku, options) => {
    if (sku === 'throws') throw new Error('bad sku');
    return new Promise((resolve, reject) => world.calls.push({ sku, options: structuredClone(options), resolve, reject }));
  };
  world.catalogue = createCatalogue({ supplier, maxAgeMs: 100, now: () => world.time, ...settings });
  world.ask = async (sku, options) => {
    const asked = {};
    world.catalogue.quote(sku, options).then((quote) => (asked.quote = quote), (error) => (asked.error = error));
    await settle();
    return asked;
  };
  world.answer = (index, pence) => (world.calls[index].resolve(priced(pence)), settle());
  world.fail = (index) => (world.calls[index].reject(new Error('down')), settle());
  // Whether a look-up needed the supplier.
  world.fetches = async (sku, options) => {
    const before = world.calls.length;
    const asked = await world.ask(sku, options);
    if (world.calls.length > before) await world.answer(before, 1);
    assert.ok(asked.quote, `no answer for ${sku}`);
    return world.calls.length > before;
  };
  return world;
}

describe('invalidation', () => {
  for (const order of [[0, 1], [1, 0]]) {
    it(`with answers in the order ${order}`, async () => {
      const { ask, answer, catalogue, calls } = shop();
      const early = await ask('A');
      catalogue.priceChanged('A');
      const later = [await ask('A')];
      for (const index of order) {
        await answer(index, [10, 20][index]);
        later.push(await ask('A'));
      }
      assert.ok(early.quote);
      assert.deepEqual(later.map((asked) => asked.quote?.price.pence), [20, 20, 20]);
      assert.equal(calls.length, 2);
    });
  }
  it('outlives the failure of the call that it overtook', async () => {
    const { ask, fail, catalogue, calls } = shop();
    await ask('A');
    catalogue.priceChanged('A');
    await ask('A');
    await fail(0);
    await ask('A');
    assert.equal(calls.length, 2);
  });
  it('is for one product', async () => {
    const { fetches, catalogue } = shop();
    const asks = [['M1'], ['M1', { branch: 'york' }], ['M10'], ['M1:2'], ['M1|2']];
    for (const each of asks) await fetches(...each);
    catalogue.priceChanged('M1');
    for (const each of asks) assert.equal(await fetches(...each), each[0] === 'M1', each[0]);
  });
});

describe('failures', () => {
  it('reach those waiting and are forgotten', async () => {
    const { ask, fail, fetches } = shop({ connections: 1 });
    const both = [await ask('A'), await ask('A')];
    await fail(0);
    assert.deepEqual(both.map((asked) => asked.error?.message), ['down', 'down']);
    assert.equal((await ask('throws')).error?.message, 'bad sku');
    assert.ok(await fetches('A'));
  });
});

describe('isolation', () => {
  it('of quotes', async () => {
    const { ask, answer } = shop();
    const [first, second] = [await ask('A'), await ask('A')];
    await answer(0, 10);
    first.quote.price.pence = 1;
    first.quote.delivery.setTime(5);
    (await ask('A')).quote.price.pence = 2;
    assert.deepEqual([second.quote, (await ask('A')).quote], [priced(10), priced(10)]);
  });
  it('of options that wait for a connection', async () => {
    const { ask, answer, calls } = shop({ connections: 1 });
    const options = { account: { tier: 'retail' } };
    await ask('A');
    await ask('B', options);
    options.account.tier = 'trade';
    await answer(0, 1);
    assert.deepEqual(calls[1].options, { account: { tier: 'retail' } });
  });
});

describe('keys', () => {
  it('see nested options, in any order', async () => {
    const { fetches } = shop();
    assert.ok(await fetches('A', { account: { tier: 'trade', id: 1 }, cuts: [1, 2] }));
    assert.ok(!(await fetches('A', { cuts: [1, 2], account: { id: 1, tier: 'trade' } })));
    for (const change of [{ account: { tier: 'retail', id: 1 } }, { account: { tier: 'trade', id: '1' } }, { account: null }, { cuts: [2, 1] }]) {
      assert.ok(await fetches('A', { account: { tier: 'trade', id: 1 }, cuts: [1, 2], ...change }));
    }
  });
});

describe('age', () => {
  it('runs from the call, not the request or the answer', async () => {
    const world = shop({ connections: 1 });
    await world.ask('A');
    await world.ask('B');
    world.time = 30;
    await world.answer(0, 1);
    world.time = 70;
    await world.answer(1, 1);
    world.time = 129;
    assert.ok(!(await world.fetches('B')));
    world.time = 130;
    assert.ok(await world.fetches('B'));
  });
});

describe('eviction', () => {
  it('takes the least recently used', async () => {
    const { fetches } = shop({ capacity: 2 });
    const fetched = [];
    for (const sku of 'ABACAB') fetched.push(await fetches(sku));
    assert.deepEqual(fetched, [true, true, false, true, false, true]);
  });
  it('counts only finished answers', async () => {
    const { ask, fetches, calls } = shop({ capacity: 1 });
    await fetches('A');
    for (const sku of 'BCB') await ask(sku);
    assert.ok(!(await fetches('A')));
    assert.equal(calls.length, 3);
  });
});

describe('connections', () => {
  it('go in turn, and no newcomer slips in as one is handed on', async () => {
    for (let ticks = 0; ticks < 12; ticks++) {
      const { ask, answer, calls } = shop({ connections: 1 });
      for (const sku of 'ABC') await ask(sku);
      calls[0].resolve(priced(1));
      for (let tick = 0; tick < ticks; tick++) await null;
      await ask('D');
      assert.equal(calls.length, 2);
      await answer(1, 1);
      await answer(2, 1);
      assert.equal(calls.map((call) => call.sku).join(''), 'ABCD');
    }
  });
});

describe('caching', () => {
  it('shares calls and uses every connection', async () => {
    const { ask, answer, fetches, calls } = shop({ connections: 2 });
    for (const sku of 'AABC') await ask(sku);
    assert.equal(calls.length, 2);
    await answer(0, 1);
    assert.ok(!(await fetches('A')));
  });
});
