// Which part of an event is searched, and how its bodies are read.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import {
  isCallBookkeeping,
  isSpanId,
  JsonTokens,
  jsonMembers,
  REQUEST_SCHEMA,
  readReplayMetadata,
} from '@rainlib/nexus-sdk/internal';
import { findBodies } from '../../store/bodies.js';
import { type BodyScan, readCandidates, type ScannedBody } from '../../store/body-scan.js';
import { findNamedSpans } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { spanName } from '../ingest/names.js';
import { isJsonContainer, type Matcher } from './match.js';

/** Spares parsing the attributes of most events. */
const MAY_BE_BOOKKEEPING = /ai\.(request|reply|piece)\.|\\u/;
/** The fields of a request that the model reads as conversation, in every API that is recorded. */
const PROMPT_FIELDS = ['messages', 'input', 'system', 'instructions', 'prompt'];
/** Above the 68 that the largest request has. */
const MAX_PIECES = 100;

export function replayOf(event: { attributes_json: string }): ReplayMetadata {
  return readReplayMetadata(JSON.parse(event.attributes_json)) as ReplayMetadata;
}

/** The values of an object's members with these names, as they are written. */
export function membersNamed(json: string, names: string[]): string[] {
  return [...jsonMembers(json)].flatMap((member) => {
    const tokens = new JsonTokens(member);
    const isNamed = tokens.next() === 'string' && names.includes(JSON.parse(tokens.token));
    return isNamed && tokens.next() === ':' ? member.slice(tokens.end) : [];
  });
}

/** Reads the events of one search request, and counts that work. */
export class EventTexts {
  /** How many bodies were decrypted, and their size. */
  bodies = 0;
  bytes = 0;

  constructor(
    readonly db: Db,
    readonly keyring: Keyring,
    readonly scan: BodyScan,
    readonly matcher: Matcher,
  ) {}

  /**
   * The JSON to look through, or undefined if it cannot match. Of a request that is its messages and
   * instructions. A reply has none, since conversation events hold all that it says.
   */
  async read(event: ScannedBody): Promise<string | undefined> {
    const schema = MAY_BE_BOOKKEEPING.test(event.attributes_json) ? replayOf(event).schema : '';
    const isRequest = schema === REQUEST_SCHEMA;
    if (isCallBookkeeping(schema) && !isRequest) return undefined;
    let json = await this.#open(event);
    if (isRequest && json && /^\s*\{\s*"pieces"/.test(json)) json = await this.#join(event, json);
    if (json === undefined || !this.matcher.mayHold(json)) return undefined;
    if (!isRequest) return json;
    const prompt = membersNamed(json, ['body']).flatMap((body) =>
      membersNamed(body, PROMPT_FIELDS),
    );
    return `[${prompt.join()}]`;
  }

  async #open({ span, key_id, sealed, operation, span_id }: ScannedBody) {
    if (!sealed) await yieldToOthers();
    const stored = sealed ? { key_id, sealed } : (await findBodies(this.db, [span])).get(span);
    if (!stored) return undefined;
    this.bodies++;
    this.bytes += stored.sealed.length;
    const { environment } = this.scan.scope;
    return this.keyring.open({ environment, operation, span_id }, stored);
  }

  /** The text of a request that is stored in pieces, if all of them can be read and make JSON. */
  async #join({ operation, part }: ScannedBody, list: string): Promise<string | undefined> {
    const { pieces } = JSON.parse(list);
    if (!Array.isArray(pieces) || pieces.length > MAX_PIECES || !pieces.every(isSpanId)) return;
    const names = pieces.map((id) => spanName(operation, id));
    const spans = await findNamedSpans(this.db, names);
    const places = Array.from(spans.values(), ({ id }) => ({ span: id }));
    const readable = await readCandidates(this.db, this.scan, places);
    const texts: string[] = [];
    for (const name of names) {
      const piece = readable.get(spans.get(name)?.id ?? 0);
      const json = piece?.part === part ? await this.#open(piece) : undefined;
      const text: unknown = json && JSON.parse(json)?.text;
      if (typeof text !== 'string') return undefined;
      texts.push(text);
    }
    const joined = texts.join('');
    return this.matcher.mayHold(joined) && isJsonContainer(joined) ? joined : undefined;
  }
}
