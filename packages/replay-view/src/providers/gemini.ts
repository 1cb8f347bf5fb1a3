import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import { DATA_EVENTS, type Place, type ProviderApi } from './api.js';

/** Google's word for each status that has only one in this API. */
const STATUS_WORDS = new Map<unknown, string>([
  [400, 'INVALID_ARGUMENT'],
  [401, 'UNAUTHENTICATED'],
  [403, 'PERMISSION_DENIED'],
  [404, 'NOT_FOUND'],
  [429, 'RESOURCE_EXHAUSTED'],
  [500, 'INTERNAL'],
  [503, 'UNAVAILABLE'],
  [504, 'DEADLINE_EXCEEDED'],
]);

/** The last piece of a text carries the rest of its part, such as the signature. */
function partPieces(part: Place): JsonObject[] {
  const pieces = part.at('text').value ? part.at('text').pieces() : [];
  const last = pieces.pop();
  return [
    ...pieces.map((text) => ({ text, ...part.only('thought') })),
    last ? { ...part.without(), text: last } : part.ref,
  ];
}

function candidatePieces(candidate: Place): JsonObject[] {
  const parts = candidate.at('content').at('parts').items().flatMap(partPieces);
  const contents = parts.map((part) => ({ content: { role: 'model', parts: [part] } }));
  const last = contents.pop();
  return [
    ...contents.map((content) => ({ ...content, ...candidate.only('index') })),
    { ...last, ...candidate.without('content') },
  ];
}

export const gemini: ProviderApi = {
  names: ['gemini.generate'],
  fields: {
    system: ['systemInstruction', 'system_instruction'],
    messages: ['contents'],
    toolGroups: ['functionDeclarations', 'function_declarations'],
    drawn: ['id', 'thoughtSignature', 'thought_signature'],
  },
  // Google's own client finds an error only in a chunk that is JSON as a whole.
  framing: () => ({ ...DATA_EVENTS, failure: (error) => [{ $json: error.ref }] }),
  frames(reply) {
    const pieces = reply.at('candidates').items().flatMap(candidatePieces);
    const last = pieces.pop();
    const head = reply.only('modelVersion', 'responseId', 'createTime');
    return [
      ...pieces.map((piece) => ({ candidates: [piece], ...head })),
      { ...(last && { candidates: [last] }), ...reply.without('candidates') },
    ];
  },
  begun: (text) => ({ candidates: [{ content: { role: 'model', parts: [{ text }] } }] }),
  errorBody: ({ message, status, code = status }) => ({
    error: { code, message, status: STATUS_WORDS.get(code) ?? 'UNKNOWN' },
  }),
};
