import type { SpanStatus } from '@rainlib/nexus-sdk';
import { findBodies } from '../../store/bodies.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import { contentState } from '../content-state.js';
import type { Keyring } from '../encryption/keyring.js';
import { wireSpan } from '../query/replies.js';
import { Refusal } from '../refusal.js';
import { judge, type Known, type Verdict } from './judge.js';
import { namesOf, type Report } from './names.js';

/** Bodies of up to 1 MiB each are read this many at a time, to be compared. */
const BODIES_PER_READ = 25;

/** One span's row, as the batch finds it and as it leaves it. */
export interface Entry extends Known {
  stored?: { id: number; status: SpanStatus };
  /** The report to write, if the batch adds or replaces the span. */
  report?: Report;
}

export type Write = Entry & { report: Report };

export interface Plan {
  /** One for each report. */
  verdicts: Verdict[];
  /** In the order of the batch. */
  writes: Write[];
  newNames: Map<string, Entry>;
}

async function loadEntries(
  tx: Db,
  keyring: Keyring,
  spans: StoredSpan[],
  retentionDays: number,
): Promise<Map<StoredSpan, Entry>> {
  const entries = new Map<StoredSpan, Entry>();
  for (let at = 0; at < spans.length; at += BODIES_PER_READ) {
    const group = spans.slice(at, at + BODIES_PER_READ);
    const held = group.filter((row) => contentState(row, retentionDays) === 'stored');
    const bodies = await findBodies(
      tx,
      held.map((row) => row.id),
    );
    for (const row of group) {
      const body = bodies.get(row.id);
      const span = { ...wireSpan(row), content_capture: row.reported_capture };
      entries.set(row, {
        span: body ? { ...span, output_preview: keyring.open(row, body) } : span,
        isEvent: row.session !== null,
        bodyGone: !body && row.content_state !== 'not_captured',
        stored: { id: row.id, status: row.status },
      });
    }
  }
  return entries;
}

/** Judges each report against the store and the reports before it. The operation must be locked. */
export async function planBatch(
  tx: Db,
  keyring: Keyring,
  target: { operation: number; retentionDays: number },
  reports: Report[],
): Promise<Plan> {
  const names = reports.map((report) => namesOf(target.operation, report));
  const rows = await findNamedSpans(tx, names.flat());
  const loaded = await loadEntries(tx, keyring, [...new Set(rows.values())], target.retentionDays);
  const entries = new Map([...rows].map(([name, row]) => [name, loaded.get(row) as Entry]));

  const writes = new Set<Entry>();
  const newNames = new Map<string, Entry>();
  const verdicts = reports.map((report, index) => {
    const own = names[index] as string[];
    const named = own.map((name) => entries.get(name));
    const verdict = judge(report, named);
    if (verdict instanceof Refusal) return verdict;
    const entry = named[0] ?? { span: report.span, isEvent: !!report.replay, bodyGone: false };
    if (verdict === 'accepted') {
      writes.add(Object.assign(entry, { span: report.span, bodyGone: false, report }));
    }
    // A duplicate can bring a new name too: an event key for an event first sent without one.
    for (const name of own) {
      if (entries.has(name)) continue;
      entries.set(name, entry);
      newNames.set(name, entry);
    }
    return verdict;
  });
  return { verdicts, writes: [...writes] as Write[], newNames };
}
