function createLimit(connections) {
  let open = 0;
  const waiting = [];

  return async function limited(work) {
    if (open >= connections) await new Promise((wake) => waiting.push(wake));
    open += 1;
    const result = await work();
    open -= 1;
    waiting.pop()?.();
    return result;
  };
}

module.exports = { createLimit };
