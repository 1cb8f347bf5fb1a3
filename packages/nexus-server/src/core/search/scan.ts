import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, readReplayMetadata } from '@rainlib/nexus-sdk/internal';
import { findBodies } from '../../store/bodies.js';
import {
  type BodyPlace,
  type BodyScan,
  candidateBodies,
  readCandidates,
  type ScannedBody,
} from '../../store/body-scan.js';
import type { Position } from '../../store/keyset.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { matcherFor } from './match.js';

/** One request's work, which keeps its reply prompt. */
const MAX_BODIES = 5000;
const MAX_BYTES = 16_777_216;
/** Few round trips, and a few megabytes at most. */
const BODIES_PER_CHUNK = 250;
/** The scan gives up the event loop this often, so that other requests go on. */
const BODIES_PER_TURN = 25;
/** Spares parsing the attributes of most events. */
const MAY_REPEAT = /ai\.(request|reply|piece)\.|\\u/;

export interface ScanRequest {
  scan: BodyScan;
  text: string;
  after: Position | undefined;
  maxHits: number;
}

export interface Hit extends Pick<ScannedBody, 'span' | 'span_id' | 'attributes_json'> {
  snippet: string;
}

export interface Scanned {
  hits: Hit[];
  /** How many bodies were decrypted. */
  scanned: number;
  /** The last body that was looked at, unless none is left. */
  stoppedAt: BodyPlace | undefined;
}

export function replayOf({ attributes_json }: Pick<Hit, 'attributes_json'>): ReplayMetadata {
  return readReplayMetadata(JSON.parse(attributes_json)) as ReplayMetadata;
}

/** Requests, replies and their pieces repeat the conversation. */
function repeats(body: ScannedBody): boolean {
  return MAY_REPEAT.test(body.attributes_json) && isCallBookkeeping(replayOf(body).schema);
}

/** Decrypts and looks through a bounded stretch of bodies. An index would keep their words in the clear. */
export async function scanForText(
  db: Db,
  keyring: Keyring,
  { scan, text, after, maxHits }: ScanRequest,
): Promise<Scanned> {
  // One more tells whether any is left.
  const candidates = await candidateBodies(db, scan, { after, limit: MAX_BODIES + 1 });
  const match = matcherFor(text);
  const { environment } = scan.scope;
  const hits: Hit[] = [];
  function readChunk(start: number): Promise<Map<number, ScannedBody>> {
    const places = candidates.slice(start, Math.min(start + BODIES_PER_CHUNK, MAX_BODIES));
    const reading = readCandidates(db, scan, places);
    // The scan may stop before it waits for this chunk.
    reading.catch(() => {});
    return reading;
  }
  let next = readChunk(0);
  let chunk = new Map<number, ScannedBody>();
  let scanned = 0;
  let bytes = 0;
  for (const [at, { span }] of candidates.entries()) {
    if (at === MAX_BODIES || bytes >= MAX_BYTES || hits.length === maxHits) {
      return { hits, scanned, stoppedAt: candidates[at - 1] };
    }
    if (at % BODIES_PER_TURN === 0) await yieldToOthers();
    if (at % BODIES_PER_CHUNK === 0) {
      chunk = await next;
      // PostgreSQL reads the next chunk while this one is decrypted.
      next = readChunk(at + BODIES_PER_CHUNK);
    }
    const body = chunk.get(span);
    if (!body || repeats(body)) continue;
    const { key_id, sealed, operation, span_id, attributes_json } = body;
    if (!sealed) await yieldToOthers();
    const stored = sealed ? { key_id, sealed } : (await findBodies(db, [span])).get(span);
    if (!stored) continue;
    scanned++;
    bytes += stored.sealed.length;
    const snippet = match(keyring.open({ environment, operation, span_id }, stored));
    if (snippet !== undefined) hits.push({ span, span_id, attributes_json, snippet });
  }
  return { hits, scanned, stoppedAt: undefined };
}
