// The file `nexus.tape/1`, which conformance/tape/README.md defines.

import { NexusError } from './errors.js';
import { applyEdit } from './json-edits.js';
import { isJsonObject, type JsonObject } from './json-object.js';

export const TAPE_FORMAT = 'nexus.tape/1';

/** The shape of a streamed reply. Each chunk is a list of parts, which a reply's body fills in. */
export interface TapeStream {
  type: string;
  chunks: unknown[][];
}

interface Step {
  agent?: string | undefined;
  /** The number of the tool that it ran inside. */
  within?: number | undefined;
  optional?: boolean | undefined;
}

interface TapeRequest {
  api?: string | undefined;
  /** What to call some places of the body, by their pointers. */
  labels?: Record<string, string> | undefined;
  body: JsonObject;
}

export interface TapeReply {
  status?: number | undefined;
  headers?: Record<string, string> | undefined;
  stream?: TapeStream | undefined;
  broken?: boolean | undefined;
  /** The end of a path at which the same reply can be had again. */
  retrieval?: string | undefined;
  body?: unknown;
}

export interface TapeCall extends Step {
  call: number;
  /** How the path ends, if that says something that the body does not. */
  path?: string | undefined;
  request: TapeRequest;
  reply: TapeReply;
}

/** It has a `result` or an `error`, unless its outcome is not known. */
export interface TapeTool extends Step {
  tool: number;
  name: string;
  id?: string | undefined;
  arguments: unknown;
  /** What the tool's function gave in JavaScript, if that was no promise. */
  returns?: string | undefined;
  result?: unknown;
  error?: unknown;
}

export type TapeStep = { user: string } | TapeCall | TapeTool;

/** A tape with each request and reply whole. They share what they have in common. */
export interface TapeContent {
  session: string;
  steps: TapeStep[];
}

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isFlag: Check = (value) => typeof value === 'boolean';
const isTexts: Check = (value) => isJsonObject(value) && Object.values(value).every(isText);

function isFrom(low: number, high: number): Check {
  return (value) => Number.isInteger(value) && Number(value) >= low && Number(value) <= high;
}

export function invalidTape(reason: string, message: string): NexusError {
  return new NexusError('TAPE_INVALID', message, { reason });
}

export function damagedTape(place: string, fault: string): NexusError {
  return invalidTape('damaged', `the tape is damaged: ${place} ${fault}`);
}

/** Checks the members that must be there, and those of the others that are. */
function check(
  place: string,
  value: unknown,
  required: Record<string, Check>,
  others: Record<string, Check> = {},
): asserts value is JsonObject {
  if (!isJsonObject(value)) throw damagedTape(place, 'is not an object');
  for (const [name, fits] of Object.entries({ ...required, ...others })) {
    if (value[name] === undefined ? name in required : !fits(value[name])) {
      throw damagedTape(place, `has no valid "${name}"`);
    }
  }
}

function bodyOf(place: string, written: JsonObject, like: { body?: unknown } | undefined): unknown {
  if (!like) return written.body;
  check(place, written, { edits: Array.isArray });
  return (written.edits as unknown[]).reduce((body, edit, at) => {
    const next = applyEdit(body, edit);
    if (next === undefined) throw damagedTape(`edit ${at + 1} of ${place}`, 'does not fit');
    return next;
  }, like.body);
}

function readCall(step: JsonObject, earlier: TapeCall[], streams: TapeStream[]): TapeCall {
  const { call, request, reply } = step;
  const like = isFrom(1, earlier.length);
  const likeOf = (written: JsonObject) => earlier[Number(written.like) - 1];
  const [asked, answered] = [`the request of call ${call}`, `the reply of call ${call}`];
  check(`call ${call}`, step, { request: isJsonObject, reply: isJsonObject }, { path: isText });
  check(asked, request, {}, { like, api: isText, labels: isTexts });
  const base = likeOf(request)?.request;
  const whole = { ...base, ...request, body: bodyOf(asked, request, base) };
  check(asked, whole, { body: isJsonObject });
  check(
    answered,
    reply,
    {},
    {
      like,
      status: isFrom(200, 599),
      headers: isTexts,
      stream: isFrom(1, streams.length),
      broken: isFlag,
      retrieval: isText,
    },
  );
  const body = bodyOf(answered, reply, likeOf(reply)?.reply);
  if (body === undefined && !reply.broken) throw damagedTape(answered, 'has no valid "body"');
  const stream = streams[Number(reply.stream) - 1];
  return { ...step, request: whole, reply: { ...reply, stream, body } } as TapeCall;
}

