// What the importer, the OTLP reader and the viewers share with capture. All of it is pure.

export { maskSecrets } from '../session/secrets.js';
export {
  type Answered,
  gist,
  type LastCall,
  newEvents,
  storedTurns,
  Turns,
} from './calls/new-events.js';
export { bodyFromValue } from './parts/call-body.js';
export { maskCredentials, maskKeyShapes, secretsOutsideBody } from './parts/credentials.js';
export { BodyMemory, type BodyReference, type BodySource } from './parts/earlier-bodies.js';
export { encodeMended, storeInPieces } from './parts/large-values.js';
export { entryOf, fieldsIn, objectsIn } from './providers/assembler.js';
export { readBedrockContent, readBedrockTool } from './providers/bedrock/messages.js';
export { mapBlocks, plainText, toolEvent, withDetails } from './providers/events.js';
export {
  geminiRole,
  isGeminiMessage,
  readGeminiPart,
  respelled,
} from './providers/gemini/messages.js';
export { finishOf, providerOf, storedApi } from './providers/index.js';
export type { TokenCounts } from './providers/provider.js';
export { readUsage } from './providers/usage.js';
export { mapVercelMessage } from './providers/vercel/index.js';
