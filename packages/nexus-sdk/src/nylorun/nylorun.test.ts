import { HttpResponse, http } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { NylorunClient } from './index.js';

const baseUrl = 'http://nylorun.test/prefix';
const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

const event = (seq, payload = {}) => ({
  seq,
  cursor: `e${seq}`,
  type: 'new.kind',
  payload,
  novel: 1,
});
const refusal = (status, code, more = {}) =>
  HttpResponse.json({ status: 'rejected', code, ...more }, { status });
const open = (options = {}) =>
  new NylorunClient({ baseUrl, apiKey: 'nyl_1', retryBaseMs: 1, ...options }).session('a/b');

/** Answers a route with each reply in turn, the last one for ever, and lists the requests. */
function answer(route, ...replies) {
  const requests = [];
  server.use(
    http.get(`${baseUrl}/v1/sessions/a%2Fb/${route}`, ({ request }) => {
      const query = Object.fromEntries(new URL(request.url).searchParams);
      const reply = replies[Math.min(requests.length, replies.length - 1)];
      requests.push({ query, headers: Object.fromEntries(request.headers) });
      const given = typeof reply === 'function' ? reply(query) : reply;
      return given instanceof Response ? given : HttpResponse.json(given);
    }),
  );
  return requests;
}

/** A log with the runtime's rules: a page cursor with `limit`, and an event cursor only without. */
const paged =
  (log) =>
  ({ cursor, limit }) => {
    if (limit && cursor?.startsWith('e')) return refusal(400, 'cursor_invalid');
    const from = cursor ? Number(cursor.replace(/^(e|h1\.)/, '')) + 1 : 0;
    const items = log.slice(from, limit ? from + Number(limit) : undefined);
    const last = from + items.length - 1;
    return limit
      ? { items, cursor: `h1.${last}`, tail: last === log.length - 1 }
      : { items, cursor: `e${last}` };
  };

async function seqs(events, most = Infinity) {
  const seen = [];
  for await (const { seq } of events) if (seen.push(seq) === most) break;
  return seen;
}

describe('history', () => {
  const bulky = Array.from({ length: 7 }, (_, seq) => event(seq, { text: 'x'.repeat(900_000) }));

  test('sends protocol 8 with the subject, and passes unknown types and fields through', async () => {
    const requests = answer('items', { items: [event(0)], cursor: 'h1.0', tail: false });
    const session = open({ subject: 'u1', scopes: ['sessions:own', 'agents:read'] });
    expect(await session.history({ limit: 1, agent: 'root/x' })).toEqual({
      items: [event(0)],
      cursor: 'h1.0',
      tail: false,
    });
    expect(requests).toMatchObject([
      {
        query: { limit: '1', agent: 'root/x' },
        headers: {
          authorization: 'Bearer nyl_1',
          'nylorun-protocol': '8',
          'nylorun-subject': 'u1',
          'nylorun-scopes': 'sessions:own agents:read',
        },
      },
    ]);
  });

  test('an empty page is not the end', async () => {
    answer(
      'items',
      { items: [], cursor: 'h1.4', tail: false },
      { items: [event(5)], cursor: 'h1.5', tail: true },
    );
    expect(await seqs(open().items())).toEqual([5]);
  });

  test('a reply with no tail is everything', async () => {
    const requests = answer('items', { items: [event(0)], cursor: 'e0' });
    expect(await seqs(open().items())).toEqual([0]);
    expect(requests).toHaveLength(1);
  });

  test('with no limit it reads on when the host cuts its reply short', async () => {
    answer(
      'items',
      { items: [event(0)], cursor: 'h1.0', tail: false },
      { items: [event(1)], cursor: 'h1.1', tail: true },
    );
    expect(await open().history()).toEqual({
      items: [event(0), event(1)],
      cursor: 'h1.1',
      tail: true,
    });
  });

  test('a cursor that never moves is an error', async () => {
    answer('items', { items: [], cursor: 'h1.0', tail: false });
    await expect(seqs(open().items())).rejects.toMatchObject({ code: 'RESPONSE_INVALID' });
  });

  test.each(['e1', 'h1.1'])('resumes from the cursor %s', async (cursor) => {
    answer('items', paged([0, 1, 2, 3].map((seq) => event(seq))));
    expect(await seqs(open().items({ cursor, limit: 1 }))).toEqual([2, 3]);
  });

  test('halves the limit until a page fits the reader', async () => {
    const requests = answer('items', paged(bulky));
    expect(await seqs(open().items({ limit: 12 }))).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(requests.map(({ query }) => query.limit)).toEqual(['12', '6', '3', '3', '3']);
  });

  test("gives all that follows an event's cursor, even if that is too much for one reply", async () => {
    answer('items', paged(bulky));
    const { items, tail } = await open().history({ cursor: 'e0' });
    expect([items.map(({ seq }) => seq), tail]).toEqual([[1, 2, 3, 4, 5, 6], true]);
  });

  test('a 404 says that the key may be wrong', async () => {
    answer('items', refusal(404, 'not_found', { message: 'Not found' }));
    await expect(open().history()).rejects.toMatchObject({
      code: 'not_found',
      status: 404,
      message: expect.stringContaining('wrong key'),
    });
  });

  test('after a 426 it speaks the version that the host names', async () => {
    const requests = answer(
      'manifest',
      refusal(426, 'protocol_unsupported', { protocol: { min: 16, max: 18 } }),
      { agentId: 'a' },
    );
    const session = open();
    expect([await session.manifest(), await session.manifest()]).toEqual([
      { agentId: 'a' },
      { agentId: 'a' },
    ]);
    expect(requests.map(({ headers }) => headers['nylorun-protocol'])).toEqual(['8', '18', '18']);
  });

  test('a host that refuses its own version is an error', async () => {
    answer('items', () => refusal(426, 'protocol_unsupported', { protocol: { min: 16, max: 18 } }));
    await expect(open().history()).rejects.toThrow('speaks protocols 16 to 18');
  });

  test('a subject without scopes is refused before any request', () => {
    expect(() => open({ subject: 'u1' })).toThrow('CONFIG_INVALID');
  });
});

