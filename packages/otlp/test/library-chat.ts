// One conversation, of two turns and three model calls, as each dialect tells it.

import { agent, answers, asks, chat, log, says, span, tool } from './telemetry.js';

type Fields = Record<string, unknown>;
type Call = [id: string, name: string, args: string];
type Said = { role: string; text?: string; calls?: Call[]; id?: string };

const FIND: Call = ['c1', 'find_book', '{"title":"Emma"}'];
const RESERVE: Call = ['c2', 'reserve', '{"title":"Emma"}'];
const HISTORY: Said[] = [
  { role: 'system', text: 'You run the library desk.' },
  { role: 'user', text: 'Can I borrow Emma?' },
  { role: 'assistant', calls: [FIND, RESERVE] },
  { role: 'tool', id: 'c1', text: 'Shelf 9' },
  { role: 'tool', id: 'c2', text: 'The card has lapsed' },
  { role: 'assistant', text: 'It is on shelf 9, but your card has lapsed.' },
  { role: 'user', text: 'Renew it, please.' },
  { role: 'assistant', text: 'Done – enjoy 📚' },
];

export const EXPECTED = [
  'system: You run the library desk.',
  'user: Can I borrow Emma?',
  'tool.called find_book c1: {"title":"Emma"}',
  'tool.called reserve c2: {"title":"Emma"}',
  'tool.completed find_book c1: Shelf 9',
  'tool.failed reserve c2: The card has lapsed',
  'assistant: It is on shelf 9, but your card has lapsed.',
  'user: Renew it, please.',
  'assistant: Done – enjoy 📚',
];
/** Each call reads ten tokens for each message that it is sent, and writes five. */
export const TOTALS = { model_calls: 3, input_tokens: 140, output_tokens: 15 };

interface Told {
  attributes: Fields;
  events?: [string, Fields][];
  logs?: [string, { body?: unknown; attributes?: Fields }][];
}

interface Teller {
  root: Fields;
  model(input: Said[], reply: Said): Told;
  tool(call: Call): Fields;
}

const inParts = ({ role, text = '', calls, id }: Said) =>
  calls ? asks(...calls) : id ? answers(id, text) : says(role, text);

const inOpenAI = ({ role, text, calls, id }: Said) => ({
  role,
  content: text,
  id,
  tool_calls: calls?.map(([id, name, args]) => ({ id, function: { name, arguments: args } })),
});

function inBedrock({ text, calls, id }: Said): string {
  const uses = calls?.map(([toolUseId, name, input]) => ({ toolUse: { toolUseId, name, input } }));
  return JSON.stringify(
    uses ?? [id ? { toolResult: { toolUseId: id, content: [{ text }] } } : { text }],
  );
}

function inAiSdk({ role, text, calls, id }: Said): Fields {
  const result = { type: 'tool-result', toolCallId: id, output: { type: 'text', value: text } };
  const parts = calls?.map(([toolCallId, toolName, input]) => ({
    type: 'tool-call',
    toolCallId,
    toolName,
    input,
  }));
  return { role, content: parts ?? (id ? [result] : text) };
}

function flattened(side: string, messages: Said[]): Fields {
  const entries = messages.flatMap(({ role, text, id, calls = [] }, at) => {
    const fields: Fields = { role, content: text, tool_call_id: id };
    for (const [index, [id, name, args]] of calls.entries()) {
      const call = `tool_calls.${index}.tool_call`;
      Object.assign(fields, {
        [`${call}.id`]: id,
        [`${call}.function.name`]: name,
        [`${call}.function.arguments`]: args,
      });
    }
    return Object.entries(fields).map(([key, value]) => [
      `llm.${side}_messages.${at}.message.${key}`,
      value,
    ]);
  });
  return Object.fromEntries(entries);
}

const numbers = (input: Said[]) => ({
  'gen_ai.request.model': 'desk-1',
  'gen_ai.request.temperature': 0.5,
  'gen_ai.usage.input_tokens': input.length * 10,
  'gen_ai.usage.output_tokens': 5,
});

