import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { memorySpool, type Session } from '@rainlib/nexus-sdk';
import { InMemoryRecorder, type ReceivedEvent } from '@rainlib/nexus-sdk/testing/memory';
import { onTestFinished } from 'vitest';

export type Reply = (response: ServerResponse, requestBody?: string) => void;

export const json =
  (body: unknown, status = 200): Reply =>
  (response) => {
    const headers = { 'content-type': 'application/json', 'retry-after-ms': '1' };
    response.writeHead(status, { ...headers, 'x-request-id': 'req_1' }).end(JSON.stringify(body));
  };

/** Server-sent events, after which the connection is ended, left open or reset. */
export const sse =
  (events: readonly (object | '[DONE]')[], then: 'end' | 'hang' | 'reset' = 'end'): Reply =>
  (response) => {
    const frames = events.map((event) =>
      event === '[DONE]'
        ? 'data: [DONE]\n\n'
        : `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(frames.join(''), () => {
      if (then === 'end') response.end();
      if (then === 'reset') response.socket?.end();
    });
  };

/** A model provider on loopback that gives every request this reply. */
export async function startLastingProvider(reply: Reply): Promise<{ url: string; stop(): void }> {
  const server = createServer((request, response) => {
    // A program that is killed leaves its request unfinished.
    text(request).then(
      (body) => reply(response, body),
      () => {},
    );
  });
  // A busy client would otherwise meet a connection that is being closed.
  server.keepAliveTimeout = 0;
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  function stop(): void {
    server.closeAllConnections();
    server.close();
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

/** One that gives these replies in turn. It stops with the test. */
export async function startProvider(...replies: Reply[]): Promise<string> {
  const { url, stop } = await startLastingProvider((...given) =>
    (replies.shift() ?? json({}, 418))(...given),
  );
  onTestFinished(stop);
  return url;
}

interface Noted {
  type: string;
  payload?: Record<string, unknown>;
}

/** A session that notes its conversation events as they reach the spool. */
export function notingSession(): Session & { events: Noted[]; outline: unknown[][] } {
  const events: Noted[] = [];
  const spool = memorySpool();
  const append = spool.append.bind(spool);
  spool.append = (destination, rows) => {
    for (const { item } of rows) {
      const { name: type, output_preview: body } = JSON.parse(Buffer.from(item).toString()).span;
      if (!/^model\.(requested|completed|piece)$/.test(type)) {
        events.push({ type, payload: body && JSON.parse(body) });
      }
    }
    return append(destination, rows);
  };
  const session = Object.assign(new InMemoryRecorder({ spool }).session('s'), { events });
  // Each event as its type, its role or call ID, and its main value.
  const get = () =>
    events.map(({ type, payload = {} }) => [
      type,
      payload.role ?? payload.call_id,
      payload.content ?? payload.arguments ?? payload.result ?? payload.error,
    ]);
  return Object.defineProperty(session, 'outline', { get }) as never;
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

// Chat Completions replies, which the OpenAI client, the AI SDK and LangChain all read.

export const USAGE = { prompt_tokens: 9, completion_tokens: 4, total_tokens: 13 };
export const WEATHER_CALL = {
  id: 'c1',
  type: 'function',
  function: { name: 'weather', arguments: '{"city":"Oslo"}' },
} as const;

export function completion(message: object, id = 'r1'): Reply {
  const choice = {
    index: 0,
    message: { role: 'assistant', content: null, ...message },
    finish_reason: 'tool_calls' in message ? 'tool_calls' : 'stop',
  };
  return json({
    id,
    object: 'chat.completion',
    model: 'm-1',
    choices: [choice],
    usage: USAGE,
  });
}

export function chunk(delta: object, finishReason: string | null = null): object {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  return { id: 'r1', object: 'chat.completion.chunk', model: 'm-1', choices };
}

const usageChunk = { ...chunk({}), choices: [], usage: USAGE };

export const TEXT_CHUNKS = [
  chunk({ role: 'assistant', content: 'It is ' }),
  chunk({ content: 'cold.' }),
  chunk({}, 'stop'),
  usageChunk,
];

export const CALL_CHUNKS = [
  chunk({
    role: 'assistant',
    content: '',
    tool_calls: [{ index: 0, ...WEATHER_CALL, function: { name: 'weather', arguments: '' } }],
  }),
  chunk({ tool_calls: [{ index: 0, function: { arguments: '{"city":' } }] }),
  chunk({ tool_calls: [{ index: 0, function: { arguments: '"Oslo"}' } }] }),
  chunk({}, 'tool_calls'),
  usageChunk,
];

// Anthropic replies.

const MESSAGE_HEAD = { id: 'a1', type: 'message', role: 'assistant', model: 'm-1' };
const MESSAGE_USAGE = { input_tokens: 9, output_tokens: 4 };

export function messageOf(block: { type: string }): object {
  const reason = block.type === 'tool_use' ? 'tool_use' : 'end_turn';
  return { ...MESSAGE_HEAD, content: [block], stop_reason: reason, usage: MESSAGE_USAGE };
}

export function messageFrames(block: { type: string; text?: string; input?: object }): object[] {
  const [start, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  const { stop_reason: reason } = messageOf(block) as { stop_reason: string };
  return [
    { type: 'message_start', message: { ...MESSAGE_HEAD, content: [], usage: MESSAGE_USAGE } },
    { type: 'content_block_start', index: 0, content_block: { ...block, ...start } },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: 4 } },
    { type: 'message_stop' },
  ];
}

// Responses API replies.

export function responseOf(item: object, status = 'completed'): object {
  const usage = { input_tokens: 9, output_tokens: 4, total_tokens: 13 };
  return { id: 'p1', object: 'response', model: 'm-1', status, output: [item], usage };
}

export function outputText(text: string): object {
  const content = [{ type: 'output_text', text, annotations: [] }];
  return { id: 'i1', type: 'message', role: 'assistant', status: 'completed', content };
}

/** Each event of a recorder's session as its type, with the role of a message. */
export async function typesIn(recorder: InMemoryRecorder, sessionId = 's'): Promise<string[]> {
  return (await recorder.events(sessionId)).map(({ type, payload }) =>
    type === 'message.completed' ? (payload as { role: string }).role : type,
  );
}

export function aiOf({ span }: ReceivedEvent): Record<string, unknown> {
  return JSON.parse(span.attributes_json)['nexus.ai'];
}
