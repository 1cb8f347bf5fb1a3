export * from './mappers/index.js';
export { wrapAnthropic } from './wrappers/anthropic.js';
export {
  type LangChainHandler,
  type LangChainRun,
  langChainHandler,
} from './wrappers/langchain.js';
export type { CaptureOptions, CaptureSession, SessionSource } from './wrappers/model-call.js';
export { wrapOpenAI } from './wrappers/openai.js';
export {
  type VercelCallOptions,
  type VercelMiddleware,
  vercelMiddleware,
} from './wrappers/vercel.js';
