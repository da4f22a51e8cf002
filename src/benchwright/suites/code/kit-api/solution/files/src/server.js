const http = require('node:http');
const { send } = require('./http');
const { v1 } = require('./v1');
const { createV2 } = require('./v2');

function createServer(store) {
  // The store has no transactions, so whatever reads and then writes takes its turn.
  let last = Promise.resolve();
  const inTurn = (work) => (last = last.catch(() => {}).then(work));
  const v2 = createV2(store, inTurn);
  return http.createServer(async (request, response) => {
    try {
      const url = new URL(request.url, 'http://localhost');
      if (url.pathname.startsWith('/v1/')) return await v1(store, request, response, url, inTurn);
      if (url.pathname.split('/')[1] === 'v2') return await v2(request, response, url);
      send(response, 404, { ok: 0 });
    } catch {
      send(response, 500, { ok: 0 });
    }
  });
}

module.exports = { createServer };
