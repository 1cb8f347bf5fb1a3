// What the importer, the OTLP reader and the viewers share with capture. All of it is pure.

export { anthropicMessages } from './apis/anthropic.js';
export { type ModelApi, roleField } from './apis/model-api.js';
export { openAIChat, openAIResponses } from './apis/openai.js';
export { aiAttribute, finishOf, tokenFields } from './calls/ai-attribute.js';
export { encodeMended } from './calls/event-writer.js';
export { type LastCall, newEvents, type Prompt } from './calls/new-events.js';
export { chatEvent, mapBlocks, toolEvent, withDetails } from './mappers/events.js';
export { mapCompletion } from './mappers/openai.js';
export { mapResponse, mapResponseItem } from './mappers/openai-responses.js';
export { mapVercelMessage } from './mappers/vercel.js';
export { BodyMemory } from './parts/body-memory.js';
export { bodyFromText, bodyFromValue, type CallBody } from './parts/call-body.js';
export { type Field, joinFields } from './parts/fields.js';
export { bodyDigest, storeInPieces, withinCallLimit } from './parts/pieces.js';
export {
  type BodyReference,
  type BodySource,
  type Candidate,
  encodeWithReferences,
} from './parts/references.js';
