export { bindSession, currentSession, withSession } from '../recorder/ambient-session.js';
export type { CaptureOptions, SessionSource } from './calls/options.js';
export {
  type LangChainHandler,
  type LangChainRun,
  langChainHandler,
} from './frameworks/langchain.js';
export { captureTool, captureTools } from './frameworks/tools.js';
export {
  type VercelCallOptions,
  type VercelMiddleware,
  vercelMiddleware,
} from './frameworks/vercel.js';
export { mapAnthropicMessage } from './providers/anthropic/messages.js';
export type { MappedEvent, MessageDetails } from './providers/events.js';
export { mapLangChainMessage } from './providers/langchain/messages.js';
export { mapOpenAIMessage } from './providers/openai/chat-messages.js';
export { captureBedrock } from './tap/capture-bedrock.js';
export {
  type CaptureFetchOptions,
  captureFetch,
  wrapAnthropic,
  wrapOpenAI,
} from './tap/clients.js';
export { mapMessage, mapTranscript } from './transcript.js';
