import { inspect } from 'node:util';
import { HttpResponse, http } from 'msw';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { API_KEY, event, item, serveMock, thrown } from '../../test/support.js';
import { evidenceBatchKey, NexusClient, NexusError } from '../index.js';

const { mock, server, client } = serveMock('http://nexus.test/team/replay');
afterEach(() => void vi.unstubAllEnvs().unstubAllGlobals());

describe('settings', () => {
  it('fall back to the environment', async () => {
    vi.stubEnv('NEXUS_BASE_URL', mock.baseUrl);
    vi.stubEnv('NEXUS_API_KEY', 'from-env');
    vi.stubEnv('NEXUS_ENVIRONMENT', 'staging');
    await new NexusClient().listSessionEvents('s');
    expect(mock.requests[0]?.headers).toMatchObject({
      authorization: 'Bearer from-env',
      'x-nexus-environment': 'staging',
    });
  });

  it.each([
    [{ baseUrl: '' }, 'NEXUS_BASE_URL'],
    [{ baseUrl: 'localhost:4280' }, 'baseUrl'],
    [{ baseUrl: `https://me:${API_KEY}@nexus.test` }, 'baseUrl'],
    [{ baseUrl: 'https://nexus.test/?a=1' }, 'baseUrl'],
    [{ apiKey: `${API_KEY}\n` }, 'apiKey'],
    [{ environment: 'prüf' }, 'environment'],
    [{ totalTimeoutMs: Infinity }, 'totalTimeoutMs'],
    [{ maxAttempts: 0 }, 'maxAttempts'],
  ])('are refused by name, without the key: %o', (options, name) => {
    const error = thrown(() => client(options));
    expect(error).toMatchObject({ code: 'CONFIG_INVALID', message: expect.stringContaining(name) });
    expect(inspect(error)).not.toContain(API_KEY);
  });

  it('must allow a browser explicitly', () => {
    vi.stubGlobal('window', { document: {} });
    expect(thrown(() => client()).code).toBe('CONFIG_INVALID');
    expect(client({ dangerouslyAllowBrowser: true })).toBeInstanceOf(NexusClient);
  });

  it.each(['', '/'])('keep the prefix of a base URL that ends in "%s"', async (end) => {
    await client({ baseUrl: mock.baseUrl + end }).listSessionEvents('s');
    expect(mock.requests[0]?.url).toBe(`${mock.baseUrl}/v1/metering/session-events?session_id=s`);
  });
});

describe('the key', () => {
  it('is not in a printed client', () => {
    const printed = inspect(client(), { showHidden: true, depth: 9 }) + JSON.stringify(client());
    expect(printed).not.toContain(API_KEY);
  });

  it('is not in an error, whoever echoes it', async () => {
    mock.fail({ status: 401, json: { code: 'UNAUTHENTICATED', message: `bad ${API_KEY}\x1b[2J` } });
    const echoed = await client().listSessionEvents('s').catch(inspect);
    expect(echoed).toContain('bad [key] [2J');
    const fetch = (_: string, init: RequestInit) => Promise.reject(new Error(inspect(init)));
    expect(await client({ fetch }).listSessionEvents('s').catch(inspect)).not.toContain(API_KEY);
  });
});

describe('reporting and reading', () => {
  it.each(['team/a b', '50%', 'a%2Fb', 'x#1?y&z+', '...', '会话🙂'])('works for %s', async (id) => {
    const report = () => client().reportReplayEvent(id, event(1, { sessionId: id }));
    expect(await report()).toMatchObject({ duplicate: false, span: { operationId: id } });
    expect(await report()).toMatchObject({ duplicate: true });
    const { data } = await client().listSessionEvents(id);
    expect(data).toMatchObject([{ replay: { sessionId: id, eventId: 'e1' } }]);
    const content = await client().getSpanContent(id, event().spanId);
    expect([content.text, content.json()]).toEqual(['{"n":1}', { n: 1 }]);
  });

  it('gives a rejected item as a result, in request order', async () => {
    await client().batchReportMeteringEvidence('op', [item(1), item(2)]);
    const items = [item(3), item(2, { payload: 'other' }), item(1)];
    expect(await client().batchReportMeteringEvidence('op', items)).toMatchObject({
      acknowledgements: [
        { eventKey: 'k3', accepted: true },
        { eventKey: 'k2', errorCode: 'IDEMPOTENCY_CONFLICT' },
        { eventKey: 'k1', duplicate: true },
      ],
    });
  });

  it('iterates over every page', async () => {
    await client().batchReportMeteringEvidence(
      'op',
      [5, 4, 3, 2, 1].map((n) => item(n)),
    );
    const seen = [];
    for await (const row of client().iterateSessionEvents('s', { limit: 2 })) {
      seen.push(row.replay.sequence);
    }
    expect(seen).toEqual([1, 2, 3, 4, 5]);
  });

  it('says why a body is missing', async () => {
    await client().reportReplayEvent('op', event(1, { payload: undefined }));
    await expect(client().getSpanContent('op', event().spanId)).rejects.toMatchObject({
      code: 'CONTENT_UNAVAILABLE',
      reason: 'not_captured',
      status: 404,
    });
  });

  it('refuses bad arguments before any request', async () => {
    const calls = [
      client().reportReplayEvent('..', event()),
      client().getSpanContent('op', '../../x'),
      client().listSessionEvents('\ud83d'),
      client().listSessions({ q: '\ud83d' }),
      client().listTraceSpans('x'),
      client().request('GET', '@elsewhere.test/'),
    ];
    const codes = await Promise.all(calls.map((call) => call.catch((error) => error.code)));
    expect(codes).toEqual(calls.map(() => 'REQUEST_INVALID'));
    expect(mock.requests).toEqual([]);
  });

  it('sends any other request under the base URL', async () => {
    server.use(
      http.post(`${mock.baseUrl}/echo`, async ({ request }) =>
        HttpResponse.json([new URL(request.url).search, await request.json()]),
      ),
    );
    const options = { query: { a: ['1', 'x y'], b: undefined }, body: { c: 1 } };
    expect(await client().request('POST', '/echo', options)).toEqual(['?a=1&a=x%20y', { c: 1 }]);
  });
});

