import { NYLORUN_SCHEMA, parseExactJson } from '@rainlib/nexus-replay-view';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import { isJsonObject, type JsonObject, readReplayMetadata } from '@rainlib/nexus-sdk/internal';
import type { StoredSpan } from '../../store/spans.js';
import { type Translated, translate } from './translate.js';

export type Envelope = JsonObject & Translated;

/** We keep no manifest, and so do not know the root agent's real name. */
const ROOT_AGENT = 'root';

/** Where an event stands in our log. These replace an imported envelope's own. */
interface Place {
  tenantId: string;
  cursor: string;
  sessionId: string;
}

/** Types under `nylorun.` are the stream's own signals, which no event may pose as. */
function isImported({ schema, type }: ReplayMetadata): boolean {
  return schema === NYLORUN_SCHEMA && !type.startsWith('nylorun.');
}

/** `text` is the event's body, if there is one and the caller may read it. */
export function envelopeOf(row: StoredSpan, text: string | undefined, place: Place): Envelope {
  const replay = readReplayMetadata(JSON.parse(row.attributes_json)) as ReplayMetadata;
  const body = text === undefined ? undefined : parseExactJson(text);
  const original = isImported(replay) && isJsonObject(body) ? body : {};
  const { type, payload } = isImported(replay)
    ? { type: replay.type, payload: isJsonObject(original.payload) ? original.payload : {} }
    : translate(replay, body);
  return {
    schema: NYLORUN_SCHEMA,
    eventId: replay.eventId,
    runId: null,
    turnId: null,
    incarnation: 0,
    epoch: 0,
    time: new Date(row.started_at).toISOString(),
    schemaVersion: 1,
    source: { kind: 'api', id: 'nexus' },
    // A reporter told us. We did not see it happen.
    evidence: 'claimed',
    trace: { traceId: row.trace_id, spanId: row.span_id },
    visibility: 'public',
    retention: text === undefined ? 'metadata' : 'full',
    ...original,
    ...place,
    seq: row.arrival,
    type,
    payload,
  };
}

export function isByAgent({ payload: { agent } }: Envelope, name: string): boolean {
  if (!isJsonObject(agent)) return name === ROOT_AGENT;
  return [agent.path, agent.delegationId, agent.id].includes(name);
}
