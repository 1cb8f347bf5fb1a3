import type { SessionEvent } from '@rainlib/nexus-sdk';
import { isJsonObject, type JsonObject, wireName } from '@rainlib/nexus-sdk/internal';

const EXPORT_FORMAT = 'nexus.export/1';

/** One event of an export. The span is in wire shape, with the exact body text. */
export interface ExportedEvent {
  operationId: string;
  customerAccountId: string;
  span: JsonObject;
}

/** The fields of a listed row that a span has before its body, in wire order. */
const SPAN_FIELDS = [
  'traceId',
  'spanId',
  'parentSpanId',
  'spanKey',
  'name',
  'kind',
  'status',
  'sequenceNo',
  'startedAt',
  'endedAt',
  'attributesJson',
  'contentCapture',
] as const;
/** Spelling them anew for each row would slow an export. */
const WIRE_NAMES = new Map(SPAN_FIELDS.map((name) => [name, wireName(name)]));

/** Writes one line of an export, without its newline. `bodyText` is absent if there is no body. */
export function encodeExportLine(row: SessionEvent, bodyText: string | undefined): string {
  const span: JsonObject = {};
  for (const [name, onWire] of WIRE_NAMES) span[onWire] = row[name];
  span.output_preview = bodyText;
  span.output_digest = row.outputDigest;
  return JSON.stringify({
    format: EXPORT_FORMAT,
    operation_id: row.operationId,
    customer_account_id: row.customerAccountId,
    span,
  });
}

/** Whether a parsed line says that it is part of an export, of any version. */
export function isExportLine(value: unknown): value is JsonObject {
  return (
    isJsonObject(value) &&
    typeof value.format === 'string' &&
    value.format.startsWith('nexus.export/')
  );
}

/**
 * Reads the envelope of a parsed line, or throws a TypeError that names the field at fault.
 * The span is still untrusted: pass it to `checkSpan`.
 */
export function decodeExportLine(value: unknown): ExportedEvent {
  if (!isJsonObject(value) || value.format !== EXPORT_FORMAT) {
    throw new TypeError(`"format" must be "${EXPORT_FORMAT}"`);
  }
  const { operation_id: operationId, customer_account_id: customerAccountId = '', span } = value;
  if (typeof operationId !== 'string') throw new TypeError('"operation_id" must be a string');
  if (typeof customerAccountId !== 'string') {
    throw new TypeError('"customer_account_id" must be a string');
  }
  if (!isJsonObject(span)) throw new TypeError('"span" must be an object');
  return { operationId, customerAccountId, span };
}
