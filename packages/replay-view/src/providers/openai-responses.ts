import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { commonError, event, NAMED_EVENTS, type Place, type ProviderApi } from './api.js';

/** By the type of an item or a part: its member that comes in pieces, and the name of their events. */
const PIECES = new Map<unknown, [string, string]>([
  ['output_text', ['text', 'output_text']],
  ['refusal', ['refusal', 'refusal']],
  ['summary_text', ['text', 'reasoning_summary_text']],
  ['reasoning_text', ['text', 'reasoning_text']],
  ['function_call', ['arguments', 'function_call_arguments']],
  ['mcp_call', ['arguments', 'mcp_call_arguments']],
  ['custom_tool_call', ['input', 'custom_tool_call_input']],
  ['code_interpreter_call', ['code', 'code_interpreter_call_code']],
]);
/** By an item's list of parts: the name of their events, and of their index. */
const LISTS = [
  ['summary', 'reasoning_summary_part', 'summary_index'],
  ['content', 'content_part', 'content_index'],
] as const;
const HEAD = ['id', 'object', 'created_at', 'model', 'service_tier', 'background', 'conversation'];

/** An item or a part as it opens, and the events that fill it. */
function filling(holder: Place, where: JsonObject): { opening: JsonObject; frames: JsonObject[] } {
  const [member = '', name] = PIECES.get(holder.at('type').value) ?? [];
  const text = holder.at(member);
  if (!text.isText) return { opening: holder.without(), frames: [] };
  const isOutput = name === 'output_text';
  const none = isOutput && { logprobs: [] };
  const annotations = holder.at('annotations').items();
  const frames = [
    ...text.pieces().map((delta, at) => ({
      type: `response.${name}.delta`,
      ...where,
      delta,
      ...none,
      ...(at === 0 && holder.only('logprobs')),
    })),
    ...annotations.map(({ ref: annotation }, at) => ({
      type: 'response.output_text.annotation.added',
      ...where,
      annotation_index: at,
      annotation,
    })),
    {
      type: `response.${name}.done`,
      ...where,
      ...none,
      ...holder.only(member, 'name', 'logprobs'),
    },
  ];
  const opening = {
    ...holder.without('logprobs'),
    [member]: '',
    ...(isOutput && { annotations: [] }),
  };
  return { opening, frames };
}

function itemFrames(item: Place, index: number): JsonObject[] {
  const at = { output_index: index };
  const where = { ...(item.at('id').isGiven && { item_id: item.at('id').ref }), ...at };
  const { opening, frames } = filling(item, where);
  if (item.at('status').isGiven) opening.status = 'in_progress';
  for (const [list, name, indexName] of LISTS) {
    item
      .at(list)
      .items()
      .forEach((part, partIndex) => {
        const within = { ...where, [indexName]: partIndex };
        const inner = filling(part, within);
        opening[list] = [];
        frames.push(
          { type: `response.${name}.added`, ...within, part: inner.opening },
          ...inner.frames,
          { type: `response.${name}.done`, ...within, part: part.ref },
        );
      });
  }
  return [
    { type: 'response.output_item.added', ...at, item: opening },
    ...frames,
    { type: 'response.output_item.done', ...at, item: item.ref },
  ];
}

export const responses: ProviderApi = {
  names: ['openai.responses', 'openai.compact'],
  fields: {
    system: ['instructions'],
    messages: ['input'],
    drawn: ['id', 'call_id', 'encrypted_content'],
    keptTurns: ['previous_response_id', 'conversation'],
  },
  framing: () => ({
    ...NAMED_EVENTS,
    // The API's reference has the message at the top, and clients look for it under `error`.
    failure(body) {
      const error = body.at('error');
      const frame = {
        type: 'error',
        sequence_number: 0,
        code: 'error',
        ...error.only('message', 'param', ...(error.at('code').isGiven ? ['code'] : [])),
        error: error.ref,
      };
      return event(frame, 'error');
    },
  }),
  frames(reply) {
    const response = { ...reply.only(...HEAD), status: 'in_progress', output: [] };
    const ending = reply.at('status').value === 'incomplete' ? 'incomplete' : 'completed';
    return [
      { type: 'response.created', response },
      { type: 'response.in_progress', response },
      ...reply.at('output').items().flatMap(itemFrames),
      { type: `response.${ending}`, response: reply.ref },
    ].map((frame, at) => ({ ...frame, sequence_number: at }));
  },
  begun: (text, model) => ({
    id: 'unknown',
    object: 'response',
    created_at: 0,
    model,
    output: [
      {
        id: 'unknown',
        type: 'message',
        role: 'assistant',
        content: [{ type: 'output_text', text }],
      },
    ],
  }),
  spoilsCutReplies: true,
  errorBody: commonError,
  retrieval: ({ background }, { id }) => (background === true ? `/responses/${id}` : undefined),
};