function checkNumber(kind: 'call' | 'tool', step: JsonObject, place: string, next: number): void {
  check(place, step, { [kind]: isFrom(next, Infinity) });
  if (step[kind] !== next) {
    throw invalidTape('incomplete', `the tape is incomplete: ${kind} ${next} is missing`);
  }
}

/** Reads a parsed file, or throws `TAPE_INVALID`. */
function readTapeValue(file: unknown): TapeContent {
  const format = isJsonObject(file) ? file.format : undefined;
  if (typeof format !== 'string' || !format.startsWith('nexus.tape/')) {
    throw invalidTape('format', `the file is not a tape: its "format" is not "${TAPE_FORMAT}"`);
  }
  if (format !== TAPE_FORMAT) {
    const message = `the tape's format is ${format}, and this release reads ${TAPE_FORMAT}; upgrade Nexus`;
    throw invalidTape('version', message);
  }
  check('the file', file, { session: isText, steps: Array.isArray }, { streams: Array.isArray });
  const streams = (file.streams ?? []) as TapeStream[];
  const chunks: Check = (value) => Array.isArray(value) && value.every(Array.isArray);
  for (const [at, stream] of streams.entries())
    check(`stream ${at + 1}`, stream, { type: isText, chunks });
  const calls: TapeCall[] = [];
  let tools = 0;
  const steps = (file.steps as unknown[]).map((step, at): TapeStep => {
    const place = `step ${at + 1}`;
    check(place, step, {}, { agent: isText, optional: isFlag });
    if ('call' in step) checkNumber('call', step, place, calls.length + 1);
    else if ('tool' in step) checkNumber('tool', step, place, tools + 1);
    else if (!isText(step.user)) throw damagedTape(place, 'is no user message, call or tool');
    check(place, step, {}, { within: isFrom(1, tools) });
    if ('tool' in step) {
      const described = { name: isText, arguments: () => true };
      check(`tool ${++tools}`, step, described, { id: isText, returns: isText });
    }
    if (!('call' in step)) return step as TapeStep;
    calls.push(readCall(step, calls, streams));
    return calls.at(-1) as TapeCall;
  });
  return { session: file.session as string, steps };
}

/** Reads a tape's text, or throws `TAPE_INVALID`. `parse` may be a parser that keeps numbers exact. */
export function readTapeText(
  text: string,
  parse: (text: string) => unknown = JSON.parse,
): TapeContent {
  let file: unknown;
  try {
    file = parse(text);
  } catch (error) {
    // The parser's own message may quote the text, so only its place is kept.
    const offset = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = offset ? `, at line ${text.slice(0, Number(offset)).split('\n').length}` : '';
    throw invalidTape('syntax', `the tape is cut short or is not JSON${line}`);
  }
  return readTapeValue(file);
}

/**
 * Lays out a request or a reply as it stands in a call: one line for each edit, or for each field of
 * the body and each item of its lists.
 */
export function layOutTapeBody(
  { body, edits, ...others }: JsonObject,
  write: (value: unknown) => string = JSON.stringify,
): string {
  const lines = (open: string, items: string[], close: string, indent: string) =>
    items.length === 0
      ? open + close
      : `${open}\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}${close}`;
  const list = (items: unknown[], indent: string) =>
    lines(
      '[',
      items.map((item) => write(item)),
      ']',
      indent,
    );
  const field = ([name, value]: [string, unknown]) =>
    `${write(name)}: ${Array.isArray(value) ? list(value, ' '.repeat(8)) : write(value)}`;
  const members = Object.entries(others)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${write(name)}: ${write(value)}`);
  const indent = ' '.repeat(6);
  if (Array.isArray(edits)) members.push(`"edits": ${list(edits, indent)}`);
  else if (isJsonObject(body))
    members.push(`"body": ${lines('{', Object.entries(body).map(field), '}', indent)}`);
  else if (body !== undefined) members.push(`"body": ${write(body)}`);
  return `{${members.join(', ')}}`;
}
