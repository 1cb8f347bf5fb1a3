export { currentSession, withSession } from '../recorder/ambient-session.js';
export type { CaptureOptions, CaptureSession, SessionSource } from './calls/options.js';
export * from './mappers/index.js';
export { type CaptureFetchOptions, captureFetch } from './tap/capture-fetch.js';
export { wrapAnthropic } from './wrappers/anthropic.js';
export {
  type LangChainHandler,
  type LangChainRun,
  langChainHandler,
} from './wrappers/langchain.js';
export { wrapOpenAI } from './wrappers/openai.js';
export {
  type VercelCallOptions,
  type VercelMiddleware,
  vercelMiddleware,
} from './wrappers/vercel.js';
