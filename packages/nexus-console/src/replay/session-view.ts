import type { SessionEvent } from '@rainlib/nexus-sdk';
import type { BodyStore } from '../lib/body-store.js';
import type { Gap } from '../lib/sequence-gaps.js';

/** What each pane knows of the session. */
export interface SessionView {
  events: readonly SessionEvent[];
  bodies: BodyStore;
  gaps: ReadonlyMap<SessionEvent, Gap>;
  current: number;
  goTo(position: number | undefined): void;
}
