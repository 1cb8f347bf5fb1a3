import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Position } from '../../store/keyset.js';
import {
  type BodyPlace,
  type BodyScan,
  candidateBodies,
  countUnsearchable,
  readCandidates,
  type ScannedBody,
} from '../../store/lists/body-scan.js';
import type { Db, MissingContent } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { EventTexts, memberText, type Role } from './event-text.js';
import { matcherFor } from './match.js';
import { Repeats } from './repeats.js';

/** One request's work, which keeps its reply prompt. */
const MAX_BODIES = 5000;
const MAX_BYTES = 16_777_216;
/** Few round trips, and a few megabytes at most. */
const BODIES_PER_CHUNK = 250;
/** The scan gives up the event loop this often, so that other requests go on. */
const BODIES_PER_TURN = 25;

export interface ScanRequest {
  scan: BodyScan;
  text: string;
  role: Role | undefined;
  after: Position | undefined;
  maxHits: number;
}

export interface Hit {
  span: number;
  role: Role | undefined;
  /** The name in a tool's body. */
  tool: unknown;
  snippet: string;
}

export interface Scanned {
  hits: Hit[];
  /** How many bodies were searched. */
  scanned: number;
  /** The last body that was looked at, unless none is left. */
  stoppedAt: BodyPlace | undefined;
  leftOutSystem: boolean;
  notSearched: Record<MissingContent, number>;
}

/** Decrypts and looks through a bounded stretch of bodies. An index would keep their words in the clear. */
export async function scanForText(
  { db, keyring }: { db: Db; keyring: Keyring },
  { scan, text, role: wanted, after, maxHits }: ScanRequest,
): Promise<Scanned> {
  // One more tells whether any is left.
  const candidates = await candidateBodies(db, scan, { after, limit: MAX_BODIES + 1 });
  const matcher = matcherFor(text);
  const texts = new EventTexts(db, keyring, scan, matcher);
  // Its reading is no progress, but it is work.
  const around = new EventTexts(db, keyring, scan, matcher);
  const repeats = new Repeats(around);
  const hits: Hit[] = [];
  let leftOutSystem = false;
  const removed = after ? {} : await countUnsearchable(db, scan);
  const notSearched = { not_captured: 0, discarded: 0, expired: 0, erased: 0, ...removed };

  async function search(body: ScannedBody): Promise<void> {
    let hit: Hit | undefined;
    for (const passage of await texts.read(body)) {
      const { role, json } = passage;
      if (!wanted && role === 'system') leftOutSystem ||= matcher.snippet(json) !== undefined;
      else if (!hit && (!wanted || role === wanted)) {
        const snippet = await repeats.snippetOfNew(body, passage);
        if (snippet === undefined) continue;
        const name = role === 'tool' && memberText(json, 'name');
        hit = { span: body.span, role, tool: name && JSON.parse(name), snippet };
      }
    }
    if (hit) hits.push(hit);
  }

  function readChunk(start: number): Promise<Map<number, ScannedBody>> {
    const places = candidates.slice(start, Math.min(start + BODIES_PER_CHUNK, MAX_BODIES));
    const reading = readCandidates(db, scan, places);
    // The scan may stop before it waits for this chunk.
    reading.catch(() => {});
    return reading;
  }
  let next = readChunk(0);
  let stoppedAt: BodyPlace | undefined;
  let chunk = new Map<number, ScannedBody>();
  for (const [at, { span }] of candidates.entries()) {
    const isSpent =
      Math.max(at, around.bodies) >= MAX_BODIES || Math.max(texts.bytes, around.bytes) >= MAX_BYTES;
    if (isSpent || hits.length === maxHits) {
      stoppedAt = candidates[at - 1];
      break;
    }
    if (at % BODIES_PER_TURN === 0) await yieldToOthers();
    if (at % BODIES_PER_CHUNK === 0) {
      chunk = await next;
      // PostgreSQL reads the next chunk while this one is decrypted.
      next = readChunk(at + BODIES_PER_CHUNK);
    }
    const body = chunk.get(span);
    if (body?.gone) notSearched[body.gone]++;
    else if (body) await search(body);
  }
  return { hits, scanned: texts.bodies, stoppedAt, leftOutSystem, notSearched };
}
