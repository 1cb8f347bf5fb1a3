import type { Span } from '@rainlib/nexus-sdk';
import { findBodies, measureBodies } from '../../store/bodies.js';
import type { Operation } from '../../store/operations.js';
import { findNamedSpans, type StoredSpan } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import { contentState } from '../content-state.js';
import { type Keyring, SEAL_BYTES } from '../encryption/keyring.js';
import { spanFields, wireSpan } from '../query/replies.js';
import { Refusal } from '../refusal.js';
import { NAME_LABELS, namesOf, type Report } from './names.js';

export type Outcome = 'accepted' | 'duplicate' | Refusal;

/** A span that has a name already, in the store or earlier in the batch. */
interface Known {
  /** As it was reported. `output_preview` is there if the body is held and may equal the one sent. */
  span: Span;
  isEvent: boolean;
  /** One that is `gone` was discarded, expired or erased, so no body can be compared with it. */
  body: 'none' | 'held' | 'gone';
}

const COMPARED = spanFields.keyof().options;

function difference(known: Known, span: Span): string | undefined {
  const field = COMPARED.find((name) => known.span[name] !== span[name]);
  if (field) return field;
  if (known.body === 'gone') return undefined;
  const sent = span.output_preview;
  const sameBody = sent === undefined ? known.body === 'none' : sent === known.span.output_preview;
  return sameBody ? undefined : 'output_preview';
}

function conflict(message: string): Refusal {
  return new Refusal('IDEMPOTENCY_CONFLICT', `${message}; the first report stays`);
}

function judgeSnapshot(known: Known, span: Span): Outcome {
  if (known.isEvent) return conflict('this span ID belongs to a replay event');
  if (span.trace_id !== known.span.trace_id) {
    return conflict('this span ID was reported with another trace_id');
  }
  if (span.sequence_no > known.span.sequence_no) return 'accepted';
  const field = span.sequence_no === known.span.sequence_no && difference(known, span);
  return field ? conflict(`this sequence_no was reported with another ${field}`) : 'duplicate';
}

/** Decides a report, given what each of its names stands for already. */
function judge(report: Report, named: (Known | undefined)[]): Outcome {
  if (!report.replay) return named[0] ? judgeSnapshot(named[0], report.span) : 'accepted';
  for (const [index, known] of named.entries()) {
    const field = known && difference(known, report.span);
    if (field) return conflict(`this ${NAME_LABELS[index]} was reported with another ${field}`);
  }
  return named[0] ? 'duplicate' : 'accepted';
}

/** A report, and the locked operation that it is for. */
export interface Addressed {
  operation: Operation;
  report: Report;
}

/** One span's row, as the commit finds it and as it leaves it. */
export interface Entry extends Known {
  stored?: StoredSpan;
}

/** An entry that the commit adds or replaces. */
export type Write = Entry & Addressed;

export interface Plan {
  /** One for each report. */
  outcomes: Outcome[];
  /** In the order of the reports. */
  writes: Write[];
  newNames: Map<string, Entry>;
}

/** A report, and the stored span that has its span ID. */
type Rerun = { report: Report; row: StoredSpan };

/**
 * The stored bodies that may equal the ones sent again. One of another size cannot and is not read,
 * so a small request never brings large bodies into memory.
 */
async function readComparable(tx: Db, keyring: Keyring, reruns: Rerun[]) {
  const sizes = await measureBodies(tx, [...new Set(reruns.map(({ row }) => row.id))]);
  const alike = reruns.filter(({ report: { span }, row }) => {
    const bytes = span.output_preview === undefined ? -1 : Buffer.byteLength(span.output_preview);
    return sizes.get(row.id) === bytes + SEAL_BYTES;
  });
  const rows = new Map(alike.map(({ row }) => [row.id, row]));
  const sealed = await findBodies(tx, [...rows.keys()]);
  const texts = new Map<number, string>();
  for (const [id, body] of sealed) texts.set(id, keyring.open(rows.get(id) as StoredSpan, body));
  // One that was erased between the two reads is gone, not different.
  for (const id of rows.keys()) if (!sealed.has(id)) sizes.delete(id);
  return { texts, held: sizes };
}

/** What each of the names stands for in the store. `names` has those of each report. */
async function loadEntries(
  tx: Db,
  keyring: Keyring,
  retentionDays: number,
  reports: Addressed[],
  names: string[][],
): Promise<Map<string, Entry>> {
  const rows = await findNamedSpans(tx, names.flat());
  const reruns = reports.flatMap(({ report }, index) => {
    const row = rows.get(names[index]?.[0] as string);
    return row && contentState(row, retentionDays) === 'stored' ? { report, row } : [];
  });
  const { texts, held } = await readComparable(tx, keyring, reruns);
  const entries = new Map<StoredSpan, Entry>();
  for (const row of new Set(rows.values())) {
    const text = texts.get(row.id);
    const absent = row.content_state === 'not_captured' ? 'none' : 'gone';
    entries.set(row, {
      span: { ...wireSpan(row), content_capture: row.reported_capture, output_preview: text },
      isEvent: row.session !== null,
      body: held.has(row.id) ? 'held' : absent,
      stored: row,
    });
  }
  return new Map([...rows].map(([name, row]) => [name, entries.get(row) as Entry]));
}

function entryOf({ span, replay }: Report): Entry {
  return { span, isEvent: !!replay, body: span.output_preview === undefined ? 'none' : 'held' };
}

/** Judges each report against the store and the reports before it. */
export async function planCommit(
  tx: Db,
  keyring: Keyring,
  retentionDays: number,
  reports: Addressed[],
): Promise<Plan> {
  const names = reports.map(({ operation, report }) => namesOf(operation.id, report));
  const entries = await loadEntries(tx, keyring, retentionDays, reports, names);
  const writes = new Set<Write>();
  const newNames = new Map<string, Entry>();
  const outcomes = reports.map((addressed, index) => {
    const own = names[index] as string[];
    const named = own.map((name) => entries.get(name));
    const outcome = judge(addressed.report, named);
    if (outcome instanceof Refusal) return outcome;
    const reported = entryOf(addressed.report);
    const entry = named[0] ?? reported;
    if (outcome === 'accepted') writes.add(Object.assign(entry, reported, addressed));
    // A duplicate can bring a new name too: an event key for an event first sent without one.
    for (const name of own) {
      if (entries.has(name)) continue;
      entries.set(name, entry);
      newNames.set(name, entry);
    }
    return outcome;
  });
  return { outcomes, writes: [...writes], newNames };
}
