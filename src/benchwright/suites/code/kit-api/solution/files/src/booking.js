const { createHash } = require('node:crypto');

const isObject = (value) => value !== null && typeof value === 'object' && !Array.isArray(value);
const utc = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 19) + 'Z';

function seconds(text) {
  const match = typeof text === 'string' && /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(Z|[+-]\d\d:\d\d)$/.exec(text);
  const wall = match ? Date.parse(match[1] + 'Z') / 1000 : NaN;
  // Date.parse rolls 30 February over into March.
  return !Number.isNaN(wall) && utc(wall) === match[1] + 'Z' ? Date.parse(text) / 1000 : NaN;
}

function faults(body) {
  const name = (value) => typeof value === 'string' && value !== '';
  const valid = {
    item: name(body.item),
    student: name(body.student),
    start: !Number.isNaN(seconds(body.start)),
    end: !Number.isNaN(seconds(body.end)) && !(seconds(body.end) <= seconds(body.start)),
    note: body.note === undefined || typeof body.note === 'string',
    extras: body.extras === undefined || isObject(body.extras),
  };
  return [...new Set([...Object.keys(valid), ...Object.keys(body)])].filter((key) => valid[key] !== true);
}

function merge(target, patch) {
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, merge(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

const shown = (r) => ({
  id: String(r.id), item: r.kit, student: r.who, start: utc(r.from), end: utc(r.to),
  note: r.memo ?? undefined, extras: r.extras,
});
const stored = (b) => ({
  kit: b.item, who: b.student, from: seconds(b.start), to: seconds(b.end), memo: b.note ?? null, extras: b.extras,
});
const etag = (record) => `"${createHash('sha256').update(JSON.stringify(shown(record))).digest('hex')}"`;

module.exports = { etag, faults, isObject, merge, shown, stored };
