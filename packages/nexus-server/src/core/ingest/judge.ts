import type { Span } from '@rainlib/nexus-sdk';
import { Refusal } from '../refusal.js';
import { NAME_LABELS, type Report } from './names.js';

export type Outcome = 'accepted' | 'duplicate' | Refusal;

/** A span that has a name already, in the store or earlier in the batch. */
export interface Known {
  /** As it was reported. `output_preview` is there if the body is held and may equal the one sent. */
  span: Span;
  isEvent: boolean;
  /** One that is `gone` was discarded, expired or erased, so no body can be compared with it. */
  body: 'none' | 'held' | 'gone';
}

const COMPARED = [
  'trace_id',
  'span_id',
  'parent_span_id',
  'span_key',
  'name',
  'kind',
  'status',
  'sequence_no',
  'started_at',
  'ended_at',
  'attributes_json',
  'content_capture',
  'output_digest',
] as const;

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
export function judge(report: Report, named: (Known | undefined)[]): Outcome {
  if (!report.replay) return named[0] ? judgeSnapshot(named[0], report.span) : 'accepted';
  for (const [index, known] of named.entries()) {
    const field = known && difference(known, report.span);
    if (field) return conflict(`this ${NAME_LABELS[index]} was reported with another ${field}`);
  }
  return named[0] ? 'duplicate' : 'accepted';
}
