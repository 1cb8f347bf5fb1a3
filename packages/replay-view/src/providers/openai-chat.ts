import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { commonError, DATA_EVENTS, DONE, type Place, type ProviderApi } from './api.js';

/** The texts of a message that come piece by piece, in the order in which a model writes them. */
const TEXTS = ['reasoning_content', 'reasoning', 'content', 'refusal'];

function callDeltas(call: Place, index: number): JsonObject[] {
  const fn = call.at('function');
  const opening = fn.isGiven && { function: { ...fn.without('arguments'), arguments: '' } };
  const pieces = fn.at('arguments').pieces();
  return [
    { index, ...call.without('function'), ...opening },
    ...pieces.map((piece) => ({ index, function: { arguments: piece } })),
  ].map((each) => ({ tool_calls: [each] }));
}

function choicePieces(choice: Place, index: number): JsonObject[] {
  const message = choice.at('message');
  const texts = TEXTS.filter((name) => message.at(name).isText);
  const deltas = [
    {
      ...message.without(...texts, 'tool_calls'),
      ...(texts.includes('content') && { content: '' }),
    },
    ...texts.flatMap((name) =>
      message
        .at(name)
        .pieces()
        .map((piece) => ({ [name]: piece })),
    ),
    ...message.at('tool_calls').items().flatMap(callDeltas),
  ];
  return [
    ...deltas.map((delta) => ({ index, delta, finish_reason: null })),
    { index, delta: {}, ...choice.without('index', 'message') },
  ];
}

export const chat: ProviderApi = {
  names: ['openai.chat'],
  fields: {
    messages: ['messages'],
    toolHolders: ['function', 'custom'],
    cacheMarkers: ['prompt_cache_breakpoint'],
    drawn: ['id', 'tool_call_id'],
  },
  framing: () => ({ ...DATA_EVENTS, last: DONE }),
  frames(reply, { request }) {
    const head = {
      ...reply.without('choices', 'usage', 'moderation'),
      object: 'chat.completion.chunk',
    };
    const pieces = reply.at('choices').items().flatMap(choicePieces);
    const frames = pieces.map((piece) => ({ ...head, choices: [piece] }));
    // Only a caller that asked for the usage expects it in a chunk with no choice.
    const isApart = Object(request.stream_options).include_usage && reply.at('usage').isGiven;
    const last = isApart ? { choices: [] } : frames.pop();
    const moderation = { ...head, choices: [], usage: null, ...reply.only('moderation') };
    return [
      ...frames,
      { ...head, ...last, ...reply.only('usage') },
      ...(reply.at('moderation').isGiven ? [moderation] : []),
    ];
  },
  begun: (content, model) => ({
    id: 'unknown',
    created: 0,
    model,
    choices: [{ message: { role: 'assistant', content } }],
  }),
  errorBody: commonError,
};
