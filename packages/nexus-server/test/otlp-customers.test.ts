import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answers, asks, chat, log, says, span, tool, traceId } from '../../otlp/test/telemetry.js';
import { eraseCustomer } from '../src/core/governance/erasure.js';
import { WAITS } from '../src/core/otlp/limits.js';
import { otlpGroups } from '../src/store/migrations/0005-otlp-groups.js';
import { SQLITE_TYPES } from '../src/store/migrations/column-types.js';
import { event, labeled, withAi } from './support/events.js';
import { onEachServer } from './support/harness.js';
import { contents, lines, SLOW_CLOCK, send, settle } from './support/otlp.js';

const named = (user) => ({ 'gen_ai.conversation.id': `chat-${user}`, 'nexus.customer': user });
const talk = (text, more = {}) => chat([says('user', text)], says('assistant', 'ok'), more);
const TOKENS = { 'gen_ai.usage.input_tokens': 7, 'gen_ai.usage.output_tokens': 2 };
const DETAILS = 'gen_ai.client.inference.operation.details';

onEachServer((nexus) => {
  /** Each group comes after the longest wait for the one before. */
  async function sendLate(api, ...groups) {
    for (const records of groups) {
      await send(api, records);
      await settle(nexus, WAITS.parent);
    }
  }
  const sessionsOf = async (api) =>
    (await api.all('/sessions?'))
      .map((row) => `${row.session_id} ${row.customer_account_id}`)
      .sort();
  /** The text of every event that a key can read. */
  async function textOf(api, query = '') {
    const texts = [];
    for (const { session_id } of await api.all(`/sessions?${query}`)) {
      const rows = await api.all(`/session-contents?session_id=${session_id}&${query}`);
      texts.push(...rows.map((row) => row.output_preview ?? ''));
    }
    return texts.join('\n');
  }

  describe('a parent that comes late', () => {
    const [system, question] = [says('system', 'Be brief'), says('user', 'Stock?')];
    const request = asks(['c1', 'stock', { item: 7 }]);
    const first = span(2, { parent: 1, time: [1, 2] }, chat([system, question], request, TOKENS));
    const slow = span(3, { parent: 1, time: [3, 90], error: 'down' }, tool('stock', 'c1'));
    const history = [system, question, request, answers('c1', 'none')];
    const second = span(
      4,
      { parent: 1, time: [91, 92] },
      chat(history, says('assistant', 'No'), TOKENS),
    );
    const turn = span(1, { time: [0, 99] }, named('ada'));

    it('gives the session that it would have given in time', async () => {
      const [api, prompt] = [await nexus.caller(), await nexus.caller()];
      await sendLate(prompt, [first, slow, second, turn]);
      await sendLate(api, [first], [slow, second, turn]);
      expect(await lines(api, 'chat-ada')).toEqual(await lines(prompt, 'chat-ada'));
      expect(await api.all('/sessions?')).toEqual(await prompt.all('/sessions?'));
      expect(await api.all('/sessions?type=tool.called')).toHaveLength(1);
      const sequences = (await contents(api, 'chat-ada')).map(
        (row) => JSON.parse(row.attributes_json)['nexus.replay'].sequence,
      );
      expect(sequences).toEqual(sequences.map((_, at) => at + 1));
    });

    it('takes labels, calls and runs along, and labels the session once for each change', async () => {
      const [api, prompt] = [await nexus.caller(), await nexus.caller()];
      const label = (name, value) => ({ [`nexus.label.${name}`]: value });
      const model = { ...TOKENS, 'gen_ai.request.model': 'gpt-4o', ...label('try', 2) };
      const call = (trace, time, more) =>
        span(2, { trace, parent: 1, time }, talk('Hi', { ...model, ...more }));
      const root = span(1, { time: [0, 99] }, { ...named('ada'), ...label('prompt', 'B') });
      const resource = { ...label('release', 'r1'), ...label('prompt', 'A') };
      const deliver = async (to, ...groups) => {
        for (const records of groups) {
          await send(to, records, resource);
          await settle(nexus, WAITS.parent);
        }
      };
      await deliver(prompt, [call(1, [1, 2]), slow, root]);
      await deliver(api, [call(1, [1, 2]), slow], [root]);
      for (const by of ['model', 'tool', 'customer', 'label:try']) {
        const { body } = await api.get(`/stats?by=${by}`);
        expect(body).toMatchObject({ row_count: 1, total: { sessions: 1, calls: 1 } });
        expect(body).toEqual((await prompt.get(`/stats?by=${by}`)).body);
      }
      const same = { ...named('ada'), ...label('prompt', 'B') };
      // The third is older than the second, and the last two have no model call and no session.
      await deliver(
        prompt,
        [call(2, [300, 301], same)],
        [call(3, [200, 201], named('ada'))],
        [
          span(1, { trace: 4, time: [400, 401] }, label('prompt', 'C')),
          span(1, { trace: 5, time: [400, 401] }, named('bob')),
        ],
      );
      for (const each of [api, prompt]) {
        const labels = (await each.all('/sessions?')).map((row) => row.labels);
        expect(labels).toEqual([{ prompt: 'B', release: 'r1', try: '2' }]);
      }
      const events = await prompt.events('chat-ada');
      expect(events.filter(({ name }) => name === 'session.labeled')).toHaveLength(1);
    });

    it('uncovers the label that a moved event had replaced', async () => {
      const api = await nexus.caller();
      const early = { sessionId: 'shared', occurredAt: '2020-01-01T00:00:00Z' };
      await api.store([labeled(1, { prompt: 'A' }, early)]);
      const inner = talk('Hi', { 'session.id': 'shared', 'nexus.label.prompt': 'B' });
      await sendLate(
        api,
        [span(2, { parent: 1, time: [1, 2] }, inner)],
        [span(1, { time: [0, 9] }, { 'nexus.customer': 'ada' })],
      );
      expect(await api.all('/sessions?sort=calls')).toMatchObject([
        { customer_account_id: 'ada', labels: { prompt: 'B' }, model_calls: 1 },
        {
          customer_account_id: '',
          labels: { prompt: 'A' },
          model_calls: 0,
          first_occurred_at: early.occurredAt,
          last_occurred_at: early.occurredAt,
        },
      ]);
    });

    it('ends a call that has moved, by an outcome that comes to its new session', async () => {
      const api = await nexus.caller();
      await sendLate(api, [first]);
      await sendLate(api, [turn]);
      expect(await api.all('/traces?status=UNFINISHED')).toMatchObject([
        { session_id: 'chat-ada' },
      ]);
      const outcome = {
        sessionId: 'chat-ada',
        type: 'tool.completed',
        occurredAt: '2099-01-01T00:00:00Z',
      };
      await api.store([event(1, outcome)], 'op', '?customer_account_id=ada');
      expect(await api.all('/traces?status=UNFINISHED')).toEqual([]);
    });

    it('counts a moved failure only while its retry is in the same session', async () => {
      const api = await nexus.caller();
      await sendLate(api, [span(2, { parent: 1, time: [1, 2], error: 'busy' }, talk('Hi'))]);
      const failure = (await contents(api, traceId(1))).find(({ name }) => name === 'model.failed');
      const retry = event(1, { sessionId: traceId(1), type: 'model.requested' });
      await api.store([withAi(retry, { retries: failure.span_id })]);
      for (const list of ['sessions', 'traces']) {
        expect(await api.all(`/${list}?failed=true`)).toEqual([]);
      }
      await sendLate(api, [turn]);
      for (const list of ['sessions', 'traces']) {
        const failed = await api.all(`/${list}?failed=true`);
        expect(failed).toMatchObject([{ session_id: 'chat-ada', failed_count: 1 }]);
      }
    });

    it('moves events as they are, within reach of every read, and stores none twice', async () => {
      const api = await nexus.caller();
      await sendLate(api, [first]);
      const before = await contents(api, traceId(1));
      await sendLate(api, [turn], [first, turn]);
      const ada = await nexus.caller({ ...api.named, customer: 'ada' });
      const after = before.map((row) => ({ ...row, customer_account_id: 'ada' }));
      expect(await contents(ada, 'chat-ada')).toEqual(after);
      expect(await ada.all('/session-contents?session_id=chat-ada&order=arrival')).toEqual(after);
      expect(await contents(api, traceId(1))).toEqual([]);
      expect(await ada.all(`/traces/${traceId(1)}/spans?`)).toHaveLength(after.length + 2);
      expect(await ada.all('/traces?session_id=chat-ada')).toMatchObject([
        { session_id: 'chat-ada' },
      ]);
      const { operation_id, span_id, attributes_json } = after[1];
      const { event_id } = JSON.parse(attributes_json)['nexus.replay'];
      const position = await ada.all(`/session-positions?session_id=chat-ada&event_id=${event_id}`);
      expect(position).toEqual([{ position: 1 }]);
      const { body: hits } = await ada.send('POST', '/sessions:search', { text: 'Stock?' });
      expect(hits.data).toContainEqual(
        expect.objectContaining({ session_id: 'chat-ada', operation_id, span_id }),
      );
    });

    it('may be several spans up, each as late as the last', async () => {
      const api = await nexus.caller();
      const step = span(5, { parent: 6, time: [0, 9] }, { 'session.id': 's' });
      const call = (id) => span(id, { parent: 5, time: [id, id + 0.5] }, talk(`call ${id}`));
      const outer = span(6, { parent: 7, time: [0, 9] });
      await sendLate(api, [call(2)], [step], [call(3)], [outer]);
      expect(await sessionsOf(api)).toEqual(['s ']);
      await sendLate(api, [span(7, { time: [0, 9] }, { 'nexus.customer': 'ada' }), call(4)]);
      expect(await api.all('/sessions?')).toMatchObject([
        { session_id: 's', customer_account_id: 'ada', model_calls: 3 },
      ]);
    });

    it('leaves the other spans under the trace ID with their own totals', async () => {
      const [api, alone] = [await nexus.caller(), await nexus.caller()];
      const other = span(8, { parent: 9, time: [5, 6] }, talk('Other', TOKENS));
      await sendLate(alone, [other]);
      await sendLate(api, [first, slow, other], [turn]);
      const query = `/sessions?session_id=${traceId(1)}`;
      expect(await api.all(query)).toEqual(await alone.all(query));
      expect(await api.all(`${query}&type=tool.called`)).toEqual([]);
    });

    it('ends, though the spans are their own ancestors', async () => {
      const api = await nexus.caller();
      const ring = [2, 3, 4, 5].map((id) =>
        span(
          id,
          { parent: id === 5 ? 2 : id + 1, time: [id, id + 0.5] },
          id === 2 ? talk('Hi') : {},
        ),
      );
      await sendLate(api, [ring[0], ring[2]], [ring[1], ring[3]]);
      expect(await api.all(`/traces/${traceId(1)}/spans?`)).toHaveLength(8);
    });

    it("moves no other key's events to the customer of a bound key", async () => {
      const api = await nexus.caller();
      const eve = await nexus.caller({ ...api.named, customer: 'eve' });
      await sendLate(api, [first]);
      await sendLate(eve, [span(1, { time: [0, 99] }, named('eve'))]);
      expect(await sessionsOf(api)).toEqual([`${traceId(1)} `]);
      await sendLate(api, [turn]);
      expect(await sessionsOf(api)).toEqual(['chat-ada ada']);
    });

    it('moves events that were stored before the store had groups', async () => {
      const api = await nexus.caller();
      const twoBranches = [first, span(8, { parent: 9, time: [5, 6] }, talk('Other'))];
      await sendLate(api, [first]);
      await sendLate(
        api,
        twoBranches.map((record) => ({ ...record, traceId: traceId(2) })),
      );
      // Such a store has one operation for all of a trace's spans that have no customer.
      await nexus.sql(`update spans set operation = (select min(operation) from spans s
        where s.trace_id = spans.trace_id and s.environment = spans.environment)
        where trace_id = '${traceId(2)}'`);
      await nexus.sql('delete from otlp_groups');
      await nexus.sql(otlpGroups(SQLITE_TYPES).split(';').at(-1));
      await sendLate(api, [turn, { ...turn, traceId: traceId(2) }]);
      expect(await lines(api, 'chat-ada')).toHaveLength(3);
      expect(await textOf(api, 'customer_account_id=ada')).not.toContain('Other');
    });
  });

  it('adds the messages that log records bring after their call was stored', async () => {
    const api = await nexus.caller();
    const blank = span(
      2,
      { time: [1, 9] },
      chat(undefined, undefined, { ...named('ada'), ...TOKENS }),
    );
    const late = log({ span: 2, at: 8 }, DETAILS, { attributes: talk('Hi', TOKENS) });
    await sendLate(api, [blank], [late], [blank, late]);
    expect(await lines(api, 'chat-ada')).toEqual(['gap: no_content', 'user: Hi', 'assistant: ok']);
    expect(await api.all('/sessions?')).toMatchObject([{ model_calls: 1, input_tokens: 7 }]);
  });

  it("keeps each customer's text to that customer, however the spans come", async () => {
    const users = ['ada', 'bo', 'cy', 'di', 'ed', 'fay', 'gus', 'hal'];
    const marker = (user) => `<${user}>`;
    /** Two batch jobs of four turns. Only a turn's span has names, and all use one call ID. */
    const turnOf = (user, n) => {
      const [trace, id] = [1 + (n % 2), 10 * (n + 1)];
      const at = (start, parent = id) => ({ trace, parent, time: [start, start + 1] });
      const question = says('user', `${marker(user)} question`);
      const request = asks(['c1', 'account', `${marker(user)} arguments`]);
      const result = { 'gen_ai.tool.call.result': `${marker(user)} result` };
      const logged = { attributes: talk(`${marker(user)} logged`) };
      return [
        span(id, { trace, parent: 1, time: [0, 99] }, named(user)),
        span(id + 1, { trace, parent: id, time: [1, 9] }),
        span(id + 2, at(2, id + 1), chat([question], request)),
        span(id + 3, at(4, id + 1), tool('account', 'c1', result)),
        span(id + 4, at(20), chat(undefined)),
        log({ trace, span: id + 4, at: 20.5 }, DETAILS, logged),
      ];
    };
    // Hal's turn never comes, and nor does the second job.
    const records = [span(1, { time: [0, 100] }), ...users.flatMap(turnOf)].filter(
      (record) => record.name !== 'span 80',
    );
    const order = fc.shuffledSubarray(records, { minLength: records.length });
    const pauses = fc.array(fc.constantFrom(0, 1, WAITS.content, WAITS.parent), { minLength: 9 });
    const property = fc.asyncProperty(order, pauses, async (shuffled, waits) => {
      const api = await nexus.caller({ reporter: 'front' });
      const senders = [api, await nexus.caller({ ...api.named, reporter: 'back' })];
      for (let n = 0; n * 6 < shuffled.length; n++) {
        await send(senders[n % 2], shuffled.slice(n * 6, n * 6 + 6));
        if (waits[n]) await settle(nexus, waits[n]);
      }
      await settle(nexus, 2 * WAITS.parent);
      for (const user of users.slice(0, -1)) {
        const own = await textOf(await nexus.caller({ ...api.named, customer: user }));
        expect(new Set(own.match(/<\w+>/g))).toEqual(new Set([marker(user)]));
        const exported = await textOf(api, `customer_account_id=${user}`);
        for (const what of ['question', 'arguments', 'result', 'logged']) {
          expect(exported).toContain(`${marker(user)} ${what}`);
        }
        await eraseCustomer(nexus.store, 'tester', { ...api.named, customer: user });
      }
      expect(new Set((await textOf(api)).match(/<\w+>/g))).toEqual(new Set([marker('hal')]));
    });
    await fc.assert(property, {
      seed: 20,
      numRuns: 2,
      endOnFailure: true,
    });
  });
}, SLOW_CLOCK);
