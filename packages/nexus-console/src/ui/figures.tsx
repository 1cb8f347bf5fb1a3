import { formatCost } from '@rainlib/nexus-replay-view';
import type { ReactNode } from 'react';
import { plural, showControls } from '../lib/format.js';

/** A figure, or a dash where it is not known. */
export function known<Value>(
  value: Value | undefined,
  format: (value: Value) => ReactNode,
): ReactNode {
  if (value !== undefined) return format(value);
  return (
    <span className="muted" role="img" aria-label="not known" title="Not known">
      –
    </span>
  );
}

export function Cost({ of }: { of: { costUsd?: number; unpricedCalls?: number } }): ReactNode {
  const { unpricedCalls: unpriced } = of;
  const cost = formatCost(of);
  if (!cost && !unpriced) return known(cost, String);
  const leftOut = unpriced ? `, which leaves out ${plural(unpriced, 'call')} with no price` : '';
  return (
    <span className={cost ? 'cost' : 'cost muted'} title={`An estimate${leftOut}`}>
      {cost ?? 'no price'}
    </span>
  );
}

interface FiguresProps {
  label: string;
  /** The cells of the first row. */
  head: ReactNode;
  /** Each begins with its title. */
  rows: [string, ...ReactNode[]][];
}

export function Figures({ label, head, rows }: FiguresProps): ReactNode {
  return (
    <table className="figures" aria-label={label}>
      <thead>
        <tr>{head}</tr>
      </thead>
      <tbody>
        {rows.map(([title, ...cells]) => (
          <tr key={title}>
            <th scope="row">{showControls(title)}</th>
            {cells.map((cell, place) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: cells have no identity but their place
              <td key={place}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