function genAi(
  model: (input: Said[], reply: Said) => Omit<Told, 'attributes'> & { more?: Fields },
): Teller {
  return {
    // An agent's span repeats the usage of its calls.
    root: { ...agent('librarian', 'desk'), 'gen_ai.usage.input_tokens': 999 },
    model(input, reply) {
      const { more, ...rest } = model(input, reply);
      return { attributes: chat(undefined, undefined, { ...numbers(input), ...more }), ...rest };
    },
    tool: ([id, name]) => tool(name, id),
  };
}

export const DIALECTS: Record<string, Teller> = {
  'gen_ai attributes': genAi((input, reply) => ({
    more: chat(input.map(inParts), inParts(reply)),
  })),
  'gen_ai details log': genAi((input, reply) => {
    const attributes = {
      'gen_ai.system_instructions': inParts(input[0] as Said).parts,
      'gen_ai.input.messages': input.slice(1).map(inParts),
      'gen_ai.output.messages': [inParts(reply)],
    };
    return { logs: [['gen_ai.client.inference.operation.details', { attributes }]] };
  }),
  'gen_ai message logs': genAi((input, reply) => ({
    logs: [
      ...input.map((said): [string, Fields] => [
        `gen_ai.${said.role}.message`,
        { body: inOpenAI(said) },
      ]),
      ['gen_ai.choice', { body: { index: 0, message: inOpenAI(reply) } }],
    ],
  })),
  'gen_ai span events': genAi((input, reply) => ({
    events: [
      ...input.map((said): [string, Fields] => [
        `gen_ai.${said.role}.message`,
        { content: inBedrock(said) },
      ]),
      ['gen_ai.choice', { message: inBedrock(reply) }],
    ],
  })),
  OpenInference: {
    root: { 'openinference.span.kind': 'AGENT', 'agent.name': 'librarian', 'session.id': 'desk' },
    model: (input, reply) => ({
      attributes: {
        'openinference.span.kind': 'LLM',
        'llm.invocation_parameters': '{"model":"desk-1","temperature":0.5}',
        'llm.token_count.prompt': input.length * 10,
        'llm.token_count.completion': 5,
        ...flattened('input', input),
        ...flattened('output', [reply]),
      },
    }),
    tool: ([, name, args]) => ({
      'openinference.span.kind': 'TOOL',
      'tool.name': name,
      'input.value': args,
    }),
  },
  'AI SDK 6': {
    root: {
      'ai.operationId': 'ai.generateText',
      'ai.telemetry.functionId': 'librarian',
      'ai.telemetry.metadata.sessionId': 'desk',
    },
    model: (input, { text, calls }) => ({
      attributes: {
        'ai.operationId': 'ai.generateText.doGenerate',
        'ai.model.id': 'desk-1',
        'ai.settings.temperature': 0.5,
        'ai.settings.maxRetries': 2,
        'ai.usage.inputTokens': input.length * 10,
        'ai.usage.outputTokens': 5,
        'ai.prompt.messages': JSON.stringify(input.map(inAiSdk)),
        'ai.response.text': text,
        'ai.response.toolCalls': calls && JSON.stringify(inAiSdk({ role: '', calls }).content),
      },
    }),
    tool: ([id, name]) => ({
      'ai.operationId': 'ai.toolCall',
      'ai.toolCall.name': name,
      'ai.toolCall.id': id,
    }),
  },
};

/** The conversation's spans and log records, in the order that an exporter would send them. */
export function libraryChat(teller: Teller): Fields[] {
  function call(id: number, trace: number, start: number, replyAt: number): Fields[] {
    const {
      attributes,
      events,
      logs = [],
    } = teller.model(HISTORY.slice(0, replyAt), HISTORY[replyAt] as Said);
    return [
      ...logs.map(([name, fields], at) =>
        log({ trace, span: id, at: start + at + 0.25 }, name, fields),
      ),
      span(id, { trace, parent: trace * 10, time: [start, start + 50], events }, attributes),
    ];
  }
  return [
    ...call(11, 1, 10, 2),
    span(12, { parent: 10, time: [70, 80] }, teller.tool(FIND)),
    span(13, { parent: 10, time: [70, 90], error: 'lapsed' }, teller.tool(RESERVE)),
    ...call(14, 1, 100, 5),
    span(10, { time: [0, 200] }, teller.root),
    ...call(21, 2, 310, 7),
    span(20, { trace: 2, time: [300, 400] }, teller.root),
  ];
}
