import { type NexusClient, NexusError, type SessionEvent } from '@rainlib/nexus-sdk';

/** Bodies fetched ahead of the reader: enough to hide the round trip, at most 1 MiB each. */
const READ_AHEAD = 8;

export interface EventWithBody {
  event: SessionEvent;
  /** The exact body, if the server gave one. */
  text?: string;
  /** Otherwise why not: `not_captured`, `discarded`, `expired`, `erased` or `forbidden`. */
  missing?: string;
}

async function readBody(client: NexusClient, event: SessionEvent): Promise<EventWithBody> {
  if (event.contentCapture === 'DISABLED') return { event, missing: 'not_captured' };
  try {
    return { event, text: (await client.getSpanContent(event.operationId, event.spanId)).text };
  } catch (error) {
    if (!(error instanceof NexusError)) throw error;
    if (error.code === 'CONTENT_UNAVAILABLE')
      return { event, missing: error.reason ?? 'unavailable' };
    if (error.code === 'PERMISSION_DENIED') return { event, missing: 'forbidden' };
    throw error;
  }
}

/** A session's events in order, each with its body. Throws if there are none. */
export async function* readSession(
  client: NexusClient,
  sessionId: string,
  customerAccountId: string | undefined,
): AsyncGenerator<EventWithBody> {
  const ahead: Promise<EventWithBody>[] = [];
  for await (const event of client.iterateSessionEvents(sessionId, { customerAccountId })) {
    const body = readBody(client, event);
    // A failure is thrown when its turn comes.
    body.catch(() => {});
    if (ahead.push(body) > READ_AHEAD) yield ahead.shift() as Promise<EventWithBody>;
  }
  if (ahead.length === 0) {
    throw new Error(`NOT_FOUND: this key sees no session ${JSON.stringify(sessionId)}`);
  }
  yield* ahead;
}
