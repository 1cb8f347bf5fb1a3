import type { SessionEvent } from '@rainlib/nexus-sdk';
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type BodyStore, isTransient } from '../lib/body-store.js';
import type { Params } from '../lib/route.js';
import { nearestShown, type Outline, outlineOf } from '../lib/session/outline.js';
import { type OpenSession, showEvent } from './use-session-window.js';

/** Events a second. Playback is even: it does not reproduce the pauses of the recording. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16] as const;

/** An index is among the events in view. One outside them moves the view. */
export interface Playback {
  /** The indexes that a step stops at: those that pass the type filter. */
  stops: readonly number[];
  previous: number | undefined;
  next: number | undefined;
  /** The position in the session that the view is moving to. */
  seeking: number | undefined;
  playing: boolean;
  /** Playback is held until the server can be reached again. */
  isStalled: boolean;
  speed: number;
  /** Pauses at an index. Does nothing if there is none. */
  goTo(index: number | undefined): void;
  /** Pauses at the event that is shown for a position in the session. */
  seek(position: number | undefined): void;
  toStart(): void;
  toEnd(): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

export function usePlayback(
  session: OpenSession,
  outline: Outline,
  params: Params,
  bodies: BodyStore,
): Playback {
  const { events, start, total, current, window } = session;
  const { only, follow } = params;
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const [sought, setSought] = useState<number>();
  // The move has arrived, or another has taken its place.
  if (sought !== undefined && !session.loading && !session.error) setSought(undefined);
  const stops = useMemo(() => {
    const passes = (index: number) =>
      only ? events[index]?.replay.type === only : !outline.hidden.has(index);
    return [...events.keys()].filter(passes);
  }, [events, outline, only]);
  const hasEarlier = start > 0;
  const hasLater = start + events.length < total;
  const previous = stops.findLast((stop) => stop < current) ?? (hasEarlier ? -1 : undefined);
  const next = stops.find((stop) => stop > current) ?? (hasLater ? events.length : undefined);

  const show = (index: number | undefined) => {
    if (index === undefined) return;
    const isInView = index in events;
    // A move that is still on its way would otherwise overrule this one.
    if (isInView && sought !== undefined) window.cancel();
    setSought(isInView ? undefined : Math.min(start + index, total - 1));
    if (isInView) return showEvent(events, index, events.length === total);
    const onArrive = (arrived: readonly SessionEvent[], at: number) => {
      showEvent(arrived, nearestShown(outlineOf(arrived, false), at), false);
    };
    void window.open({ position: start + index, onArrive });
  };
  const goTo = (index: number | undefined) => {
    setPlaying(false);
    show(index);
  };
  const first = hasEarlier ? -start : stops[0];
  // The session may have grown by the time the view has moved.
  const last = hasLater ? Infinity : stops.at(-1);

  // Playback waits for a slow or lost body, or it would pass events that nobody saw.
  const body = bodies.get(events[current] as SessionEvent);
  const isReady = body !== undefined && !isTransient(body) && sought === undefined;
  const advance = useEffectEvent(() => show(next));
  const hasNext = next !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each event has its own wait
  useEffect(() => {
    if (!hasNext && sought === undefined) setPlaying(false);
    if (!hasNext || !playing || !isReady) return;
    const timer = setTimeout(advance, 1000 / speed);
    return () => clearTimeout(timer);
  }, [playing, isReady, hasNext, speed, start + current]);

  // Follow starts at the end, and then moves only a reader who is still there.
  const before = useRef({ follow: params.event ? follow : undefined, total, hasNext });
  useLayoutEffect(() => {
    const was = before.current;
    if (follow && (!was.follow || (total > was.total && !was.hasNext))) show(last);
    before.current = { follow, total, hasNext };
  });

  return {
    stops,
    previous,
    next,
    seeking: sought,
    playing,
    isStalled:
      playing && (isTransient(body) || (sought !== undefined && session.error !== undefined)),
    speed,
    setSpeed,
    goTo,
    seek(position) {
      if (position === undefined) return;
      const index = position - start;
      goTo(index in events ? nearestShown(outline, index) : index);
    },
    toStart: () => goTo(first),
    toEnd: () => goTo(last),
    toggle() {
      if (!playing && !hasNext) show(first);
      setPlaying(!playing && (hasNext || previous !== undefined));
    },
  };
}