describe('follow', () => {
  const frame = (seq) =>
    `id: e${seq}\nevent: new.kind\ndata: ${JSON.stringify(event(seq, { text: 'é' }))}\n\n`;

  /** Sends the text a byte at a time, then ends, breaks or falls silent. */
  const stream =
    (text, then = 'end') =>
    () => {
      const bytes = [...new TextEncoder().encode(text)];
      const body = new ReadableStream({
        async pull(controller) {
          if (bytes.length > 0) return controller.enqueue(Uint8Array.of(bytes.shift()));
          await new Promise((resolve) => setTimeout(resolve, 20));
          if (then === 'end') controller.close();
          if (then === 'break') controller.error(new Error('reset'));
        },
      });
      return new HttpResponse(body, { headers: { 'content-type': 'text/event-stream' } });
    };

  test.each(['end', 'break', 'hang'])(
    'resumes after the last whole event when the stream does %s',
    async (then) => {
      const requests = answer(
        'events',
        stream(`: keepalive\n\n${frame(1)}${frame(3).slice(0, 40)}`, then),
        () => refusal(503, 'request_rejected'),
        stream(frame(1) + frame(3), 'hang'),
      );
      expect(await seqs(open().follow({ cursor: 'e0', idleTimeoutMs: 500 }), 2)).toEqual([1, 3]);
      expect(requests.map(({ headers }) => headers['last-event-id'])).toEqual(['e0', 'e1', 'e1']);
    },
  );

  test('skips a byte-order mark', async () => {
    const bare = `data: ${JSON.stringify(event(0))}\n\n`;
    answer('events', stream(`\ufeff${bare}${frame(1)}`, 'hang'));
    expect(await seqs(open().follow(), 1)).toEqual([0]);
  });

  test('backs off although Retry-After is 0', async () => {
    const busy = () => new HttpResponse(null, { status: 503, headers: { 'retry-after': '0' } });
    const requests = answer('events', busy);
    const stop = new AbortController();
    const onReconnect = () => void setTimeout(() => stop.abort(), 100);
    await seqs(open({ retryBaseMs: 5000 }).follow({ signal: stop.signal, onReconnect }));
    expect(requests).toHaveLength(1);
  });

  test('asks for a fresh token when the host closes the stream', async () => {
    const closed = 'event: nylorun.closed\ndata: {"reason":"token_expired"}\n\n';
    const requests = answer('events', stream(frame(0) + closed), stream(frame(1), 'hang'));
    const apiKey = vi.fn().mockResolvedValueOnce('old').mockResolvedValue('new');
    expect(await seqs(open({ apiKey }).follow(), 2)).toEqual([0, 1]);
    expect(requests.map(({ headers }) => headers.authorization)).toEqual([
      'Bearer old',
      'Bearer new',
    ]);
  });

  test('loads the backlog by pages from a host that resets the stream before any frame', async () => {
    answer('events', stream('', 'break'));
    answer('items', paged([event(0), event(1)]));
    expect(await seqs(open().follow(), 2)).toEqual([0, 1]);
  });

  test.each([
    ['a refusal', () => refusal(403, 'scope_required'), 'scope_required'],
    ['a web page', () => HttpResponse.html('<p>Sign in</p>'), 'RESPONSE_INVALID'],
    ['a frame that is not JSON', stream('id: e0\ndata: {\n\n'), 'RESPONSE_INVALID'],
  ])('gives up on %s', async (_, reply, code) => {
    answer('events', reply);
    await expect(seqs(open().follow())).rejects.toMatchObject({ code });
  });

  test('ends without an error when the signal aborts', async () => {
    answer('events', stream(frame(0), 'hang'));
    const stop = new AbortController();
    const events = open().follow({ signal: stop.signal });
    await events.next();
    const next = events.next();
    stop.abort();
    expect(await next).toEqual({ done: true, value: undefined });
  });
});
