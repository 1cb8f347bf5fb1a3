import { describe, expect, it } from 'vitest';
import { map } from './map.js';
import { asks, chat, log, says, span, tool, traceId } from './telemetry.js';

const ADA = { 'gen_ai.conversation.id': 'chat-ada', 'nexus.customer': 'ada' };
const BO = { 'gen_ai.conversation.id': 'chat-bo', 'nexus.customer': 'bo' };
const root = span(1, { time: [0, 99] });
const under = (parent, id, attributes) => span(id, { parent, time: [id, id + 0.5] }, attributes);
const talk = (text, more) => chat([says('user', text)], says('assistant', 'ok'), more);
const asking = (more) => chat([says('user', 'Hi')], asks(['c1', 'account', {}]), more);
const run = (id = 'c1') => tool('account', id, { 'gen_ai.tool.call.result': 'secret' });

/** The sessions and customers whose events hold the text. */
function holders(records, text = 'secret') {
  return map(records)
    .sessions.filter(({ events }) => events.some((event) => event.output_preview?.includes(text)))
    .map(({ session_id, customer }) => `${session_id} ${customer}`);
}
const NOBODY = [`${traceId(1)} `];

describe('a span that names no session', () => {
  it.each([
    ['its parent is missing', [root, under(1, 2, ADA), under(3, 4, run())]],
    ['a parent further up is missing', [under(1, 2, ADA), under(1, 3), under(3, 4, run())]],
    ['the parent of both is missing', [under(1, 2, asking(ADA)), under(1, 4, run())]],
    ['that has a customer and it has none', [root, under(1, 2, ADA), under(1, 3, talk('secret'))]],
    ['that asked for another call', [root, under(1, 2, asking(ADA)), under(1, 4, run('c2'))]],
    [
      'two customers asked for its call ID',
      [root, under(1, 2, asking(ADA)), under(1, 3, asking(BO)), under(1, 4, run())],
    ],
    [
      'it is a log record whose span is missing',
      [root, under(1, 2, ADA), log({ span: 3, at: 4 }, 'gen_ai.user.message', { body: 'secret' })],
    ],
  ])('takes nothing from a sibling if %s', (_, records) => {
    expect(holders(records)).toEqual(NOBODY);
    const withoutCustomers = JSON.parse(JSON.stringify(records).replaceAll('nexus.customer', 'x'));
    if (_.includes('missing')) expect(holders(withoutCustomers)).toEqual(NOBODY);
  });

  it('joins the only session of a whole trace', () => {
    const records = [
      root,
      under(1, 2, talk('Hi', { 'session.id': 's' })),
      under(1, 3, talk('secret')),
    ];
    expect(holders(records)).toEqual(['s ']);
  });

  it('goes with the model call beside it that asked for it, with all that is inside it', () => {
    const records = [
      root,
      under(1, 2, asking(ADA)),
      under(1, 3, run()),
      under(3, 4, talk('inner')),
    ];
    expect([holders(records), holders(records, 'inner')]).toEqual([
      ['chat-ada ada'],
      ['chat-ada ada'],
    ]);
  });
});

describe("several customers' log records under one span", () => {
  const logs = [ADA, BO].flatMap((attributes) => [
    log({ span: 1, at: 1 }, 'gen_ai.user.message', {
      body: { content: `from ${attributes['nexus.customer']}` },
      attributes,
    }),
    log({ span: 1, at: 2 }, 'gen_ai.choice', {
      body: { message: { content: `to ${attributes['nexus.customer']}` } },
      attributes,
    }),
  ]);

  it.each([
    ['a job', root],
    ['a model call', span(1, { time: [0, 9] }, chat(undefined, undefined, ADA))],
  ])('stay apart under %s', (_, parent) => {
    for (const user of ['ada', 'bo']) {
      for (const text of [`from ${user}`, `to ${user}`]) {
        expect(holders([parent, ...logs], text)).toEqual([`chat-${user} ${user}`]);
      }
    }
  });
});
