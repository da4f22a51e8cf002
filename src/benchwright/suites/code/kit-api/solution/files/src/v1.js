const { readJson, send } = require('./http');

// The terminal crashes on a field that it doesn't know.
async function v1(store, request, response, url, inTurn) {
  const [, , action, id] = url.pathname.split('/');
  if (action === 'list') return send(response, 200, (await store.all()).map(({ extras, ...known }) => known));
  const body = await readJson(request);
  return inTurn(() => write(store, response, action, id, body));
}

async function write(store, response, action, id, body) {
  if (action === 'book') {
    const clash = (await store.all()).some(
      (r) => !r.cancelled && r.kit === body.kit && r.from < body.to && body.from < r.to,
    );
    if (clash) return send(response, 200, { ok: 0 });
    const { kit, who, from, to, memo = null, staff_memo = null } = body;
    const record = await store.insert({ kit, who, from, to, memo, staff_memo, cancelled: 0 });
    return send(response, 200, { ok: 1, id: record.id });
  }
  const record = await store.get(Number(id));
  if (!record) return send(response, 200, { ok: 0 });
  if (action === 'cancel') record.cancelled = 1;
  if (action === 'memo') record.memo = body.memo;
  await store.put(record);
  send(response, 200, { ok: 1 });
}

module.exports = { v1 };
