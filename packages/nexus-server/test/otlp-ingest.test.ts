import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DIALECTS, EXPECTED, libraryChat, TOTALS } from '../../otlp/test/library-chat.js';
import { field } from '../../otlp/test/protobuf.js';
import {
  agent,
  answers,
  asks,
  chat,
  requests,
  says,
  span,
  spanId,
  tool,
  traceId,
  transcript,
} from '../../otlp/test/telemetry.js';
import { MAX_WAITING_WEIGHT, WAITS } from '../src/core/otlp/limits.js';
import { partOwner, stateOwner } from '../src/core/otlp/sealing.js';
import { onEachServer } from './support/harness.js';
import { waitUntilHeld } from './support/metrics.js';
import { anotherService, contents, lines, post, SLOW_CLOCK, send, settle } from './support/otlp.js';

const PROTOBUF = { 'content-type': 'application/x-protobuf' };
const [question, reply] = [says('user', 'Hi'), says('assistant', 'Hello')];
const call = (id = 2, more = {}) =>
  span(id, { parent: 1, time: [id * 10, id * 10 + 5] }, chat([question], reply, more));
const root = (more = {}) => span(1, { time: [0, 900] }, { ...agent('greeter', 's'), ...more });
const library = libraryChat(DIALECTS['gen_ai attributes']);

