import type { ReactNode } from 'react';
import { formatCount } from '../lib/format.js';

const TONES = new Map([
  ['SUCCEEDED', 'good'],
  ['FAILED', 'bad'],
  ['RUNNING', 'busy'],
  ['CANCELLED', 'plain'],
]);

export const STATUSES: readonly string[] = [...TONES.keys()];

export function Status({ status }: { status: string }): ReactNode {
  if (!status) return null;
  return <span className={`status ${TONES.get(status) ?? 'plain'}`}>{status}</span>;
}

export function FailedCount({ count }: { count: number }): ReactNode {
  return count > 0 && <span className="tag bad">{formatCount(count)} failed</span>;
}
