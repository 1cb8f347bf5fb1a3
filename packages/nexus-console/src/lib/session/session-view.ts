import type { ModelCall } from '@rainlib/nexus-replay-view';
import { createContext, use } from 'react';
import type { BodyStore } from '../body-store.js';
import type { Outline } from './outline.js';

/** What each pane knows of the session. An index is among the events in view. */
export interface SessionView {
  outline: Outline;
  /** The position in the session of the first event in view. */
  start: number;
  bodies: BodyStore;
  current: number;
  /** Nothing is known to come after the current event. */
  isAtEnd: boolean;
  following: boolean;
  goTo(index: number | undefined): void;
  openRequest(call: ModelCall): void;
}

export const SessionViewContext = createContext<SessionView | undefined>(undefined);

export function useSessionView(): SessionView {
  return use(SessionViewContext) as SessionView;
}
