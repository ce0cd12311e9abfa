// Orders the writers of a file between the tabs and workers of one origin.

/** The browser lets go of the lock if its holder is closed. Outside a secure context there are no locks. */
export function withWebLock<T>(
  name: string,
  work: () => Promise<T>,
  mode: LockMode = 'exclusive',
): Promise<T> {
  const locks = globalThis.navigator?.locks as LockManager | undefined;
  return locks ? locks.request(`agentsignore:${name.toUpperCase()}`, { mode }, work) : work();
}
