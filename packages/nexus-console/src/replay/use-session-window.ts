import type { SessionEvent } from '@rainlib/nexus-sdk';
import { useEffect, useState } from 'react';
import { FOLLOW_INTERVAL_MS, type Reader } from '../lib/api.js';
import { scopeOf } from '../lib/links.js';
import { useObserved } from '../lib/observable.js';
import { type Params, replaceParams } from '../lib/route.js';
import {
  type EventName,
  isNamed,
  SessionWindow,
  type WindowState,
} from '../lib/session/session-window.js';

/** The window moves when the reader comes this near to its edge, so that steps do not wait for it. */
const EDGE_EVENTS = 50;

export interface OpenSession extends WindowState {
  window: SessionWindow;
  /** The index of the event that the address names, or else of the first. */
  current: number;
  /** The address names an event that the session does not have. */
  isLost: boolean;
  reload(): void;
}

const nameOf = (event: SessionEvent): EventName => ({
  eventId: event.replay.eventId,
  operationId: event.operationId,
});

/** The place lives in the address, as the event's ID, and so survives late uploads. */
export function showEvent(
  events: readonly SessionEvent[],
  index: number | undefined,
  isWhole: boolean,
): void {
  const event = events[index ?? -1];
  if (!event) return;
  const { eventId } = event.replay;
  const isUnique =
    isWhole && !events.some((other) => other !== event && other.replay.eventId === eventId);
  replaceParams({ event: eventId, operation: isUnique ? undefined : event.operationId });
}

/** Keeps the event that the address names in view, and the session up to date under Follow. */
export function useSessionWindow(reader: Reader, sessionId: string, params: Params): OpenSession {
  const [window] = useState(() => new SessionWindow({ reader, sessionId, scope: scopeOf(params) }));
  const state = useObserved(window.state);
  const { events, start, total, absent, loading, error } = state;
  const { event: eventId, operation: operationId, follow } = params;
  const named = eventId
    ? events.findIndex((event) => isNamed(event, { eventId, operationId }))
    : -1;
  const current = Math.max(0, named);
  const isLost = named < 0 && absent !== undefined && absent.eventId === eventId;

  // With no event in the address, the place is the start of the session.
  const isAway = eventId ? named < 0 : start > 0 || events.length === 0;
  useEffect(() => {
    if (isAway) void window.open(eventId ? { eventId, operationId } : { position: 0 });
  }, [window, isAway, eventId, operationId]);
  useEffect(() => () => window.cancel(), [window]);

  const isNearEdge =
    (start > 0 && current < EDGE_EVENTS) ||
    (start + events.length < total && current >= events.length - EDGE_EVENTS);
  useEffect(() => {
    const event = events[named];
    // Follow may have begun a move since this render.
    const isBusy = loading || window.state.value.loading;
    if (event && isNearEdge && !isBusy && !error) void window.open(nameOf(event));
  }, [window, events, named, isNearEdge, loading, error]);

  // A move that failed in the midst of a replay is tried again until the server is back.
  const isStuck = error !== undefined && events.length > 0;
  useEffect(() => {
    if (!follow && !isStuck) return;
    const timer = setInterval(async () => {
      await window.retry();
      if (follow) await window.poll();
    }, FOLLOW_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [window, follow, isStuck]);

  const reload = () => {
    const event = events[current];
    if (event && !isAway) showEvent(events, current, events.length === total);
    const linked = eventId ? { eventId, operationId } : { position: 0 };
    void window.open(event && !isAway ? nameOf(event) : linked, { reload: true });
  };
  return { ...state, window, current, isLost, reload };
}
