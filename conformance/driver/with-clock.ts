/** Runs `work` while `Date.now` gives `clock.now`. */
export async function withClock<T>(clock: { now: number }, work: () => T | Promise<T>): Promise<T> {
  const real = Date.now;
  Date.now = () => clock.now;
  try {
    return await work();
  } finally {
    Date.now = real;
  }
}
