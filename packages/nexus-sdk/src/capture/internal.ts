// What the importer, the OTLP reader and the viewers share with capture. All of it is pure.

export { aiAttribute, finishOf } from './calls/ai-attribute.js';
export { encodeMended } from './calls/event-writer.js';
export { type LastCall, newEvents } from './calls/new-events.js';
export { toolEvent, withDetails } from './mappers/events.js';
export { mapCompletion } from './mappers/openai.js';
export { mapResponse } from './mappers/openai-responses.js';
export { mapVercelMessage } from './mappers/vercel.js';
export { BodyMemory } from './parts/body-memory.js';
export { bodyFromValue } from './parts/call-body.js';
export { bodyDigest, storeInPieces } from './parts/pieces.js';
export type { BodyReference, BodySource } from './parts/references.js';
