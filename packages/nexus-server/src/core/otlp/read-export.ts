// The part of receiving that needs no database, and so can run on another thread.

import { serialize } from 'node:v8';
import {
  encodingOf,
  Notes,
  OtlpError,
  type Part,
  type PartialSuccess,
  PROTOBUF,
  readRequest,
  type Signal,
  skeletonOf,
  workingWeight,
} from '@rainlib/nexus-otlp';
import { entryOf } from '@rainlib/nexus-sdk/internal';
import type { NewPart } from '../../store/otlp/waiting-parts.js';
import type { Keyring } from '../encryption/keyring.js';
import { partOwner } from './sealing.js';

/** One transaction commits about so many parts or so many bytes, in some tens of milliseconds. */
const MAX_SLICE_PARTS = 520;
const MAX_SLICE_BYTES = 2_097_152;
/** About what a row takes in memory, apart from its outline and skeleton. */
const ROW_BYTES = 512;

export interface ExportToRead {
  environment: number;
  /** The customer that the key is bound to, or empty. */
  customer: string;
  signal: Signal;
  contentType: string;
  body: Buffer;
}

type PartRow = Omit<NewPart, 'trace' | 'received_at' | 'api_key' | 'reporter'>;
/** The parts that one transaction commits, by trace ID. */
export type Slice = Map<string, PartRow[]>;

export type ReadExport =
  | { refused: Pick<OtlpError, 'code' | 'message'> }
  | {
      /** Each is serialized apart, so that the main thread can take them up one at a time. */
      slices: Buffer[];
      /** What the rows take in memory beyond the body's own size. */
      rowBytes: number;
      partial: PartialSuccess | undefined;
    };

function rowOf(keyring: Keyring, request: ExportToRead, part: Part, notes: Notes): PartRow {
  const { environment, customer } = request;
  const { traceId: trace_id, spanId: span_id, logId: log_id, outline, content } = part;
  if (customer && outline.customer && outline.customer !== customer) {
    notes.warn('nexus.customer was ignored, since the key is bound to another customer.');
  }
  if (customer) outline.customer = customer;
  const skeleton = skeletonOf(content);
  const text = JSON.stringify(content);
  const owner = partOwner({ environment, trace_id, span_id, log_id });
  return {
    span_id,
    log_id,
    weight: workingWeight(content, skeleton),
    started: outline.start,
    ended: outline.end,
    session_id: outline.session ?? null,
    customer: outline.customer ?? null,
    outline: JSON.stringify(outline),
    skeleton: JSON.stringify(skeleton),
    lost: null,
    ...(text === '{}' ? { key_id: null, sealed: null } : keyring.seal(owner, text)),
  };
}

function* slicesOf(traces: Slice): Generator<Slice> {
  let [slice, parts, bytes] = [new Map() as Slice, 0, 0];
  for (const [traceId, rows] of traces) {
    for (const row of rows) {
      const size = row.skeleton.length + (row.sealed?.length ?? 0);
      if (parts === MAX_SLICE_PARTS || (parts > 0 && bytes + size > MAX_SLICE_BYTES)) {
        yield slice;
        [slice, parts, bytes] = [new Map(), 0, 0];
      }
      entryOf(slice, traceId, () => []).push(row);
      parts++;
      bytes += size;
    }
  }
  if (parts > 0) yield slice;
}

/** Reads a request into sealed rows. */
export function readExport(keyring: Keyring, request: ExportToRead): ReadExport {
  const { signal, contentType, body } = request;
  const { decode } = encodingOf(contentType) ?? PROTOBUF;
  const notes = new Notes();
  const traces: Slice = new Map();
  let rowBytes = 0;
  try {
    for (const part of readRequest(decode(body, signal), signal, notes)) {
      const row = rowOf(keyring, request, part, notes);
      entryOf(traces, part.traceId, () => []).push(row);
      rowBytes += ROW_BYTES + row.outline.length + row.skeleton.length;
    }
  } catch (error) {
    if (!(error instanceof OtlpError)) throw error;
    return { refused: { code: error.code, message: error.message } };
  }
  const message = notes.lines().join(' ');
  return {
    slices: Array.from(slicesOf(traces), (slice) => serialize(slice)),
    rowBytes,
    partial: message === '' ? undefined : { rejected: notes.rejected, message },
  };
}
