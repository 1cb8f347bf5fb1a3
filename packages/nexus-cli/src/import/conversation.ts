import { createHash } from 'node:crypto';
import { contentParts, SpelledNumber, stringifyExactJson } from '@rainlib/nexus-replay-view';
import { NexusError, type Span } from '@rainlib/nexus-sdk';
import { type MappedEvent, mapTranscript } from '@rainlib/nexus-sdk/capture';
import {
  isIdentifier,
  MAX_IDENTIFIER_BYTES,
  replaySpanFromText,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import type { Upload } from '../client/upload.js';
import { messageTimes } from './message-times.js';
import type { Conversation } from './read-records.js';
import { importIds } from './session-ids.js';

export interface ImportFlags {
  session?: string;
  customer?: string;
  errorPrefix?: string;
}

interface DraftEvent {
  type: string;
  schema: string;
  eventId: string;
  occurredAt: string;
  body: string;
  /** The number of its message, from 1. 0 is a system prompt kept beside the messages. */
  message: number;
}

/** A conversation as events, checked as a whole but not yet one by one. */
export interface Draft {
  sessionId: string;
  events: DraftEvent[];
}

/** Transcripts have no flag for a failed tool, only a habit such as "Error: ...". */
function markFailure(event: MappedEvent, prefix: string | undefined): MappedEvent {
  if (!prefix || event.type !== 'tool.completed') return event;
  const [first] = contentParts(event.payload.result);
  if (first?.kind !== 'text' || !first.text.startsWith(prefix)) return event;
  const fields = Object.entries(event.payload).map(([key, value]) => [
    key === 'result' ? 'error' : key,
    value,
  ]);
  return { ...event, type: 'tool.failed', payload: Object.fromEntries(fields) };
}

function sessionIdOf(id: unknown, events: MappedEvent[], times: string[]): string {
  if (id === undefined || id === null || id === '') {
    const hash = createHash('sha256').update(JSON.stringify(times));
    for (const { payload } of events) hash.update(stringifyExactJson(payload));
    return `chat-${hash.digest('hex').slice(0, 16)}`;
  }
  const text = typeof id === 'number' || id instanceof SpelledNumber ? String(id) : id;
  if (isIdentifier(text)) return text;
  throw new TypeError(`"id" ${textRule(MAX_IDENTIFIER_BYTES)}`);
}

/** @throws TypeError that names the message or the field at fault. */
export function draftEvents(
  { fields, messages }: Conversation,
  flags: ImportFlags,
  notes: Set<string>,
): Draft {
  const mapped = mapTranscript(messages);
  const times = messageTimes(messages, fields, notes);
  // Anthropic keeps the system prompt beside the messages.
  const [system = []] = mapTranscript([{ role: 'system', content: fields.system }]);
  const events = [system, ...mapped].flatMap((group, message) =>
    group.map((given, at): DraftEvent => {
      const { type, schema, payload } = markFailure(given, flags.errorPrefix);
      // By place, because models reuse call IDs. A longer copy of the file then adds only its end.
      const eventId = `m${message}.${at + 1}`;
      const occurredAt = times[Math.max(0, message - 1)] as string;
      return { type, schema, eventId, occurredAt, body: stringifyExactJson(payload), message };
    }),
  );
  if (messages.length === 0 || events.length === 0) throw new TypeError('has no messages');
  const sessionId = flags.session ?? sessionIdOf(fields.id, [system, ...mapped].flat(), times);
  return { sessionId, events };
}

export async function uploadDraft(
  upload: Upload,
  { sessionId, events }: Draft,
  customerAccountId: string,
  place: string,
): Promise<void> {
  const { operationId, traceId, spanIdOf } = await importIds('import', {
    sessionId,
    customerAccountId,
  });
  const spanIds = await Promise.all(events.map(({ eventId }) => spanIdOf(eventId)));
  for (const [at, { body, message, ...event }] of events.entries()) {
    const origin = `${place}: ${message === 0 ? '"system"' : `message ${message}`}`;
    // A refused event keeps its sequence, so that it fits in once the file is mended.
    const ids = { sessionId, traceId, spanId: spanIds[at] as string, sequence: at + 1 };
    let span: Span;
    try {
      span = replaySpanFromText({ ...event, ...ids, contentCapture: 'FULL' }, body);
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      upload.problem(`${origin}: ${error.message}`, 1);
      continue;
    }
    await upload.add({ operationId, customerAccountId, sessionId, span, origin });
  }
}
