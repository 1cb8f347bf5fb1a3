// How each provider's API spells one small conversation.

/** What the model says: some text, and a call to the same tool under each of these IDs. */
export interface Reply {
  text: string;
  ids: string[];
}

export interface Dialect {
  url: string;
  request(system: string, history: object[]): object;
  user(text: string): object;
  /** The reply as the next request's history holds it. */
  said(reply: Reply): object[];
  result(id: string, text: string): object;
  whole(reply: Reply): object;
  /** The data of each frame of the same reply, streamed. */
  frames(reply: Reply): string[];
}

const name = 'wind';
const input = { port: 'Åbo' };
const args = JSON.stringify(input);
const tools = [{ name, description: 'Gives the wind at a port. '.repeat(12) }];
const usage = { input_tokens: 30, output_tokens: 7 };

function user(content: string): object {
  return { role: 'user', content };
}

function halves(text: string): string[] {
  const characters = [...text];
  return [characters.splice(0, characters.length >> 1).join(''), characters.join('')];
}

function asText(frames: object[]): string[] {
  return frames.map((frame) => JSON.stringify(frame));
}

function chatCall(id: string, text = args): object {
  return { id, type: 'function', function: { name, arguments: text } };
}

function chatMessage({ text, ids }: Reply): object {
  const calls = ids.length > 0 ? { tool_calls: ids.map((id) => chatCall(id)) } : {};
  return { role: 'assistant', content: text, ...calls };
}

const chat: Dialect = {
  url: '/v1/chat/completions',
  request: (content, history) => ({
    model: 'm',
    messages: [{ role: 'system', content }, ...history],
    tools,
  }),
  user,
  said: (reply) => [chatMessage(reply)],
  result: (id, content) => ({ role: 'tool', tool_call_id: id, content }),
  whole: (reply) => ({
    id: 'r',
    choices: [{ index: 0, message: chatMessage(reply), finish_reason: 'stop' }],
    usage: { prompt_tokens: 30, completion_tokens: 7 },
  }),
  frames({ text, ids }) {
    const deltas = [
      ...halves(text).map((content) => ({ content })),
      ...ids.flatMap((id, index) => [
        { tool_calls: [{ index, ...chatCall(id, '') }] },
        ...halves(args).map((piece) => ({
          tool_calls: [{ index, function: { arguments: piece } }],
        })),
      ]),
    ];
    const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: 'stop' }];
    return [...asText(choices.map((choice) => ({ id: 'r', choices: [choice] }))), '[DONE]'];
  },
};

function blocks({ text, ids }: Reply): object[] {
  return [{ type: 'text', text }, ...ids.map((id) => ({ type: 'tool_use', id, name, input }))];
}

function blockFrames(index: number, block: object, deltas: object[]): object[] {
  return [
    { type: 'content_block_start', index, content_block: block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

const messageHead = { id: 'r', type: 'message', role: 'assistant', model: 'm-1', usage };

const messages: Dialect = {
  url: '/v1/messages',
  request: (system, history) => ({ model: 'm', system, messages: history, tools }),
  user,
  said: (reply) => [{ role: 'assistant', content: blocks(reply) }],
  result: (id, content) => ({
    role: 'user',
    content: [{ type: 'tool_result', tool_use_id: id, content }],
  }),
  whole: (reply) => ({ ...messageHead, content: blocks(reply), stop_reason: 'end_turn' }),
  frames: ({ text, ids }) =>
    asText([
      { type: 'message_start', message: { ...messageHead, content: [] } },
      ...blockFrames(
        0,
        { type: 'text', text: '' },
        halves(text).map((piece) => ({ type: 'text_delta', text: piece })),
      ),
      ...ids.flatMap((id, at) =>
        blockFrames(
          at + 1,
          { type: 'tool_use', id, name, input: {} },
          halves(args).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
        ),
      ),
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 9 } },
      { type: 'message_stop' },
    ]),
};

function items({ text, ids }: Reply): object[] {
  return [
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
    ...ids.map((id) => ({ type: 'function_call', call_id: id, name, arguments: args })),
  ];
}

function response(reply: Reply): object {
  return { id: 'r', status: 'completed', output: items(reply), tools, usage };
}

const responses: Dialect = {
  url: '/v1/responses',
  request: (instructions, history) => ({ model: 'm', instructions, input: history, tools }),
  user,
  said: items,
  result: (id, output) => ({ type: 'function_call_output', call_id: id, output }),
  whole: response,
  frames: (reply) =>
    asText([
      { type: 'response.created', response: { id: 'r', status: 'in_progress', output: [], tools } },
      ...halves(reply.text).map((delta) => ({
        type: 'response.output_text.delta',
        output_index: 0,
        delta,
      })),
      ...items(reply).map((item, at) => ({
        type: 'response.output_item.done',
        output_index: at,
        item,
      })),
      { type: 'response.completed', response: response(reply) },
    ]),
};

export const DIALECTS = [chat, messages, responses];
