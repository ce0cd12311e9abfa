// The timers as they were at load. A sandbox such as just-bash blocks the globals while its script runs, and
// so also for a guard that its file system calls.

const { setTimeout: afterTime, setImmediate: afterIo } = globalThis as {
  setTimeout: typeof setTimeout;
  setImmediate?: (run: () => void) => void;
};

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => void afterTime(resolve, milliseconds));
}

/** A task of its own, so that timers and I/O run first. A background tab would hold a timeout for a second. */
export function nextTask(): Promise<void> {
  if (afterIo) return new Promise((resolve) => afterIo(resolve));
  if (typeof MessageChannel === 'undefined') return sleep(0);
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(0);
  });
}
