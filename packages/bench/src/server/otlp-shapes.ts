// Requests that are within OTLP's limits, and as costly as they can be, each in its own way.

import { field } from '../../../otlp/test/protobuf.js';
import { asks, chat, log, requests, says, span, tool } from '../../../otlp/test/telemetry.js';

const MOST_RECORDS = 20_000;
/** Enough for many steps, where the most would keep the benchmark busy for minutes. */
const MANY_CALLS = 4000;
const DETAILS = 'gen_ai.client.inference.operation.details';

type OtlpRecord = ReturnType<typeof span>;
export type Export = { path: string; body: Uint8Array; type: string };

const times = <T>(count: number, make: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
const at = (n: number, more = {}) => ({ time: [n, n + 0.5] as [number, number], ...more });
const talk = (text: string, more = {}) => chat([says('user', text)], says('assistant', 'ok'), more);
const named = (n: number) => ({ 'session.id': `s${n}`, 'nexus.customer': `c${n}` });
const root = (attributes = {}) => span(1, { time: [0, 1e5] }, attributes);

function json(...groups: OtlpRecord[][]): Export[] {
  return groups
    .flatMap((records) => requests(records))
    .map(({ path, body }) => ({ path, body: Buffer.from(JSON.stringify(body)), type: 'json' }));
}

/** A call whose own request has these fields too. */
function withRequest(n: number, fields: object): OtlpRecord {
  return span(n + 1, at(n), {
    'openinference.span.kind': 'LLM',
    'llm.system': 'openai',
    'session.id': 'chat',
    'input.value': JSON.stringify({
      model: 'm',
      messages: [{ role: 'user', content: 'Hi' }],
      ...fields,
    }),
    'llm.output_messages.0.message.content': 'ok',
  });
}

/** Ten spans, each with 99,000 values that take two bytes each. */
function emptyAttributes(): Export[] {
  const values = Buffer.concat(times(99_000, () => field(9, '')));
  const start = Buffer.from([0x39, 1, 1, 1, 1, 1, 1, 1, 1]);
  const spans = times(10, (n) =>
    field(2, Buffer.concat([field(1, 't'.repeat(16)), field(2, `span-id${n}`), start, values])),
  );
  return [
    { path: '/v1/traces', body: field(1, field(2, Buffer.concat(spans))), type: 'x-protobuf' },
  ];
}

export const SHAPES: Record<string, () => Export[]> = {
  'long lists that nearly repeat': () =>
    json(
      times(20, (n) => {
        const list = times(2000, (index) => (index % 200 === 199 ? n : 0));
        return withRequest(n, Object.fromEntries(times(48, (name) => [`list${name}`, list])));
      }),
    ),
  'one huge message, twice': () =>
    json(times(2, (n) => span(n + 1, at(n), talk(`${n} is a short word.\n`.repeat(380_000))))),
  'many messages': () =>
    json(
      times(16, (n) => {
        const messages = times(12_000, (index) => says('user', `${n} ${index}`));
        return span(n + 1, at(n), chat(messages, says('assistant', 'ok')));
      }),
    ),
  'many tool calls': () =>
    json(
      times(20, (n) => {
        const calls = times(5000, (index): [string, string, object] => [`${n}-${index}`, 'f', {}]);
        const input = times(500, (index) => says('user', `${n} ${index}`));
        return span(n + 1, at(n), chat(input, asks(...calls)));
      }),
    ),
  'many tool spans': () => json(times(MOST_RECORDS, (n) => span(n + 1, at(n), tool('f', `c${n}`)))),
  'a deep chain, children first': () =>
    json(times(MOST_RECORDS, (n) => span(n + 1, at(n, { parent: n + 2 })))),
  'many traces': () =>
    json(times(MOST_RECORDS, (n) => span(1, at(n, { trace: n + 1 }), talk('Hi', named(n))))),
  'many customers in one trace': () =>
    json(times(MANY_CALLS, (n) => span(n + 1, at(n), talk('Hi', named(n))))),
  'one late parent of many calls': () =>
    json(
      times(MANY_CALLS, (n) => span(n + 2, at(n, { parent: 1 }), talk('Hi'))),
      [root(named(0))],
    ),
  'many late parents': () =>
    json(
      times(1000, (n) => span(n + 10_000, at(n, { parent: n + 1 }), talk('Hi'))),
      times(1000, (n) => span(n + 1, at(n), named(n))),
    ),
  'many calls logged under one span': () =>
    json([
      root(),
      ...times(MANY_CALLS, (n) => log({ span: 1, at: n }, DETAILS, { attributes: talk('Hi') })),
    ]),
  'many messages logged for one call': () =>
    json([
      root(chat(undefined)),
      ...times(MOST_RECORDS, (n) =>
        log({ span: 1, at: n }, 'gen_ai.user.message', { body: `${n} `.repeat(90) }),
      ),
    ]),
  'a million values in JSON': () => {
    const unknown = Object.fromEntries(times(999_000, (n) => [`k${n}`, 0]));
    return json([{ ...root(), unknown }]);
  },
  'a million values in protobuf': emptyAttributes,
};
