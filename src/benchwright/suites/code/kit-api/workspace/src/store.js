// A record is {id, kit, who, from, to, memo, staff_memo, cancelled}. Times are Unix seconds, ids rise,
// memo is null when there is none, and cancelled is 0 or 1. Students must never see staff_memo.
class MemoryStore {
  #records = new Map();

  async all() {
    return structuredClone([...this.#records.values()]);
  }

  async get(id) {
    return structuredClone(this.#records.get(id));
  }

  async insert(fields) {
    const record = { ...fields, id: this.#records.size + 1 };
    this.#records.set(record.id, structuredClone(record));
    return record;
  }

  // Replaces the whole record.
  async put(record) {
    this.#records.set(record.id, structuredClone(record));
  }
}

module.exports = { MemoryStore };
