// Which part of an event is searched, and how its bodies are read.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { ReplayMetadata } from '@rainlib/nexus-sdk';
import {
  CHAT_SCHEMA,
  isCallBookkeeping,
  isSpanId,
  JsonTokens,
  jsonMembers,
  REQUEST_SCHEMA,
  readReplayMetadata,
} from '@rainlib/nexus-sdk/internal';
import { findBodies } from '../../store/bodies.js';
import { type BodyScan, readCandidates, type ScannedBody } from '../../store/lists/body-scan.js';
import { findNamedSpans } from '../../store/spans.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { spanName } from '../ingest/names.js';
import { isJsonContainer, type Matcher } from './match.js';

export const ROLES = ['user', 'assistant', 'system', 'tool'] as const;
export type Role = (typeof ROLES)[number];

/** JSON to look through, and who says it. */
export interface Passage {
  role: Role | undefined;
  json: string;
}

/** Spares parsing the attributes of most events. */
const MAY_BE_BOOKKEEPING = /ai\.(request|reply|piece)\.|\\u/;
/**
 * The fields of a request that the model reads as conversation, in every API that is recorded, and
 * the role of what they hold, unless an item names its own.
 */
const PROMPT_FIELDS = new Map<string, Role>([
  ['messages', 'user'],
  ['input', 'user'],
  ['contents', 'user'],
  ['prompt', 'user'],
  ['system', 'system'],
  ['instructions', 'system'],
  ['systemInstruction', 'system'],
  ['system_instruction', 'system'],
]);
/** By a message's `role`, or else an item's `type`. */
const ROLE_WORDS: [RegExp, Role][] = [
  [/^(system|developer)$/, 'system'],
  [/^(assistant|model|reasoning)$/, 'assistant'],
  [/^(tool|function)$|_call(_output)?$/, 'tool'],
  [/^user$/, 'user'],
];
/** Above the 68 that the largest request has. */
const MAX_PIECES = 100;

export function replayOf(event: { attributes_json: string }): ReplayMetadata {
  return readReplayMetadata(JSON.parse(event.attributes_json)) as ReplayMetadata;
}

/** An object's members, with their values as they are written. */
function* membersOf(json: string): Generator<[name: string, value: string]> {
  for (const member of jsonMembers(json)) {
    const tokens = new JsonTokens(member);
    const name = tokens.next() === 'string' && tokens.token;
    if (name && tokens.next() === ':') yield [JSON.parse(name), member.slice(tokens.end)];
  }
}

/** The value of an object's member, as it is written. */
export function memberText(json: string, name: string): string | undefined {
  for (const [each, value] of membersOf(json)) if (each === name) return value;
  return undefined;
}

function roleIn(message: string): Role | undefined {
  const word = JSON.parse(memberText(message, 'role') ?? memberText(message, 'type') ?? 'null');
  return typeof word === 'string' ? ROLE_WORDS.find(([words]) => words.test(word))?.[1] : undefined;
}

/** A request's messages and instructions that may match, one passage for each role. */
function requestPassages(json: string, matcher: Matcher): Passage[] {
  const items = new Map<Role, string[]>();
  for (const [field, value] of membersOf(memberText(json, 'body') ?? '{}')) {
    const usual = PROMPT_FIELDS.get(field);
    if (!usual) continue;
    for (const item of /^\s*\[/.test(value) ? jsonMembers(value) : [value]) {
      if (!matcher.mayHold(item)) continue;
      const role = usual === 'system' ? usual : (roleIn(item) ?? usual);
      if (!items.get(role)?.push(item)) items.set(role, [item]);
    }
  }
  return Array.from(items, ([role, texts]) => ({ role, json: `[${texts.join()}]` }));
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
   * What there is to look through, if it may match. Of a request that is its messages and
   * instructions. A reply has none, since conversation events hold all that it says.
   */
  async read(event: ScannedBody): Promise<Passage[]> {
    const schema = MAY_BE_BOOKKEEPING.test(event.attributes_json) ? replayOf(event).schema : '';
    const isRequest = schema === REQUEST_SCHEMA;
    if (isCallBookkeeping(schema) && !isRequest) return [];
    let json = await this.#open(event);
    if (isRequest && json && /^\s*\{\s*"pieces"/.test(json)) json = await this.#join(event, json);
    if (json === undefined || !this.matcher.mayHold(json)) return [];
    if (isRequest) return requestPassages(json, this.matcher);
    const replay = replayOf(event);
    if (replay.type.startsWith('tool.')) return [{ role: 'tool', json }];
    return [{ role: replay.schema === CHAT_SCHEMA ? roleIn(json) : undefined, json }];
  }

  async #open({ span, key_id, sealed, operation, span_id, gone }: ScannedBody) {
    if (gone) return undefined;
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
