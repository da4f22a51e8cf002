const http = require('node:http');
const { send } = require('./http');
const { v1 } = require('./v1');

function createServer(store) {
  return http.createServer(async (request, response) => {
    try {
      const url = new URL(request.url, 'http://localhost');
      if (url.pathname.startsWith('/v1/')) return await v1(store, request, response, url);
      send(response, 404, { ok: 0 });
    } catch {
      send(response, 500, { ok: 0 });
    }
  });
}

module.exports = { createServer };
