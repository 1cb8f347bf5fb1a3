import type { AiAttribute, Finish } from '../../protocol/ai-events.js';
import { isShortString } from '../../protocol/identifiers.js';
import { isCount, readUsage } from '../../protocol/usage.js';

const NAMES = ['agent', 'parent_call', 'call', 'model'];
const ORDER = [
  ...NAMES,
  'duration_ms',
  'first_token_ms',
  'finish',
  'input_tokens',
  'cached_tokens',
  'output_tokens',
  'reasoning_tokens',
] as (keyof AiAttribute)[];

/** Providers' words, and the AI SDK's. */
const FINISH_WORDS: [Finish, unknown[]][] = [
  ['stop', ['stop', 'end_turn', 'stop_sequence', 'completed']],
  ['tool_calls', ['tool_calls', 'function_call', 'tool_use', 'tool-calls']],
  ['length', ['length', 'max_tokens', 'max_output_tokens', 'model_context_window_exceeded']],
  ['filtered', ['content_filter', 'refusal', 'content-filter']],
];

/** Puts the fields in the order of the wire, and leaves out any that is not a fit name or count. */
export function aiAttribute(fields: { [Name in keyof AiAttribute]?: unknown }): AiAttribute {
  const isFit = (name: keyof AiAttribute) =>
    (NAMES.includes(name) || name === 'finish' ? isShortString : isCount)(fields[name]);
  return Object.fromEntries(ORDER.filter(isFit).map((name) => [name, fields[name]]));
}

export function finishOf(word: unknown, hasOpenCalls: boolean): Finish {
  const finish = FINISH_WORDS.find(([, words]) => words.includes(word))?.[0] ?? 'other';
  return finish === 'stop' && hasOpenCalls ? 'tool_calls' : finish;
}

export function tokenFields(usage: unknown): AiAttribute {
  const { inputTokens, cachedTokens, outputTokens, reasoningTokens } = readUsage(usage);
  return {
    input_tokens: inputTokens,
    cached_tokens: cachedTokens,
    output_tokens: outputTokens,
    reasoning_tokens: reasoningTokens,
  };
}
