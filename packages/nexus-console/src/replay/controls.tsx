import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  CircleAlert,
  Keyboard,
  Pause,
  Play,
} from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { formatCount } from '../lib/format.js';
import { Button } from '../ui/button.js';
import { type Playback, SPEEDS } from './use-playback.js';

/** About one for each few pixels, however many failures a session has. */
const SCRUBBER_MARKS = 400;

const SHORTCUTS = {
  'Previous, next event': ['←', '→'],
  'First, last event': ['Home', 'End'],
  'Play or pause': ['Space'],
  'Slower, faster': ['-', '+'],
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
  total: number;
  /** The position in the session of the current event, and that event's type. */
  position: number;
  type: string;
  failures: readonly number[];
  onNextFailure(): void;
}

export function Controls(props: ControlsProps): ReactNode {
  const { playback, total, position, type, failures } = props;
  const { previous, next, playing, goTo } = playback;
  const share = (at: number) =>
    `${Math.round((SCRUBBER_MARKS * at) / Math.max(1, total - 1)) * (100 / SCRUBBER_MARKS)}%`;
  // `aria-disabled`, because a button that is really disabled drops the keyboard's focus.
  const step = (from: number | undefined, move = () => goTo(from)) => ({
    show: 'never' as const,
    quiet: true,
    'aria-disabled': from === undefined,
    onClick: () => from !== undefined && move(),
  });
  return (
    <section className="controls" aria-label="Playback">
      <div className="steps">
        <Button
          icon={ChevronFirst}
          label="First event"
          shortcut="Home"
          {...step(previous, playback.toStart)}
        />
        <Button icon={ChevronLeft} label="Previous event" shortcut="←" {...step(previous)} />
        <Button
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          shortcut="Space"
          show="never"
          className="primary play"
          onClick={playback.toggle}
        />
        <Button icon={ChevronRight} label="Next event" shortcut="→" {...step(next)} />
        <Button
          icon={ChevronLast}
          label="Last event"
          shortcut="End"
          {...step(next, playback.toEnd)}
        />
      </div>
      <div className="scrubber">
        <div className="scrubber-track" aria-hidden="true">
          <span className="scrubber-done" style={{ width: share(position) }} />
          {[...new Set(failures.map(share))].map((left) => (
            <span key={left} className="scrubber-failure" style={{ left }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Event ${position + 1} of ${total}, ${type}`}
          min={1}
          max={total}
          value={(playback.seeking ?? position) + 1}
          onChange={(event) => playback.seek(event.target.valueAsNumber - 1)}
        />
      </div>
      <output className="position" aria-live={playing ? 'off' : 'polite'}>
        {formatCount(position + 1)} / {formatCount(total)}
      </output>
      <select
        aria-label="Speed"
        value={playback.speed}
        onChange={(event) => playback.setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <Button
        icon={CircleAlert}
        label="Next failure"
        shortcut="F"
        show="wide"
        className="to-failure"
        disabled={failures.length === 0}
        onClick={props.onNextFailure}
      />
      <Shortcuts />
    </section>
  );
}
