const { isDeepStrictEqual } = require('node:util');
const { etag, faults, isObject, merge, shown, stored } = require('./booking');
const { readJson, send } = require('./http');

function refuse(status, title, { fields, headers } = {}) {
  throw Object.assign(new Error(title), { status, fields, headers });
}

const holds = (header, record) => (header ?? '').split(',').some((tag) => tag.trim() === etag(record));
const bodyOf = (request) => readJson(request).catch(() => refuse(400, 'The body is not JSON'));

function createV2(store, inTurn) {
  const answered = new Map();
  const live = async () => (await store.all()).filter((record) => !record.cancelled);

  async function find(id) {
    const record = /^[1-9]\d*$/.test(id) && (await store.get(Number(id)));
    return record && !record.cancelled ? record : refuse(404, 'No such booking');
  }

  async function checked(body, id) {
    const fields = faults(isObject(body) ? body : {});
    if (fields.length) refuse(422, 'Not a valid booking', { fields });
    const wanted = stored(body);
    const clashes = (r) => r.id !== id && r.kit === wanted.kit && r.from < wanted.to && wanted.from < r.to;
    return (await live()).some(clashes) ? refuse(409, 'The item is taken') : wanted;
  }

  async function list(query) {
    const limit = query.get('limit') ?? '20';
    if (!/^\d+$/.test(limit) || limit < 1 || limit > 50) refuse(400, 'Not a valid limit');
    const order = (a, b) => a.from - b.from || a.id - b.id;
    let found = (await live()).filter((r) => !query.has('item') || r.kit === query.get('item')).sort(order);
    if (query.has('cursor')) {
      const [, from, id] = /^(-?\d+)_(\d+)$/.exec(query.get('cursor')) ?? refuse(400, 'Not a valid cursor');
      found = found.filter((record) => order(record, { from, id }) > 0);
    }
    const last = found.length > limit && found[limit - 1];
    return [200, { bookings: found.slice(0, limit).map(shown), next: last ? `${last.from}_${last.id}` : null }];
  }

  async function create(body, key) {
    const first = answered.get(key);
    if (first) return isDeepStrictEqual(first.body, body) ? first.answer : refuse(422, 'The key is used');
    const record = await store.insert({ ...(await checked(body)), staff_memo: null, cancelled: 0 });
    const answer = [201, shown(record), { etag: etag(record), location: `/v2/bookings/${record.id}` }];
    if (key) answered.set(key, { body, answer });
    return answer;
  }

  async function change(id, patch, tag) {
    const record = await find(id);
    if (!tag) refuse(428, 'If-Match is required');
    if (!holds(tag, record)) refuse(412, 'The booking has changed');
    const { id: _, ...current } = shown(record);
    const result = merge(current, patch);
    if (isObject(patch) && 'id' in patch) result.id = id;
    const changed = { ...record, ...(await checked(result, record.id)) };
    await store.put(changed);
    return [200, shown(changed), { etag: etag(changed) }];
  }

  async function route(request, url) {
    const { method, headers } = request;
    const [, id] = /^\/v2\/bookings(?:\/([^/]+))?$/.exec(url.pathname) ?? refuse(404, 'No such path');
    const allowed = ['GET', id ? 'PATCH' : 'POST'];
    if (!allowed.includes(method)) refuse(405, 'Not allowed', { headers: { allow: allowed.join(', ') } });
    if (method === 'GET') {
      if (!id) return list(url.searchParams);
      const record = await find(id);
      const same = holds(headers['if-none-match'], record);
      return [same ? 304 : 200, same ? undefined : shown(record), { etag: etag(record) }];
    }
    if (id && !/^application\/merge-patch\+json\s*(;|$)/i.test(headers['content-type'])) refuse(415, 'Not a merge patch');
    const body = await bodyOf(request);
    return inTurn(() => (id ? change(id, body, headers['if-match']) : create(body, headers['idempotency-key'])));
  }

  return async (request, response, url) => {
    try {
      send(response, ...(await route(request, url)));
    } catch ({ status = 500, message, fields, headers }) {
      const title = status === 500 ? 'Something went wrong' : message;
      send(response, status, { status, title, fields }, { ...headers, 'content-type': 'application/problem+json' });
    }
  };
}

module.exports = { createV2 };
