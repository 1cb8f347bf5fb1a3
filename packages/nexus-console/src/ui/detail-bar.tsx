import type { ReactNode } from 'react';
import { showControls } from '../lib/format.js';
import { listHref } from '../lib/links.js';
import { CopyButton } from './button.js';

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
