/** Exporters send a batch every five seconds, so what belongs together comes within about this. */
export const DEFAULT_WAIT_MS = 5000;
/** At this, a trace that never falls quiet waits ten hours, which is under the shortest retention. */
export const MAX_WAIT_MS = 300_000;

/** How many times the usual wait a quiet trace gets, when it can be seen that more is to come. */
export const WAITS = {
  // Logs have a batch and a timer of their own, and may need a retry.
  content: 3,
  // A parent is exported when it ends, which may be a slow model call or tool after its last child.
  parent: 12,
};
/** How many times the usual wait a trace gets in all, even if it never falls quiet. */
export const MOST_WAITS = 120;

/** What one key may have waiting. It is a minute or two of the server's work. */
export const MAX_WAITING_WEIGHT = 1_073_741_824;
