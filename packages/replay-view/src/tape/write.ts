// Lays a tape out as text, with each request and reply as changes to an earlier one.

import {
  type Edit,
  editsBetween,
  isJsonObject,
  type JsonObject,
  type JsonPath,
  jsonPointer,
  layOutTapeBody,
  memberOf,
  TAPE_FORMAT,
  type TapeCall,
  type TapeContent,
} from '@rainlib/nexus-sdk/internal';
import { displayJson, escapeAll } from '../exact-json.js';
import { remembered } from '../item.js';
import { listAt } from '../step.js';

/** As many as a recorder remembers of one agent. */
const CANDIDATES = 8;
/** About what an edit takes besides its value. */
const EDIT_LENGTH = 40;
/** What a terminal obeys or a review hides, and JSON leaves unescaped. */
const UNSEEN = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

const textOfObject = remembered((value: object) => displayJson(value));

function textOf(value: unknown): string {
  return typeof value === 'object' && value !== null ? textOfObject(value) : JSON.stringify(value);
}

function lengthOf(edits: Edit[]): number {
  return edits.reduce((sum, [, , value]) => sum + EDIT_LENGTH + textOf(value ?? 0).length, 0);
}

/** The texts of a request's fields, and of the items of its lists. */
function partsOf(request: JsonObject): Set<string> {
  return new Set(Object.values(request).flat().map(textOf));
}

/** About how long the edits from one request to another are, found without making them. */
function costOf(before: Set<string>, after: Set<string>): number {
  let cost = 0;
  for (const part of after) if (!before.has(part)) cost += part.length;
  for (const part of before) if (!after.has(part)) cost += EDIT_LENGTH;
  return cost;
}

/** Unlike a request's, these keep the order of members and the spelling of numbers, which are served. */
function replyEdits(before: unknown, after: unknown, path: JsonPath = []): Edit[] {
  const pointer = jsonPointer(path);
  if (before === undefined) return [['add', pointer, after]];
  if (after === undefined) return [['remove', pointer]];
  if (textOf(before) === textOf(after)) return [];
  const keysOf = (value: unknown) =>
    isJsonObject(value) || Array.isArray(value) ? Object.keys(value) : [];
  const [old, keys] = [keysOf(before), keysOf(after)];
  const within = (all: Iterable<string>) =>
    [...all].flatMap((key) =>
      replyEdits(memberOf(before, key), memberOf(after, key), [...path, key]),
    );
  if (path.length === 0) return within(new Set([...old, ...keys]));
  const whole: Edit[] = [['replace', pointer, after]];
  const isSameShape =
    Array.isArray(before) === Array.isArray(after) && textOf(old) === textOf(keys);
  const parts = isSameShape ? within(keys) : [];
  return parts.length > 0 && lengthOf(parts) < lengthOf(whole) ? parts : whole;
}

/** The last of those that cost the least, if that is less than `limit`. */
function cheapest<Each>(
  all: Each[],
  cost: (each: Each) => number,
  limit: number,
): Each | undefined {
  let [best, least] = [undefined as Each | undefined, limit];
  for (const each of all) {
    const own = cost(each);
    if (own <= least) [best, least] = [each, own];
  }
  return best;
}

interface Earlier extends TapeCall {
  parts: Set<string>;
}

function shortRequest({ request, parts }: Earlier, earlier: Earlier[]): JsonObject {
  const last = earlier.at(-1);
  const goesOn = last && [...last.parts].every((part) => parts.has(part));
  const cost = (each: Earlier) => costOf(each.parts, parts);
  const like = goesOn ? last : cheapest(earlier, cost, costOf(new Set(), parts));
  if (!like) return { ...request };
  const hasLabels = textOf(request.labels ?? {}) !== textOf(like.request.labels ?? {});
  const edits = editsBetween(like.request.body, request.body);
  return { like: like.call, ...(hasLabels && { labels: request.labels ?? {} }), edits };
}

function shortReply({ reply: { body } }: TapeCall, earlier: TapeCall[]): JsonObject {
  if (!isJsonObject(body)) return { body };
  const ways = earlier
    .filter(({ reply }) => isJsonObject(reply.body))
    .map(({ call, reply }) => ({ like: call, edits: replyEdits(reply.body, body) }));
  // A whole body takes a line for each field.
  const limit = textOf(body).length + Object.keys(body).length * 10;
  return cheapest(ways, ({ edits }) => lengthOf(edits), limit) ?? { body };
}

function members(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `"${name}": ${textOf(value)}`).join(', ');
}

function list(name: string, lines: string[]): string {
  return `  "${name}": [\n${lines.map((line) => `    ${line}`).join(',\n')}\n  ]`;
}

export function writeTape({ session, steps }: TapeContent): string {
  const streams = new Map<string, number>();
  const byAgent = new Map<string, Earlier[]>();

  function streamNumber({ type, chunks }: NonNullable<TapeCall['reply']['stream']>): number {
    const lines = chunks.map((chunk) => `\n      ${JSON.stringify(chunk)}`);
    const text = `{${members({ type })}, "chunks": [${lines.join(',')}\n    ]}`;
    if (!streams.has(text)) streams.set(text, streams.size + 1);
    return streams.get(text) as number;
  }

  function writeCall(call: TapeCall): string {
    const { request, reply, ...head } = call;
    const { stream, body, ...served } = reply;
    const earlier = listAt(byAgent, `${request.api}\n${call.agent ?? ''}`);
    const own = { ...call, parts: partsOf(request.body) };
    const asked = shortRequest(own, earlier);
    const answered = {
      ...served,
      stream: stream && streamNumber(stream),
      ...shortReply(call, earlier),
    };
    if (earlier.push(own) > CANDIDATES) earlier.shift();
    return [
      `{${members(head)}`,
      `"request": ${layOutTapeBody(asked, textOf)}`,
      `"reply": ${layOutTapeBody(answered, textOf)}}`,
    ].join(',\n      ');
  }

  const lines = steps.map((step) => ('call' in step ? writeCall(step) : `{${members(step)}}`));
  const fields = [
    `  ${members({ format: TAPE_FORMAT })}`,
    `  ${members({ session })}`,
    list('steps', lines),
    ...(streams.size > 0 ? [list('streams', [...streams.keys()])] : []),
  ];
  return escapeAll(`{\n${fields.join(',\n')}\n}\n`, UNSEEN);
}
