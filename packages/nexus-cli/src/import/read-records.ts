import { isExportLine } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Problem, ValueAt } from './read-values.js';

/** A conversation as a file gives it. `fields` are those beside `messages`, such as `id`. */
export interface Conversation {
  line: number;
  /** Its place in a list of conversations, from 1. */
  item?: number | undefined;
  fields: JsonObject;
  messages: unknown[];
}

export interface ExportRecord {
  line: number;
  exported: JsonObject;
}

export type ImportRecord = Conversation | ExportRecord | Problem;

const EXPECTED =
  'is not a list of messages, an object with "messages", or a line of `nexus export`';

function isMessage(value: unknown): boolean {
  if (!isJsonObject(value) || 'messages' in value) return false;
  return (
    'role' in value ||
    ('type' in value && ['content', 'data', 'kwargs', 'call_id'].some((key) => key in value))
  );
}

/** An entry of LangGraph's `messages` stream: [message, metadata], perhaps after a namespace. */
function isStreamEntry(value: unknown): boolean {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return isJsonObject(value[1]) ? 'langgraph_node' in value[1] : isStreamEntry(value[1]);
}

function isOneMessage(value: unknown): boolean {
  return isMessage(value) || isStreamEntry(value);
}

function isRecord(value: unknown): boolean {
  if (Array.isArray(value)) return !isStreamEntry(value) && value.some(isOneMessage);
  return isExportLine(value) || (isJsonObject(value) && 'messages' in value);
}

function toRecord(line: number, value: unknown, item?: number): ImportRecord {
  if (isExportLine(value)) return { line, exported: value };
  if (Array.isArray(value)) return { line, item, fields: {}, messages: value };
  const subject = item === undefined ? '' : `item ${item}: `;
  if (!isJsonObject(value) || !('messages' in value)) return { line, problem: subject + EXPECTED };
  const { messages, ...fields } = value;
  if (!Array.isArray(messages)) return { line, problem: `${subject}"messages" must be a list` };
  return { line, item, fields, messages };
}

/**
 * Tells conversations from export lines. Lines that each hold a single message are a log of one
 * conversation, and a list of conversations is opened.
 */
export async function* readRecords(
  values: AsyncIterable<ValueAt | Problem>,
): AsyncGenerator<ImportRecord> {
  let log: Conversation | undefined;
  for await (const entry of values) {
    if ('problem' in entry) {
      yield entry;
      continue;
    }
    const { line, value } = entry;
    if (isOneMessage(value)) {
      log ??= { line, fields: {}, messages: [] };
      log.messages.push(value);
      continue;
    }
    if (log) yield log;
    log = undefined;
    if (Array.isArray(value) && value.some(isRecord)) {
      yield* value.map((member, index) => toRecord(line, member, index + 1));
    } else {
      yield toRecord(line, value);
    }
  }
  if (log) yield log;
}
