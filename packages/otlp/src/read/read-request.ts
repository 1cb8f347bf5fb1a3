import {
  fieldsIn,
  isLabelName,
  isLabelValue,
  isSpanId,
  isTraceId,
  LABEL_NAME_RULE,
  LABEL_VALUE_RULE,
  MAX_LABELS_PER_EVENT,
  MAX_SHORT_STRING_BYTES,
  textDigest,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import { CALL_EVENT, isMessageEvent, readMessageEvent } from '../dialects/gen-ai.js';
import { MAX_RECORD_VALUES, MAX_REQUEST_RECORDS, tooMany } from '../limits.js';
import { GAP_MESSAGES, type Label, type Part } from '../part.js';
import type { Signal } from '../wire/protobuf.js';
import { type Attributes, type OtlpRecord, recordsOf } from '../wire/records.js';
import { hasMessages } from './messages.js';
import { CUSTOMER_ATTRIBUTE, customerOf, readSpan, unreadAttribute } from './read-span.js';
import { fitContent } from './shrink.js';
import { SpanReader } from './span-reader.js';
import { below } from './values.js';

/** Counts what a sender should hear about, so that each thing is said once. */
export class Notes {
  /** How many spans or log records were not kept. */
  rejected = 0;
  readonly #counts = new Map<string, number>();

  warn(message: string): void {
    this.#counts.set(message, (this.#counts.get(message) ?? 0) + 1);
  }

  reject(reason: string): void {
    this.rejected++;
    this.warn(`Rejected: ${reason}.`);
  }

  lines(): string[] {
    return [...this.#counts].map(([text, count]) =>
      count > 1 ? `${text} (${count} times)` : text,
    );
  }
}

const LABEL_PREFIX = 'nexus.label.';
const UNFIT_LABEL = `A ${LABEL_PREFIX}* attribute is left out. A name ${LABEL_NAME_RULE}; a value ${LABEL_VALUE_RULE}; and a span may have ${MAX_LABELS_PER_EVENT}.`;

/** Thousands of spans may share one resource. */
const labelsRead = new WeakMap<Attributes, Label[] | undefined>();

/** The labels among a span's or a resource's attributes, if it has any. */
function labelsIn(attributes: Attributes, notes: Notes): Label[] | undefined {
  if (labelsRead.has(attributes)) return labelsRead.get(attributes);
  const labels: Label[] = [];
  for (const [name, given] of below(attributes, LABEL_PREFIX)) {
    const value = typeof given === 'object' ? undefined : String(given);
    const isFit = isLabelName(name) && isLabelValue(value);
    if (isFit && labels.length < MAX_LABELS_PER_EVENT) labels.push([name, value]);
    else notes.warn(UNFIT_LABEL);
  }
  labelsRead.set(attributes, labels.length > 0 ? labels : undefined);
  return labelsRead.get(attributes);
}

/** Some exporters write "no parent" as an ID of zeros. */
const NO_PARENT = /^0*$/;
const NANOS_PER_MS = 1_000_000n;

function faultOf(record: OtlpRecord, signal: Signal): string | undefined {
  if (!isTraceId(record.traceId) || !isSpanId(record.spanId)) {
    return signal === 'logs'
      ? 'a gen_ai log record must name its trace and span, so turn on tracing too'
      : 'a trace ID must be 16 bytes and a span ID 8, not all zero';
  }
  if (record.parentId && !isSpanId(record.parentId)) return 'a parent span ID must be 8 bytes';
  if (record.start === 0n) return 'a record must have a time';
  if (customerOf(record) === null)
    return `${CUSTOMER_ATTRIBUTE} ${textRule(MAX_SHORT_STRING_BYTES)}`;
  return undefined;
}

function isAboutModel({ name, attributes }: OtlpRecord): boolean {
  return name === CALL_EVENT || isMessageEvent(name) || attributes.has('gen_ai.input.messages');
}

function readLog(log: OtlpRecord, reader: SpanReader): Pick<Part, 'outline' | 'content'> {
  if (isMessageEvent(log.name)) {
    const { outline } = readSpan(log, reader);
    const content = readMessageEvent(log.name, log.attributes, log.body, reader);
    return { outline: { ...outline, source: 'message_log' }, content };
  }
  const attributes = new Map([...Object.entries(fieldsIn(log.body)), ...log.attributes]);
  const failed = attributes.has('error.type');
  const { outline, content } = readSpan({ ...log, attributes, failed }, reader, 'model');
  return { outline: { ...outline, source: 'call_log' }, content };
}

/**
 * Reads a decoded request, one span or log record at a time, so that the caller need not hold
 * them all. What is rejected or incomplete is told to `notes`.
 * @throws OtlpError
 */
export function* readRequest(request: unknown, signal: Signal, notes: Notes): Generator<Part> {
  const logCounts = new Map<string, number>();
  let records = 0;
  for (const record of recordsOf(request, signal)) {
    if (++records > MAX_REQUEST_RECORDS) throw tooMany(MAX_REQUEST_RECORDS, 'spans or log records');
    if (!record) {
      notes.reject(`a span or log record may hold at most ${MAX_RECORD_VALUES} values`);
      continue;
    }
    if (signal === 'logs' && !isAboutModel(record)) {
      notes.warn('Nexus keeps only the log records of gen_ai calls, and dropped another.');
      continue;
    }
    if (NO_PARENT.test(record.parentId)) record.parentId = '';
    const fault = faultOf(record, signal);
    if (fault) {
      notes.reject(fault);
      continue;
    }
    const reader = new SpanReader();
    const read = signal === 'logs' ? readLog(record, reader) : readSpan(record, reader);
    read.outline.ownLabels = labelsIn(record.attributes, notes);
    read.outline.resourceLabels = labelsIn(record.resource, notes);
    const isTool = read.outline.facts.role === 'tool';
    const unread = !isTool && !hasMessages(read.content) && unreadAttribute(record);
    if (unread) reader.gap('unread_dialect');
    if (reader.gaps.size > 0) read.content.gaps = [...reader.gaps];
    const content = fitContent(read.content);
    for (const gap of content.gaps ?? []) {
      const where = gap === 'unread_dialect' && unread ? ` It was in ${unread}.` : '';
      notes.warn(GAP_MESSAGES[gap] + where);
    }

    const { traceId, spanId } = record;
    let logId = '';
    if (signal === 'logs') {
      const digest = textDigest(JSON.stringify([traceId, spanId, read.outline.start, content]));
      // By a clock of whole milliseconds, two equal messages of one history differ only in their
      // order. By a finer one, an equal record is the same record, sent again.
      const isCoarse = record.start % NANOS_PER_MS === 0n;
      logCounts.set(digest, isCoarse ? (logCounts.get(digest) ?? 0) + 1 : 1);
      logId = `${digest}.${logCounts.get(digest)}`;
    }
    yield { traceId, spanId, logId, outline: read.outline, content };
  }
}
