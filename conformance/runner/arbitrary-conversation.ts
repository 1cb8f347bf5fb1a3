// Conversations as agents really send them: grown, trimmed, edited, with a new system prompt,
// overlapping and restarted, and with replies that are split at any byte.

import fc from 'fast-check';
import type { ScriptStep } from '../format/kinds/session.js';
import type { Input } from '../format/kinds.js';
import { wellFormedText } from './arbitrary-text.js';
import { DIALECTS, type Dialect, type Reply } from './dialects.js';

/** Some texts are long enough to be referred to, and some come again. */
const text = fc.oneof(
  wellFormedText,
  fc
    .tuple(wellFormedText, fc.integer({ min: 90, max: 130 }))
    .map(([end, n]) => 'é '.repeat(n) + end),
  fc.constantFrom('Yes. '.repeat(60), 'Ok'),
);

/** Spellings that a parser and a writer would not give back. */
const SETTINGS = [
  '',
  ',"temperature":1.0,"seed":9007199254740993',
  ' ,\n "logit_bias" : {"10": -1E2, "2": 0.50}',
  ',"user":"\\u00e9\\/\\ud83d"',
  `,"metadata":${JSON.stringify({ note: 'x'.repeat(300) })}`,
];

const turn = fc.record({
  change: fc.constantFrom('grow', 'grow', 'grow', 'trim', 'edit', 'system', 'restart', 'handle'),
  place: fc.nat(20),
  question: text,
  answer: text,
  calls: fc.constantFrom(0, 0, 1, 2),
  runsTool: fc.boolean(),
  outcome: fc.constantFrom('whole', 'whole', 'stream', 'stream', 'busy', 'break', 'leave'),
  cuts: fc.uniqueArray(fc.integer({ min: 1, max: 900 }), { maxLength: 8 }),
  settings: fc.constantFrom(...SETTINGS),
  /** Which of two conversations it belongs to. */
  side: fc.constantFrom(0, 0, 0, 1),
  overlaps: fc.boolean(),
});

type Turn = typeof turn extends fc.Arbitrary<infer Value> ? Value : never;

interface Chat {
  dialect: Dialect;
  handle: ScriptStep;
  system: string;
  history: object[];
  /** Whether the history ends in something that the model has yet to answer. */
  waits: boolean;
}

function changeHistory(chat: Chat, { change, place, question }: Turn): void {
  const { dialect, history } = chat;
  if (change === 'trim') history.splice(0, place % (history.length + 1));
  if (change === 'edit' && history.length > 0)
    history[place % history.length] = dialect.user(question);
  if (change === 'system') chat.system = question;
  if (!chat.waits || history.length === 0) history.push(dialect.user(question));
  chat.waits = true;
}

function replyOf(chat: Chat, { outcome, cuts, place }: Turn, reply: Reply): Partial<ScriptStep> {
  if (outcome === 'busy') return { status: 503, reply: '{"error":{"message":"Busy"}}' };
  if (outcome === 'whole')
    return { reply: JSON.stringify(chat.dialect.whole(reply), null, place % 3) };
  const frames = chat.dialect.frames(reply);
  const sent = outcome === 'stream' ? frames : frames.slice(0, 1 + (place % (frames.length - 1)));
  const end = place % 2 ? '\n' : '\r\n';
  const body = sent.map((frame) => `data: ${frame}${end}${end}`).join('');
  return {
    content_type: 'text/event-stream',
    reply: body,
    cuts: cuts.filter((cut) => cut < Buffer.byteLength(body)).sort((a, b) => a - b),
    end: outcome === 'stream' ? 'close' : (outcome as 'break' | 'leave'),
  };
}

/** The exchange of one turn, and the tools that run after it. */
function play(chat: Chat, given: Turn, number: number): [ScriptStep, ...ScriptStep[]] {
  const { dialect, history } = chat;
  changeHistory(chat, given);
  const ids = Array.from({ length: given.calls }, (_, at) => `call-${number % 3}-${at}`);
  const reply = { text: given.answer, ids };
  const request = JSON.stringify(dialect.request(chat.system, history)).slice(0, -1);
  const exchange: ScriptStep = {
    do: 'exchange',
    url: dialect.url,
    request: `${request}${given.settings}}`,
    ...replyOf(chat, given, reply),
  };
  if (given.outcome !== 'whole' && given.outcome !== 'stream') return [exchange];
  history.push(...dialect.said(reply), ...ids.map((id) => dialect.result(id, given.question)));
  chat.waits = ids.length > 0;
  const tool: ScriptStep = {
    do: 'tool',
    with: '{"name":"wind","arguments":{"port":"Åbo"}}',
    returns: '7',
  };
  return chat.waits && given.runsTool ? [exchange, tool] : [exchange];
}

function toSteps(dialects: Dialect[], other: Partial<ScriptStep>, turns: Turn[]): ScriptStep[] {
  const chats = dialects.map(
    (dialect, side): Chat => ({
      dialect,
      handle: { ...(side === 1 && other), do: 'session' },
      system: 'Be brief. '.repeat(30),
      history: [],
      waits: false,
    }),
  );
  const steps: ScriptStep[] = [];
  let previous: { side: number; exchange?: ScriptStep } = { side: 0 };
  turns.forEach((given, number) => {
    const chat = chats[given.side] as Chat;
    const played = play(chat, given, number);
    if (given.overlaps && previous.exchange && given.side !== previous.side) {
      previous.exchange.during = [...(previous.exchange.during ?? []), chat.handle, ...played];
      return;
    }
    if (given.change === 'restart') steps.push({ ...chat.handle, do: 'restart' });
    else if (given.change === 'handle' || given.side !== previous.side) steps.push(chat.handle);
    steps.push(...played);
    previous = { side: given.side, exchange: played[0] };
  });
  return steps;
}

const dialect = fc.constantFrom(...DIALECTS);
const otherSide = fc.constantFrom<Partial<ScriptStep>>(
  {},
  { agent: 'clerk', parent_call: 'call-0-0' },
  { session_id: 't' },
  { customer_account_id: 'acme' },
);

export const conversation: fc.Arbitrary<Input<'capture'>> = fc
  .tuple(fc.tuple(dialect, dialect), otherSide, fc.array(turn, { minLength: 1, maxLength: 10 }))
  .map(([dialects, other, turns]) => ({
    session_id: 's',
    content_capture: 'FULL',
    steps: toSteps(dialects, other, turns),
  }));
