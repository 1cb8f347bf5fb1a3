import type { SessionEvent } from '@rainlib/nexus-sdk';
import { useCallback, useEffect, useMemo, useState } from 'react';
import type { BodyStore } from '../lib/body-store.js';
import { type Params, replaceParams } from '../lib/route.js';

/** Events a second. Playback is even: it does not reproduce the pauses of the recording. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16] as const;

export interface Playback {
  /** The position of the current event in the session. */
  current: number;
  /** The address names an event that is not in the view, so the first is shown. */
  isLost: boolean;
  /** The positions that pass the type filter, which are the ones that a step stops at. */
  stops: readonly number[];
  previous: number | undefined;
  next: number | undefined;
  playing: boolean;
  speed: number;
  /** Pauses at a position. Does nothing if there is none. */
  goTo(position: number | undefined): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

/** The position lives in the address, as the event's ID, and so survives late uploads. */
export function usePlayback(
  events: readonly SessionEvent[],
  params: Params,
  bodies: BodyStore,
): Playback {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const { event: eventId, operation, only } = params;
  const named = events.findIndex(
    (event) =>
      event.replay.eventId === eventId && event.operationId === (operation ?? event.operationId),
  );
  const current = Math.max(0, named);
  const stops = useMemo(
    () => events.flatMap((event, index) => (!only || event.replay.type === only ? [index] : [])),
    [events, only],
  );
  const next = stops.find((stop) => stop > current);

  const show = useCallback(
    (position: number | undefined) => {
      const event = events[position ?? -1];
      if (!event) return;
      const { eventId: id } = event.replay;
      // An event ID need only be unique within its operation.
      const isShared = events.some((other) => other !== event && other.replay.eventId === id);
      replaceParams({ event: id, operation: isShared ? event.operationId : undefined });
    },
    [events],
  );
  const goTo = useCallback(
    (position: number | undefined) => {
      setPlaying(false);
      show(position);
    },
    [show],
  );

  // Playback waits for a slow body, or it would pass events that nobody saw.
  const isReady = bodies.get(events[current] as SessionEvent) !== undefined;
  useEffect(() => {
    if (next === undefined) setPlaying(false);
    if (next === undefined || !playing || !isReady) return;
    const timer = setTimeout(show, 1000 / speed, next);
    return () => clearTimeout(timer);
  }, [playing, isReady, next, speed, show]);

  return {
    current,
    isLost: Boolean(eventId) && named < 0,
    stops,
    previous: stops.findLast((stop) => stop < current),
    next,
    playing,
    speed,
    goTo,
    setSpeed,
    toggle() {
      if (!playing && next === undefined) show(stops[0]);
      setPlaying(!playing && (next !== undefined || stops.length > 1));
    },
  };
}
