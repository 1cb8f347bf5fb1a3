// Languages could agree and all be wrong, so each one's events are also read back as a user's are.

import { CallReader, displayJson, parseExactJson } from '@rainlib/nexus-replay-view';
import { textDigest } from '@rainlib/nexus-sdk/internal';
import type { ScriptEvent, ScriptStep } from '../format/kinds/session.js';
import { toText } from '../format/recipe.js';

function requestsOf(steps: ScriptStep[] = []): string[] {
  return steps.flatMap(({ request, during }) => [
    ...(request === undefined ? [] : [toText(request)]),
    ...requestsOf(during),
  ]);
}

/** A driver writes `ok` for a digest that it found right. This puts in that of the described body. */
function storedBodies(events: ScriptEvent[]): string[] {
  const bodies: string[] = [];
  for (const { body, joined = body } of events) {
    const digestOf = (at: string) => textDigest(bodies[Number(at)] ?? '');
    bodies.push(
      joined.replace(
        /("span":"span-(\d+)","digest":)"ok"/g,
        (_, head, at) => `${head}"${digestOf(at)}"`,
      ),
    );
  }
  return bodies;
}

/** Says how the requests rebuilt from `events` differ from those that `steps` sent, if they do. */
export async function misrebuilt(
  steps: ScriptStep[],
  events: ScriptEvent[],
): Promise<string | undefined> {
  const bodies = storedBodies(events);
  // One reader stands for all, with each session as a customer of its own.
  const rows = events.map(({ type, session }, at) => ({
    type,
    operationId: 'op',
    spanId: `span-${at}`,
    customerAccountId: session,
    text: bodies[at] as string,
  }));
  const reader = new CallReader(rows);
  const sent = requestsOf(steps).map((text) => displayJson(parseExactJson(text)));
  const rebuilt: string[] = [];
  for (const row of rows) {
    if (row.type === 'model.requested') rebuilt.push(displayJson((await reader.read(row)).value));
    if (row.type !== 'model.completed' || row.text === '') continue;
    if ((await reader.read(row)).missing.length > 0) return `${row.spanId} lacks a part`;
  }
  if (rebuilt.length !== sent.length)
    return `${sent.length} requests gave ${rebuilt.length} events`;
  const at = sent.findIndex((text, index) => text !== rebuilt[index]);
  return at === -1 ? undefined : `request ${at} rebuilds as ${rebuilt[at]}`;
}
