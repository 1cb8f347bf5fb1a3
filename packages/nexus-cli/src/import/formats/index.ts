import { EXPORT_FORMAT_NAME } from '../exports.js';
import type { TranscriptFormat } from '../format.js';
import { OTLP_FORMAT_NAME } from '../otlp.js';
import { aiSdk } from './ai-sdk.js';
import { bedrock } from './bedrock.js';
import { chatGpt } from './chatgpt.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';
import { messageList, nestedMessages } from './message-list.js';
import { openAiAgents } from './openai-agents.js';
import { pydanticAi } from './pydantic-ai.js';
import { shareGpt } from './sharegpt.js';
import { typedValues } from './typed-values.js';

/** The first that recognises an entry reads the conversation, so the most general comes last. */
export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  claudeCode,
  codex,
  chatGpt,
  pydanticAi,
  aiSdk,
  gemini,
  bedrock,
  openAiAgents,
  shareGpt,
  typedValues,
  nestedMessages,
  messageList,
];

const NAMES = [...TRANSCRIPT_FORMATS.map(({ name }) => name), OTLP_FORMAT_NAME, EXPORT_FORMAT_NAME];

export const UNKNOWN_FORMAT = 'is not in a format that can be imported';
export const KNOWN_FORMATS = `These can, as JSON or JSON Lines: ${NAMES.join('; ')}`;
