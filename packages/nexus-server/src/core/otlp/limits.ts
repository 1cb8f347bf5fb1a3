import type { Lack } from '@rainlib/nexus-otlp';

/** Exporters send a batch every five seconds, so what belongs together comes within about this. */
export const DEFAULT_WAIT_MS = 5000;
/** At this, a trace that never falls quiet waits ten hours, which is under the shortest retention. */
export const MAX_WAIT_MS = 300_000;

/** How many times the usual wait a quiet trace gets, when it can be seen to lack something. */
export const WAITS: Record<Lack, number> = {
  // Logs have a batch and a timer of their own, and may need a retry.
  content: 3,
  // A parent is exported when it ends, which may be a slow model call or tool after its last child.
  parent: 12,
};
/** How many times the usual wait a trace gets in all, even if it never falls quiet. */
export const MOST_WAITS = 120;

/** What one key may have waiting. It is a minute or two of the server's work. */
export const MAX_WAITING_WEIGHT = 1_073_741_824;
/** What one transaction turns into events. It is all in memory together, several times over. */
export const MAX_STEP_WEIGHT = 12_582_912;
/** Short transactions, so that other writers are never held up for long. */
export const TRACES_PER_STEP = 50;
/** Keeps a statement within SQLite's 32,766 parameters. */
const ROWS_PER_STATEMENT = 1000;

export function* inStatements<T>(rows: readonly T[]): Generator<T[]> {
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT) {
    yield rows.slice(at, at + ROWS_PER_STATEMENT);
  }
}
