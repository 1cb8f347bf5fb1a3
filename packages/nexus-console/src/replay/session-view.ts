import type { Gap } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import type { BodyStore } from '../lib/body-store.js';

/** What each pane knows of the session. */
export interface SessionView {
  events: readonly SessionEvent[];
  bodies: BodyStore;
  gaps: ReadonlyMap<number, Gap>;
  current: number;
  goTo(position: number | undefined): void;
}
