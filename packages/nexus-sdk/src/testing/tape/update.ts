import { writeFileSync } from 'node:fs';
import { splitFields } from '../../capture/parts/call-body.js';
import { maskCredentials } from '../../capture/parts/credentials.js';
import { editsBetween } from '../../protocol/json-edits.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { layOutTapeBody, type TapeCall, type TapeStep } from '../../protocol/tape-file.js';
import type { Sent } from './player.js';

/** Replaces the value of one member of an object's text. */
function withMember(text: string, name: string, change: (old: string) => string): string {
  let at = 0;
  for (const field of splitFields(text)) {
    at = text.indexOf(field.key, at) + field.key.length;
    if (field.text === undefined) continue;
    const start = text.indexOf(field.text, at);
    at = start + field.text.length;
    if (field.name === name) return text.slice(0, start) + change(field.text) + text.slice(at);
  }
  return text;
}

/** Writes new requests into a tape. The rest of its text stays as it is, numbers included. */
export function updateTape(
  path: string | URL,
  text: string,
  steps: TapeStep[],
  updates: Map<TapeCall, Sent>,
): void {
  const bodies: JsonObject[] = [];
  const changed = new Set<unknown>();

  function rewrite(call: TapeCall, written: string): string {
    const sent = updates.get(call);
    const body = sent ? maskCredentials(sent.body, []) : call.request.body;
    bodies[call.call] = body;
    if (sent) changed.add(call.call);
    const withRequest = withMember(written, 'request', (old) => {
      const request = JSON.parse(old);
      const like = bodies[request.like];
      if (!sent && !changed.has(request.like)) return old;
      if (!like) return layOutTapeBody({ ...request, body });
      return layOutTapeBody({ ...request, edits: editsBetween(like, body) });
    });
    if (!sent || call.path === undefined) return withRequest;
    const segments = sent.path.split('/').slice(1 - call.path.split('/').length);
    return withMember(withRequest, 'path', () => JSON.stringify(`/${segments.join('/')}`));
  }

  let [updated, at] = ['', 0];
  const items = splitFields(text).findLast(({ name }) => name === 'steps')?.items ?? [];
  items.forEach((written, index) => {
    const step = steps[index] as TapeStep;
    const start = text.indexOf(written, at);
    updated += text.slice(at, start) + ('call' in step ? rewrite(step, written) : written);
    at = start + written.length;
  });
  updated += text.slice(at);
  writeFileSync(path, text.includes('\r\n') ? updated.replace(/\r?\n/g, '\r\n') : updated);
}
