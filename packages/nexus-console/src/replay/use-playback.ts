import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { replaceParams, useParams } from '../lib/route.js';
import { addressOf } from '../lib/session/place.js';
import type { Session } from '../lib/session/session.js';

/** Events a second. Playback is even: it does not reproduce the pauses of the recording. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

export interface Playback {
  /** The indexes that a step stops at: those that pass the type filter. */
  stops: readonly number[];
  previous: number | undefined;
  next: number | undefined;
  /** The events after the current one are hidden. Otherwise the session is a page to read. */
  isOn: boolean;
  playing: boolean;
  speed: number;
  /** How often the reader has moved. */
  moves: number;
  /** Pauses at an index, if there is one. `hides` turns playback on or off. */
  goTo(index: number | undefined, hides?: boolean): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

export function usePlayback(session: Session, current: number): Playback {
  const { events, shown } = session;
  const { only, follow, play } = useParams();
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const [moves, setMoves] = useState(0);
  const stops = useMemo(
    () => (only ? [...events.keys()].filter((at) => events[at]?.replay.type === only) : shown),
    [events, shown, only],
  );
  const end = shown.at(-1) ?? 0;
  const isOn = Boolean(play) && current < end;
  const previous = stops.findLast((stop) => stop < current);
  const next = stops.find((stop) => stop > current);
  const playing = wantsToPlay && isOn && next !== undefined;

  const show = (index: number | undefined, hides: boolean) => {
    if (index === undefined) return;
    // With no event in the address, Follow stays at the end.
    const place =
      follow && index === end ? { event: '', operation: '' } : addressOf(session, index);
    replaceParams({ ...place, play: hides && index < end ? '1' : '' });
    setMoves((count) => count + 1);
  };
  const advance = useEffectEvent(() => show(next, true));
  // biome-ignore lint/correctness/useExhaustiveDependencies: each event has its own wait
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(advance, 1000 / speed);
    return () => clearTimeout(timer);
  }, [playing, speed, moves]);

  return {
    stops,
    previous,
    next,
    isOn,
    playing,
    speed,
    moves,
    setSpeed,
    goTo(index, hides = isOn) {
      setPlaying(false);
      show(index, hides);
    },
    toggle() {
      if (!playing) show(next === undefined ? stops[0] : current, true);
      setPlaying(!playing);
    },
  };
}
