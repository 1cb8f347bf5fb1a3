/** Long enough to spare a struggling server, short enough to notice soon that it is back. */
const MAX_BACKOFF_MS = 5000;
// Nine digits of seconds are exact in every language's integers; more is junk.
const SECONDS = /^[0-9]{1,9}$/;

/** Half to all of a doubling wait, so that clients that failed together do not return together. */
export function backoffMs(baseMs: number, failures: number): number {
  const ceiling = Math.min(MAX_BACKOFF_MS, baseMs * 2 ** Math.min(failures - 1, 32));
  return Math.ceil(ceiling * (0.5 + Math.random() / 2));
}

/** The wait that a `Retry-After` header asks for, or undefined if it is absent or junk. */
export function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  if (SECONDS.test(header)) return Number(header) * 1000;
  // `Date` reads almost anything, but writes only the form that HTTP uses.
  const date = new Date(header);
  const waitMs = date.getTime() - Date.now();
  if (Number.isNaN(waitMs) || date.toUTCString().slice(3) !== header.slice(3)) return undefined;
  return Math.max(0, waitMs);
}
