import { aiSdk } from './ai-sdk.js';
import type { Dialect } from './dialect.js';
import { genAi } from './gen-ai.js';
import { openInference } from './openinference.js';

/** Where two say the same thing of a span, the first is believed. */
export const DIALECTS: Dialect[] = [aiSdk, openInference, genAi];

/** Attributes that hold content in a form which no dialect here reads. */
export const UNREAD_ATTRIBUTES = [
  'gcp.vertex.agent.llm_request',
  'gen_ai.prompt',
  'gen_ai.prompt.0.role',
  'gen_ai.prompt.0.content',
  'gen_ai.prompt.0.user',
  'gen_ai.completion',
  'gen_ai.completion.0.content',
  'langfuse.observation.input',
  'mlflow.spanInputs',
  'braintrust.input_json',
  'all_messages_events',
  'request_data',
];