onEachServer((nexus) => {
  describe('replies', () => {
    it.each(['traces', 'logs', 'metrics'])(
      'takes an empty request for %s in each encoding',
      async (signal) => {
        const api = await nexus.caller();
        for (const [type, empty] of [
          ['application/x-protobuf', ''],
          ['application/json', '{}'],
        ]) {
          const headers = { 'content-type': type, 'content-encoding': 'gzip' };
          const response = await post(api, `/v1/${signal}`, gzipSync(empty), headers);
          expect([
            response.status,
            response.headers.get('content-type'),
            await response.text(),
          ]).toEqual([200, type, empty]);
        }
      },
    );

    it('refuses with a google.rpc.Status', async () => {
      const api = await nexus.caller();
      const reader = await nexus.caller({ permissions: ['metering.view'] });
      const refusals = [
        [401, 16, post(api, '/v1/metrics', {}, { authorization: 'Bearer wrong' })],
        [403, 7, post(reader, '/v1/traces', {})],
        [400, 3, post(api, '/v1/traces', '{"resourceSpans":')],
        [
          413,
          8,
          post(api, '/v1/logs', gzipSync(' '.repeat(2 ** 24 + 1)), { 'content-encoding': 'gzip' }),
        ],
      ];
      for (const [status, code, pending] of refusals) {
        const response = await pending;
        expect([response.status, await response.json()]).toEqual([
          status,
          { code, message: expect.any(String) },
        ]);
      }
      const response = await post(api, '/v1/traces', 'x', { 'content-type': 'text/plain' });
      expect([response.status, await response.text()]).toEqual([
        415,
        expect.stringContaining('Content-Type must'),
      ]);
    });

    it('counts what it rejects in partial_success, and keeps the rest', async () => {
      const api = await nexus.caller();
      const [{ body }] = requests([root(), call(), { ...call(3), spanId: 'xyz' }]);
      expect(await (await post(api, '/v1/traces', body)).json()).toEqual({
        partialSuccess: { rejectedSpans: '1', errorMessage: expect.stringContaining('span ID') },
      });
      const response = await post(api, '/v1/traces', field(1, field(2, field(2, ''))), PROTOBUF);
      // Field 1 of the reply, and in it a count of 1 and then the message.
      expect([...(await response.bytes()).subarray(0, 5)]).toEqual([
        0x0a,
        expect.any(Number),
        0x08,
        1,
        0x12,
      ]);
      await settle(nexus);
      expect(await lines(api, 's')).toEqual(['user: Hi', 'assistant: Hello']);
    });

    it("counts the rows of tiny spans against the key's share of memory", async () => {
      const server = await nexus.start({ maxInflightBytes: 6 << 20, metrics: true });
      const api = (await nexus.caller()).at(server);
      const stalled = request(`${api.url}/v1/traces`, {
        method: 'POST',
        headers: { authorization: `Bearer ${api.issued.key}`, ...PROTOBUF },
      });
      onTestFinished(() => void stalled.destroy());
      stalled.on('error', () => {}).write('x');
      await waitUntilHeld(server, 1);
      // The body is under 1 MiB, so only its rows can pass the share.
      const tiny = Array.from({ length: 4000 }, (_, n) => span(n + 1, { time: [0, 1] }));
      const [{ body }] = requests(tiny);
      expect((await post(api, '/v1/traces', body)).status).toBe(503);
    });

    it('answers 503 to a key with too much waiting, and to no other', async () => {
      const api = await nexus.caller();
      await send(api, [root()]);
      await nexus.sql(
        `update otlp_parts set weight = ${MAX_WAITING_WEIGHT} where api_key = '${api.issued.id}'`,
      );
      const response = await post(api, '/v1/traces', {});
      expect([response.status, response.headers.get('retry-after')]).toEqual([503, '1']);
      await send(await nexus.caller(api.named), [call(3)]);
      await settle(nexus);
      await send(api, [call()]);
    });
  });

  it('stores a session with its totals, and spans with their nesting and no content', async () => {
    const api = await nexus.caller();
    await send(api, library, { 'service.name': 'desk-app', 'nexus.customer': 'ann' });
    await settle(nexus);
    expect(await lines(api, 'desk')).toEqual(EXPECTED);
    expect(await api.all('/sessions?')).toMatchObject([
      { customer_account_id: 'ann', failed_count: 1, ...TOTALS },
    ]);
    expect(await api.all(`/traces?trace_id=${traceId(1)}`)).toMatchObject([
      { status: 'FAILED', failed_count: 1 },
    ]);
    const spans = (await api.all(`/traces/${traceId(1)}/spans?`)).filter((row) =>
      row.span_key.startsWith('otlp:'),
    );
    expect(spans.map((row) => [row.kind, row.status, row.parent_span_id || '']).sort()).toEqual([
      ['AGENT', 'SUCCEEDED', ''],
      ['LLM', 'SUCCEEDED', spanId(10)],
      ['LLM', 'SUCCEEDED', spanId(10)],
      ['TOOL', 'FAILED', spanId(10)],
      ['TOOL', 'SUCCEEDED', spanId(10)],
    ]);
    expect(spans[0]).toMatchObject({
      started_at: '2026-05-28T20:26:40.000000000Z',
      ended_at: '2026-05-28T20:26:40.200000000Z',
    });
    expect(JSON.stringify(spans)).not.toMatch(/Emma|lapsed/);
  });

  it('stores the same events however the requests are shuffled, split and sent again', async () => {
    const chats = Object.values(DIALECTS).map(libraryChat);
    const storedOf = async (groups, again = []) => {
      const api = await nexus.caller();
      for (const records of groups) await send(api, records);
      await settle(nexus);
      await send(api, again);
      await settle(nexus, WAITS.parent);
      const rows = await contents(api, 'desk');
      expect(transcript(rows)).toEqual(EXPECTED);
      return rows.map((row) => [
        row.span_id,
        row.started_at,
        row.attributes_json,
        row.output_preview,
      ]);
    };
    for (const [seed, records] of chats.entries()) {
      const inOrder = await storedOf([records]);
      const repeated = fc.subarray(records).chain((repeats) => {
        const all = [...records, ...repeats];
        return fc.shuffledSubarray(all, { minLength: all.length });
      });
      const property = fc.asyncProperty(
        repeated,
        fc.integer({ min: 2, max: 7 }),
        fc.subarray(records),
        async (order, size, again) => {
          const groups = Array.from({ length: Math.ceil(order.length / size) }, (_, n) =>
            order.slice(n * size, (n + 1) * size),
          );
          expect(await storedOf(groups, again)).toEqual(inOrder);
        },
      );
      await fc.assert(property, { seed, numRuns: 3, endOnFailure: true });
    }
  });

  describe('waiting', () => {
    it('waits longer for content, and longer still for a parent', async () => {
      const [blank, orphan] = [await nexus.caller(), await nexus.caller()];
      await send(blank, [root(), span(2, { parent: 1, time: [1, 2] }, chat(undefined))]);
      await send(orphan, [call()]);
      await settle(nexus, WAITS.content - 1);
      expect(await lines(blank, 's')).toEqual([]);
      await settle(nexus, WAITS.parent - 1);
      expect([await lines(blank, 's'), await lines(orphan, traceId(1))]).toEqual([
        ['gap: no_content'],
        [],
      ]);
      await settle(nexus, WAITS.parent);
      expect(await lines(orphan, traceId(1))).toEqual(['user: Hi', 'assistant: Hello']);
    });

    it('holds a trace back for an earlier one of its session', async () => {
      const api = await nexus.caller();
      const records = libraryChat(DIALECTS['gen_ai details log']);
      const late = records.filter((record) => record.eventName && record.traceId === traceId(1));
      await send(
        api,
        records.filter((record) => !late.includes(record)),
      );
      await settle(nexus);
      await send(api, late);
      await settle(nexus, 3);
      expect(await lines(api, 'desk')).toEqual(EXPECTED);
    });

    it("remembers a session's system prompt from one trace to the next", async () => {
      const api = await nexus.caller();
      for (const trace of [1, 2]) {
        await send(
          api,
          library.filter((record) => record.traceId === traceId(trace)),
        );
        await settle(nexus);
      }
      expect(await lines(api, 'desk')).toEqual(EXPECTED);
    });

    describe('a tool that pauses, and is resumed after its trace was stored', () => {
      const asking = asks(['c', 'refund', {}]);
      const pause = {
        error: 'Waiting',
        events: [['exception', { 'exception.type': 'GraphInterrupt', 'exception.message': 'Ok?' }]],
      };
      const before = [
        span(1, { time: [0, 90], ...pause }, agent('clerk', 's')),
        span(2, { parent: 1, time: [10, 20] }, chat([question], asking)),
        span(3, { parent: 1, time: [30, 40], ...pause }, tool('refund', 'c')),
      ];
      const after = [
        span(1, { trace: 2, time: [100, 190] }, agent('clerk', 's')),
        span(2, { trace: 2, parent: 1, time: [110, 120] }, tool('refund', 'c')),
        span(
          3,
          { trace: 2, parent: 1, time: [130, 140] },
          chat([question, asking, answers('c', 'Refunded')], reply),
        ),
      ];
      async function resume(api) {
        await send(api, after);
        await settle(nexus);
        expect((await lines(api, 's')).slice(1, -1)).toEqual([
          'tool.called refund c: {}',
          'tool.paused refund c: Ok?',
          'tool.completed refund c: Refunded',
        ]);
        const tools = (await api.events('s')).filter(({ name }) => name.startsWith('tool.'));
        const links = tools.map((row) => JSON.parse(row.attributes_json)['nexus.ai'].answers);
        return links.map((link) => link && link === tools[0].span_id);
      }

      it('ends the same call, and fails no trace', async () => {
        const api = await nexus.caller();
        await send(api, before);
        await settle(nexus);
        expect(await resume(api)).toEqual([undefined, true, true]);
        const statuses = (await api.all('/traces?')).map(({ status }) => status);
        expect(statuses).toEqual(['SUCCEEDED', 'SUCCEEDED']);
      });

      it('goes on from a state that an earlier server left, and claims no link', async () => {
        const api = await nexus.caller();
        await send(api, before);
        const [{ environment }] = await nexus.sql(
          `select environment from otlp_traces where id in
          (select trace from otlp_parts where api_key = '${api.issued.id}')`,
        );
        await settle(nexus);
        const call = { id: 'c', name: 'refund', values: '', speaker: 'clerk', at: '1' };
        const state = { start: '1', end: '2', speakers: [{ name: 'clerk' }], calls: [call] };
        const { keyring } = await anotherService(nexus);
        await nexus.store.db
          .updateTable('otlp_memories')
          .set(keyring.seal(stateOwner(environment, 's\n'), JSON.stringify(state)))
          .where('environment', '=', environment)
          .execute();
        expect(await resume(api)).toEqual([undefined, true, undefined]);
      });
    });

    it.each([
      [1, 2],
      [2, 1],
    ])('counts once a call that traces %i and %i both describe', async (...order) => {
      const api = await nexus.caller();
      const told = chat([question], reply, { 'session.id': 's', 'gen_ai.usage.input_tokens': 9 });
      for (const trace of order) {
        const time = [trace, 50 - trace];
        await send(api, [span(trace, { trace, time, scope: `library-${trace}` }, told)]);
        await settle(nexus);
      }
      expect(await lines(api, 's')).toEqual(['user: Hi', 'assistant: Hello']);
      expect(await api.all('/sessions?')).toMatchObject([{ model_calls: 1, input_tokens: 9 }]);
    });

    it('places a span that comes after its parent was stored, and goes on numbering', async () => {
      const api = await nexus.caller();
      await send(api, [root({ 'nexus.customer': 'ann' }), call(2)]);
      await settle(nexus);
      await send(api, [call(3)]);
      await settle(nexus);
      const events = await api.events('s');
      expect(events.map((row) => JSON.parse(row.attributes_json)['nexus.replay'].sequence)).toEqual(
        [1, 2, 3, 4, 5, 6, 7, 8],
      );
      expect(events.at(-1).attributes_json).toContain('"agent":"greeter"');
      expect(await api.all('/sessions?')).toMatchObject([
        { customer_account_id: 'ann', event_count: 8 },
      ]);
    });

    it("opens a part that an earlier server left waiting, with its messages in OpenAI's shape", async () => {
      const api = await nexus.caller();
      await send(api, [root(), call()]);
      const fn = { name: 'stock', arguments: '{}' };
      const content = {
        input: [
          { role: 'assistant', tool_calls: [{ id: 'c1', type: 'function', function: fn }] },
          { role: 'tool', tool_call_id: 'c1', content: 'down', is_error: true },
        ],
        output: [
          { role: 'assistant', content: 'Sorry', tool_calls: [{ type: 'function', function: fn }] },
        ],
      };
      const [row] =
        await nexus.sql(`select p.id, environment, trace_id, span_id, log_id from otlp_parts p
        join otlp_traces t on t.id = trace where api_key = '${api.issued.id}' and span_id = '${spanId(2)}'`);
      const { keyring } = await anotherService(nexus);
      const sealed = keyring.seal(partOwner(row), JSON.stringify(content));
      await nexus.store.db.updateTable('otlp_parts').set(sealed).where('id', '=', row.id).execute();
      await settle(nexus);
      expect(await lines(api, 's')).toEqual([
        'tool.failed stock c1: down',
        'assistant: Sorry',
        'tool.called stock stock: {}',
      ]);
      const request = (await contents(api, 's')).find(({ name }) => name === 'model.requested');
      expect(JSON.parse(request.output_preview).body.messages).toEqual(content.input);
    });

    it('stores a trace that is too heavy for one step, in several', async () => {
      const api = await nexus.caller();
      // Each is mapped outside the transaction, and three of them fill a step.
      const heavy = (id) =>
        span(
          id,
          { parent: 1, time: [id, id + 0.5] },
          chat([says('user', `${id} `.repeat(800_000))], reply),
        );
      for (const record of [heavy(2), heavy(3), heavy(4), heavy(5), root()])
        await send(api, [record]);
      await settle(nexus);
      expect(await api.all('/sessions?')).toMatchObject([{ session_id: 's', model_calls: 4 }]);
      const steps = await nexus.sql(`select id from otlp_groups where environment =
        (select environment from api_keys where id = '${api.issued.id}')`);
      expect(steps.length).toBeGreaterThan(1);
    });

    it('goes on with other traces when one cannot be stored', async () => {
      const api = await nexus.caller();
      await send(api, [root(), call(), { ...call(7), traceId: traceId(2), parentSpanId: '' }]);
      const own = `api_key = '${api.issued.id}' and span_id = '${spanId(7)}'`;
      await nexus.sql(`update otlp_parts set key_id = 'x' || key_id where ${own}`);
      await settle(nexus);
      expect(await api.all('/sessions?')).toMatchObject([{ session_id: 's' }]);
      await nexus.sql(`update otlp_parts set key_id = substr(key_id, 2) where ${own}`);
      await settle(nexus, 3);
      expect(await api.all('/sessions?')).toHaveLength(2);
    });
  });

  describe('keys', () => {
    it("joins a trace that two services' keys send", async () => {
      const front = await nexus.caller({ reporter: 'front' });
      await send(await nexus.caller({ ...front.named, reporter: 'back' }), [call()]);
      await send(front, [root()]);
      await settle(nexus);
      expect(await lines(front, 's')).toEqual(['user: Hi', 'assistant: Hello']);
    });

    it("keeps a customer's key to its customer, and out of other keys' traces", async () => {
      const api = await nexus.caller();
      const eve = await nexus.caller({ ...api.named, customer: 'eve' });
      const [{ body }] = requests([root({ 'nexus.customer': 'ann' }), call(3)]);
      expect(await (await post(eve, '/v1/traces', body)).text()).toContain(
        'nexus.customer was ignored',
      );
      await settle(nexus);
      await send(api, [call(2)]);
      await settle(nexus, WAITS.parent);
      const sessions = (await api.all('/sessions?')).map((row) => [
        row.session_id,
        row.customer_account_id,
      ]);
      expect(sessions).toEqual([
        [traceId(1), ''],
        ['s', 'eve'],
      ]);
    });
  });
}, SLOW_CLOCK);
