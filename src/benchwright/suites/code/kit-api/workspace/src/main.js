const { createServer } = require('./server');
const { MemoryStore } = require('./store');

createServer(new MemoryStore()).listen(process.env.PORT ?? 8080, '127.0.0.1');
