import type { KeyboardEvent, ReactNode } from 'react';
import { formatDuration } from '../lib/format.js';
import type { Waterfall, WaterfallRow } from '../lib/waterfall.js';
import { VirtualList } from '../ui/virtual-list.js';

const rowHeight = () => 30;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const INDENT_PX = 14;

/** Past this depth, indentation would leave no room for a name. */
const MAX_INDENTS = 10;

function Row({ row, totalMs }: { row: WaterfallRow; totalMs: number }): ReactNode {
  const { span, depth, offsetMs, durationMs } = row;
  const share = (ms: number) => `${totalMs > 0 ? (100 * ms) / totalMs : 0}%`;
  // A replay event always has the status SUCCEEDED: it is the record that succeeded.
  const failed = span.status === 'FAILED' || span.replay?.type.endsWith('.failed');
  const tone = failed ? 'failed' : span.status.toLowerCase();
  const length = durationMs === undefined ? 'running' : formatDuration(durationMs);
  const offset = offsetMs > 0 && `+${formatDuration(offsetMs)}`;
  return (
    <div className={`span-row ${tone}`}>
      <span className="span-name" style={{ paddingLeft: Math.min(depth, MAX_INDENTS) * INDENT_PX }}>
        {span.name}
        {!span.replay && failed && <span className="tag bad">failed</span>}
      </span>
      <span className="span-length">{span.replay ? offset : length}</span>
      <span className="span-track">
        <span
          className={span.replay ? 'span-point' : 'span-bar'}
          style={{
            left: share(offsetMs),
            width: span.replay ? undefined : share(durationMs ?? totalMs - offsetMs),
          }}
        />
      </span>
    </div>
  );
}

interface ChartProps extends Waterfall {
  selected: number;
  onSelect(position: number): void;
}

export function WaterfallChart({ rows, totalMs, selected, onSelect }: ChartProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent) => {
    const target = {
      ArrowDown: selected + 1,
      ArrowUp: selected - 1,
      Home: 0,
      End: rows.length - 1,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    onSelect(target);
  };
  return (
    <>
      <div className="pane-bar span-row">
        <h2>Spans</h2>
        <span />
        <span className="span-scale" aria-hidden="true">
          {totalMs === 0 && 'No time passes in this trace'}
          {totalMs > 0 &&
            TICKS.map((tick) => (
              <span key={tick} style={{ left: `${tick * 100}%` }}>
                {formatDuration(totalMs * tick)}
              </span>
            ))}
        </span>
      </div>
      <VirtualList
        label="Spans"
        count={rows.length}
        rowHeight={rowHeight}
        selected={selected}
        onSelect={onSelect}
        onKeyDown={onKeyDown}
      >
        {(position) => <Row row={rows[position] as WaterfallRow} totalMs={totalMs} />}
      </VirtualList>
    </>
  );
}
