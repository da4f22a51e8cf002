function createLimit(connections) {
  let open = 0;
  const waiting = [];

  return async function limited(work) {
    if (open >= connections) await new Promise((wake) => waiting.push(wake));
    else open += 1;
    try {
      return await work();
    } finally {
      // Handed straight on, so that a newcomer cannot slip in between.
      if (waiting.length) waiting.shift()();
      else open -= 1;
    }
  };
}

module.exports = { createLimit };
