import { type ReactNode, useState } from 'react';
import { showControls } from '../lib/format.js';
import { listHref } from '../lib/links.js';
import { CopyButton, Segmented } from './controls.js';

interface DetailBarProps {
  /** The list that this page belongs to. */
  tab: 'replay' | 'trace';
  id: string;
  facts: ReactNode;
  children: ReactNode;
}

/** The heading of a session or a trace, with its actions. */
export function DetailBar({ tab, id, facts, children }: DetailBarProps): ReactNode {
  return (
    <div className="detail-bar">
      <div className="crumbs">
        <a href={listHref(tab)}>{tab === 'trace' ? 'Traces' : 'Sessions'}</a>
        <span aria-hidden="true">/</span>
        <h1 title={id}>{showControls(id)}</h1>
        <CopyButton label="Copy ID" text={id} />
      </div>
      <div className="facts">{facts}</div>
      <div className="actions">{children}</div>
    </div>
  );
}

interface PanesProps {
  className: string;
  panes: Record<string, ReactNode>;
  /** The one that a narrow screen starts with. */
  first: string;
}

/** Side by side on a wide screen, and one at a time on a narrow one. */
export function Panes({ className, panes, first }: PanesProps): ReactNode {
  const [active, setActive] = useState(first);
  return (
    <>
      <div className="pane-switch">
        <Segmented label="Pane" options={Object.keys(panes)} value={active} onChange={setActive} />
      </div>
      <div className={`panes ${className}`}>
        {Object.entries(panes).map(([name, pane]) => (
          <section key={name} aria-label={name} className={name === active ? 'active' : undefined}>
            {pane}
          </section>
        ))}
      </div>
    </>
  );
}
