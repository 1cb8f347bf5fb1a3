import { delay } from 'msw';

/** What the mock does with a request, in place of its plain reply. Members can be combined. */
export interface MockFault {
  /** How many requests it applies to. 1 unless given; `Infinity` for an outage. */
  times?: number;
  delayMs?: number;
  /** With any of these three the request is not handled, so nothing is stored. */
  status?: number;
  body?: string;
  json?: unknown;
  headers?: Record<string, string>;
  /** Handles the request and then loses the reply: the connection breaks, or stays silent. */
  drop?: 'reset' | 'stall';
  /** Spoils the acknowledgement of a report that was stored. */
  damage?: 'missing_key' | 'foreign_key' | 'wrong_count';
  /** Sends half of the body and then breaks or goes silent, or sends spaces after it for ever. */
  end?: 'cut' | 'stall' | 'endless';
}

export interface MockReply {
  status: number;
  json: Record<string, unknown>;
}

const ENDLESS_CHUNK_BYTES = 65_536;

function damaged(reply: Record<string, unknown>, damage: MockFault['damage']): unknown {
  if (!damage) return reply;
  if (!Array.isArray(reply.acknowledgements)) return { ...reply, span: {} };
  const [first, ...rest] = reply.acknowledgements;
  if (damage === 'wrong_count') return { ...reply, accepted_count: rest.length + 2 };
  const foreign = { ...first, event_key: `not ${first.event_key}` };
  return { ...reply, acknowledgements: damage === 'foreign_key' ? [foreign, ...rest] : rest };
}

function endingBadly(text: string, end: MockFault['end']): ReadableStream<Uint8Array> {
  const bytes = new TextEncoder().encode(text);
  return new ReadableStream({
    start: (stream) => stream.enqueue(end === 'endless' ? bytes : bytes.slice(0, bytes.length / 2)),
    pull: (stream) => {
      if (end === 'cut') stream.error(new Error('the connection broke'));
      if (end === 'endless') stream.enqueue(new Uint8Array(ENDLESS_CHUNK_BYTES).fill(0x20));
    },
  });
}

export async function playFault(fault: MockFault, handle: () => MockReply): Promise<Response> {
  const isScripted = [fault.status, fault.body, fault.json].some((part) => part !== undefined);
  const reply = isScripted ? undefined : handle();
  if (fault.delayMs) await delay(fault.delayMs);
  if (fault.drop === 'reset') return Response.error();
  // MSW's own endless delay is a timer, which would keep the test's process alive.
  if (fault.drop === 'stall') return new Promise(() => {});
  const json = reply ? damaged(reply.json, fault.damage) : fault.json;
  const text = fault.body ?? (json === undefined ? '' : JSON.stringify(json));
  return new Response(fault.end ? endingBadly(text, fault.end) : text || null, {
    status: reply?.status ?? fault.status ?? 200,
    headers: { 'content-type': 'application/json', ...fault.headers },
  });
}