describe('a reply that cannot be trusted', () => {
  it.each([
    [{ damage: 'missing_key' }, 200],
    [{ damage: 'foreign_key' }, 200],
    [{ damage: 'wrong_count' }, 200],
    [{ status: 204 }, 204],
    [{ body: '<html>Welcome</html>' }, 200],
    [{ end: 'cut' }, 200],
    [{ end: 'endless' }, 200],
  ] as const)('is no acknowledgement: %o', async (fault, status) => {
    mock.fail({ ...fault, times: Infinity });
    const error = { code: 'EVIDENCE_ACK_INVALID', status, retryable: true };
    const nexus = client({ maxAttempts: 2 });
    await expect(nexus.batchReportMeteringEvidence('op', [item()])).rejects.toMatchObject(error);
    await expect(nexus.reportReplayEvent('op', event())).rejects.toMatchObject(error);
    expect(mock.requests).toHaveLength(4);
  });

  it.each([{ json: {} }, { json: { data: [{}] } }, { body: 'private text' }])(
    'is no page, and is not quoted: %o',
    async (fault) => {
      mock.fail(fault);
      const error = await client()
        .listSessionEvents('s')
        .catch((e) => e);
      expect(error).toMatchObject({ code: 'RESPONSE_INVALID', status: 200, retryable: false });
      expect(inspect(error)).not.toContain('private');
    },
  );

  it('ends an iteration whose cursor stands still', async () => {
    mock.fail({ json: { data: [], next_cursor: 'same' }, times: Infinity });
    await expect(client().iterateSessionEvents('s').next()).rejects.toThrow('RESPONSE_INVALID');
  });
});

describe('retries', () => {
  it('send the same gzipped bytes under the same batch key', async () => {
    mock.fail({ status: 503 }, { drop: 'reset' });
    const result = await client({ gzip: true }).batchReportMeteringEvidence('op', [item()]);
    expect(result.duplicateCount).toBe(1);
    const sent = mock.requests.map(({ body, headers }) => [
      JSON.parse(body).items.length,
      headers['content-encoding'],
      headers['idempotency-key'],
    ]);
    expect(sent).toEqual(Array(3).fill([1, 'gzip', await evidenceBatchKey('op', ['k1'])]));
  });

  it.each([
    [{ drop: 'stall' }, 'TIMEOUT'],
    [{ end: 'stall' }, 'EVIDENCE_ACK_INVALID'],
    [{ status: 502, body: '<html></html>', end: 'stall' }, 'HTTP_ERROR'],
  ] as const)('end at the deadline: %o', async (fault, code) => {
    mock.fail(fault);
    const report = client({ totalTimeoutMs: 800 }).reportReplayEvent('op', event());
    await expect(report).rejects.toMatchObject({ code, retryable: true });
  });

  it.each([{ drop: 'stall' }, { status: 429, headers: { 'retry-after': '20' } }] as const)(
    'stop when the caller cancels: %o',
    async (fault) => {
      mock.fail(fault);
      const stop = new AbortController();
      const list = client().listSessionEvents('s', { signal: stop.signal });
      await vi.waitUntil(() => mock.requests.length === 1, 30_000);
      stop.abort();
      await expect(list).rejects.toMatchObject({ code: 'CANCELLED', retryable: false });
      expect(mock.requests).toHaveLength(1);
    },
  );

  it('keep the deadline with an injected fetch that ignores its signal', async () => {
    const nexus = client({ totalTimeoutMs: 20, fetch: () => new Promise(() => {}) });
    await expect(nexus.listSessions()).rejects.toBeInstanceOf(NexusError);
  });
});
