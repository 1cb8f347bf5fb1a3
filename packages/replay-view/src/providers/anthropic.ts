import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { type Asked, NAMED_EVENTS, type Place, type ProviderApi } from './api.js';
import { AWS_CHUNKS, awsError } from './aws-events.js';

/** What a message learns only at its end. */
const ENDING = ['stop_reason', 'stop_sequence', 'stop_details', 'container'];

/** How a block differs as it opens, and the deltas that fill it. */
function filling(block: Place): [JsonObject, JsonObject[]] {
  const type = String(block.at('type').value);
  const deltas = (kind: string, name: string, member = name) =>
    block
      .at(member)
      .pieces()
      .map((piece) => ({ type: kind, [name]: piece }));
  if (type === 'text') {
    const citations = block.at('citations').items();
    const cited = citations.map(({ ref }) => ({ type: 'citations_delta', citation: ref }));
    const opening = { text: '', ...(cited.length > 0 && { citations: [] }) };
    return [opening, [...cited, ...deltas('text_delta', 'text')]];
  }
  if (type === 'thinking') {
    const signed = block.at('signature').value
      ? [{ type: 'signature_delta', ...block.only('signature') }]
      : [];
    return [{ thinking: '', signature: '' }, [...deltas('thinking_delta', 'thinking'), ...signed]];
  }
  if (type === 'compaction') {
    const members = block.without('type');
    const opening = Object.fromEntries(Object.keys(members).map((name) => [name, null]));
    return [opening, [{ type: 'compaction_delta', ...members }]];
  }
  if (!type.endsWith('tool_use')) return [{}, []];
  return [{ input: {} }, deltas('input_json_delta', 'partial_json', 'input')];
}

function blockFrames(block: Place, index: number): JsonObject[] {
  const [opening, deltas] = filling(block);
  return [
    { type: 'content_block_start', index, content_block: { ...block.without(), ...opening } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}

function isOnBedrock({ request }: Asked): boolean {
  return String(request.anthropic_version).startsWith('bedrock');
}

export const anthropic: ProviderApi = {
  names: ['anthropic.messages'],
  fields: {
    system: ['system'],
    messages: ['messages'],
    cacheMarkers: ['cache_control'],
    drawn: ['id', 'tool_use_id', 'signature'],
  },
  framing: (asked) => (isOnBedrock(asked) ? AWS_CHUNKS : NAMED_EVENTS),
  frames(reply) {
    const usage = reply.at('usage');
    const message = {
      ...reply.without(...ENDING, 'context_management'),
      content: [],
      stop_reason: null,
      stop_sequence: null,
      usage: {
        ...usage.without('iterations'),
        ...(usage.at('output_tokens').isGiven && { output_tokens: 0 }),
      },
    };
    return [
      { type: 'message_start', message },
      ...reply.at('content').items().flatMap(blockFrames),
      {
        type: 'message_delta',
        delta: { stop_sequence: null, stop_details: null, ...reply.only(...ENDING) },
        ...reply.only('usage', 'context_management'),
      },
      { type: 'message_stop' },
    ];
  },
  begun: (text, model) => ({
    id: 'unknown',
    type: 'message',
    role: 'assistant',
    model,
    content: [{ type: 'text', text }],
    usage: { input_tokens: 0 },
  }),
  errorBody(failure, asked) {
    if (isOnBedrock(asked)) return awsError(failure);
    const { code = 'api_error', type = code, message, request_id } = failure;
    return {
      type: 'error',
      error: { type, message },
      ...(request_id !== undefined && { request_id }),
    };
  },
};
