export { mapAnthropicMessage } from './anthropic.js';
export type { MappedEvent, MessageDetails } from './events.js';
export { mapLangChainMessage } from './langchain.js';
export { mapOpenAIMessage } from './openai.js';
export { mapMessage, mapTranscript } from './transcript.js';
