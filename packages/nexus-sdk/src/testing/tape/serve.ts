// Turns what a tape holds into what the application is given.

import { crc32 } from 'node:zlib';
import { memberOf } from '../../protocol/difference.js';
import { pointerKeys } from '../../protocol/json-edits.js';
import { isJsonObject } from '../../protocol/json-object.js';
import { damagedTape, type TapeCall, type TapeTool } from '../../protocol/tape-file.js';

const BUILT_IN_ERRORS = [TypeError, RangeError, SyntaxError, ReferenceError, URIError];

/** The chunks of a call's stream, if it has one. Throws if the reply does not fit the stream. */
export function chunksOf({ call, reply: { stream, body } }: TapeCall): Uint8Array[] | undefined {
  const unfit = () => damagedTape(`the reply of call ${call}`, 'does not fit its stream');

  function text(template: unknown): string {
    const value = fill(template);
    if (typeof value !== 'string') throw unfit();
    return value;
  }

  function fill(template: unknown): unknown {
    if (Array.isArray(template)) return template.map(fill);
    if (!isJsonObject(template)) return template;
    const { $at, $json, $base64, $piece } = template;
    if (typeof $at === 'string') {
      const value = pointerKeys($at).reduce(memberOf, body);
      if (value === undefined) throw unfit();
      return value;
    }
    if ($json !== undefined) return JSON.stringify(fill($json));
    if ($base64 !== undefined) return Buffer.from(text($base64)).toString('base64');
    if (Array.isArray($piece)) {
      const [number, count, whole] = $piece;
      if (!(number >= 1 && number <= count)) throw unfit();
      const points = [...text(whole)];
      const cut = (pieces: number) => Math.floor((points.length * pieces) / count);
      return points.slice(cut(number - 1), cut(number)).join('');
    }
    return Object.fromEntries(Object.entries(template).map(([key, each]) => [key, fill(each)]));
  }

  function bytesOf(part: unknown): Buffer {
    const { $bytes, $uint32 } = Object(part);
    if ($uint32 === 'size' || $uint32 === 'crc32') return Buffer.alloc(4);
    return typeof $bytes === 'string' ? Buffer.from($bytes, 'base64') : Buffer.from(text(part));
  }

  return stream?.chunks.map((parts) => {
    const pieces = parts.map(bytesOf);
    const chunk = Buffer.concat(pieces);
    let at = 0;
    pieces.forEach(({ length }, index) => {
      const { $uint32 } = Object(parts[index]);
      if ($uint32 === 'size') chunk.writeUInt32BE(chunk.length, at);
      if ($uint32 === 'crc32') chunk.writeUInt32BE(crc32(chunk.subarray(0, at)), at);
      at += length;
    });
    // A copy, since a small Buffer is a view of a pool, which some clients would read whole.
    return new Uint8Array(chunk);
  });
}

/** The errors are those that Node's `fetch` gives, which clients know. */
export function respond(call: TapeCall, signal?: AbortSignal | null): Response {
  const { status = 200, headers, stream, broken, body } = call.reply;
  const cause = new Error(`the connection of call ${call.call} broke, as it did when recorded`);
  const init = {
    status,
    headers: { 'content-type': stream?.type ?? 'application/json', ...headers },
  };
  const chunks = chunksOf(call)?.values();
  if (!chunks && broken) throw new TypeError('fetch failed', { cause });
  if (!chunks) return new Response(JSON.stringify(body), init);
  function pull(controller: ReadableStreamDefaultController): void {
    signal?.throwIfAborted();
    const chunk = chunks?.next().value;
    if (chunk) controller.enqueue(chunk);
    else if (broken) controller.error(new TypeError('terminated', { cause }));
    else controller.close();
  }
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), init);
}

/** A status that no client retries, with the message wherever a client looks for one. */
export function refusal(message: string): Response {
  const body = { type: 'error', message, error: { type: 'TAPE_MISMATCH', message } };
  return Response.json(body, { status: 400, headers: { 'x-should-retry': 'false' } });
}

function thrownOf(error: unknown): unknown {
  // Go records an error as its message.
  if (typeof error === 'string') return new Error(error);
  if (!isJsonObject(error) || typeof error.message !== 'string') return error;
  const { message, cause, ...fields } = error;
  const Kind = BUILT_IN_ERRORS.find(({ name }) => name === error.name) ?? Error;
  const made = new Kind(message, cause === undefined ? undefined : { cause: thrownOf(cause) });
  for (const [name, value] of Object.entries(fields)) {
    // An error's name is not among the members that `JSON.stringify` writes.
    const enumerable = name !== 'name' || Kind.name !== value;
    Object.defineProperty(made, name, { value, enumerable, writable: true, configurable: true });
  }
  return made;
}

export function outcomeOf(tool: TapeTool): unknown {
  if ('error' in tool) throw thrownOf(tool.error);
  return tool.result;
}

/** Gives an outcome as the tool's function did when it was recorded: by default, in a promise. */
export function inFormOf(returns: string | undefined, outcome: () => unknown): unknown {
  function* generate(): Generator {
    yield outcome();
  }
  async function* generateLater(): AsyncGenerator {
    yield outcome();
  }
  if (returns === 'value') return outcome();
  if (returns === 'generator') return generate();
  return returns === 'async_generator' ? generateLater() : Promise.resolve().then(outcome);
}
