import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  CircleAlert,
  Keyboard,
  type LucideIcon,
  Pause,
  Play,
} from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useMemo, useState } from 'react';
import { formatCount } from '../lib/format.js';
import { replaceParams, useParams } from '../lib/route.js';
import { addressOf, type Session, useSessionView } from '../lib/session/session.js';
import { Button, Select } from '../ui/controls.js';

/** Events a second. Playback is even: it does not reproduce the pauses of the recording. */
export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

interface Playback {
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

/** About one for each few pixels, however many failures a session has. */
const SCRUBBER_MARKS = 400;

const SHORTCUTS = {
  'Next page, or pause playback': ['Space'],
  'Play or pause': ['P'],
  'Step back, forward': ['←', '→'],
  'Leave playback': ['Esc'],
  'First, last event': ['Home', 'End'],
  'Slower, faster': ['-', '+'],
  'Expand all': ['E'],
  'Next failure': ['F'],
  'Find text': ['/'],
  'Next match': ['N'],
};

function Shortcuts(): ReactNode {
  const id = useId();
  return (
    <div className="shortcuts">
      <Button icon={Keyboard} label="Keyboard shortcuts" show="never" quiet popoverTarget={id} />
      <div id={id} popover="auto">
        <dl>
          {Object.entries(SHORTCUTS).map(([action, keys]) => (
            <div key={action}>
              <dt>{action}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}

interface ControlsProps {
  playback: Playback;
  current: number;
  /** How many events the whole session has. */
  total: number;
  onEnd(): void;
  onNextFailure(): void;
}

export function Controls(props: ControlsProps): ReactNode {
  const { playback, current, total } = props;
  const { previous, next, playing, stops, goTo } = playback;
  const { events, start, shown, failures } = useSessionView().session;
  const position = start + current;
  const share = (index: number) =>
    `${Math.round((SCRUBBER_MARKS * index) / Math.max(1, events.length - 1)) * (100 / SCRUBBER_MARKS)}%`;
  // `aria-disabled`, because a button that is really disabled drops the keyboard's focus.
  const step = (icon: LucideIcon, label: string, key: string, to?: number, move?: () => void) => (
    <Button
      icon={icon}
      label={label}
      shortcut={key}
      className={move && 'to-edge'}
      show="never"
      quiet
      aria-disabled={to === undefined}
      onClick={() => to !== undefined && (move ? move() : goTo(to, true))}
    />
  );
  const seek = (index: number) => goTo(shown.findLast((at) => at <= index) ?? shown[0]);
  return (
    <section className="controls" data-playback={playback.isOn || undefined} aria-label="Playback">
      <div className="steps">
        {step(ChevronFirst, 'First event', 'Home', stops[0], () => goTo(stops[0]))}
        {step(ChevronLeft, 'Previous event', '←', previous)}
        <Button
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          shortcut="P"
          show="never"
          className="primary play"
          onClick={playback.toggle}
        />
        {step(ChevronRight, 'Next event', '→', next)}
        {step(ChevronLast, 'Last event', 'End', stops.at(-1), props.onEnd)}
      </div>
      <div className="scrubber">
        <div className="scrubber-track" aria-hidden="true">
          <span className="scrubber-done" style={{ width: share(current) }} />
          {[...new Set(Array.from(failures, share))].map((left) => (
            <span key={left} className="scrubber-failure" style={{ left }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Event ${position + 1} of ${total}, ${events[current]?.replay.type}`}
          min={1}
          max={events.length}
          value={current + 1}
          onChange={(event) => seek(event.target.valueAsNumber - 1)}
        />
      </div>
      <output className="position" aria-live={playing ? 'off' : 'polite'}>
        {formatCount(position + 1)} / {formatCount(total)}
      </output>
      <Select
        label="Speed"
        value={String(playback.speed)}
        options={SPEEDS.map(String)}
        title={(speed) => `${speed}×`}
        onChange={(speed) => playback.setSpeed(Number(speed))}
      />
      <Button
        icon={CircleAlert}
        label="Next failure"
        shortcut="F"
        show="wide"
        className="to-failure"
        disabled={failures.size === 0}
        onClick={props.onNextFailure}
      />
      <Shortcuts />
    </section>
  );
}
