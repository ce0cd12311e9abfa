// Long work, in steps between which the page can take a key and paint.

/** Takes the first step at once, and the rest each in a task of its own. Gives a function that gives up. */
export function runInSlices<T>(steps: Generator<void, T>, onDone: (result: T) => void): () => void {
  // Unlike a timer, a message is not held back.
  const { port1, port2 } = new MessageChannel();
  let isGivenUp = false;
  function takeStep(): void {
    if (isGivenUp) return;
    const step = steps.next();
    if (step.done) onDone(step.value);
    else port2.postMessage(undefined);
  }
  port1.addEventListener('message', takeStep);
  port1.start();
  takeStep();
  return () => {
    isGivenUp = true;
    port1.close();
  };
}

export function runAtOnce<T>(steps: Generator<void, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
