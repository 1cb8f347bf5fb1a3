import { isShortString, readUsage } from '@rainlib/nexus-sdk/internal';
import { aiOf, memberOf, type Report } from './names.js';

/** Far beyond any model's context, and low enough that no sum leaves the safe integers. */
const MAX_TOKENS = 1_000_000_000;

/** What one event says of a model call. A count that it does not give is null. */
export interface Usage {
  call: string | undefined;
  input_tokens: number | null;
  output_tokens: number | null;
}

function tokens(value: unknown): number | null {
  const sensible = typeof value === 'number' && Number.isInteger(value);
  return sensible && value >= 0 && value <= MAX_TOKENS ? value : null;
}

function counted(call: string | undefined, input: unknown, output: unknown): Usage | undefined {
  const usage = { call, input_tokens: tokens(input), output_tokens: tokens(output) };
  return (call ?? usage.input_tokens ?? usage.output_tokens) === null ? undefined : usage;
}

/** From `nexus.ai`, or else from the body. An event of a call repeats the call's usage there. */
export function usageOf({ span }: Report): Usage | undefined {
  const ai = aiOf(span);
  // An earlier message was counted when the model wrote it, if that was recorded at all.
  if (ai.source === 'history') return undefined;
  const call = isShortString(ai.call) ? (ai.call as string) : undefined;
  const usage = counted(call, ai.input_tokens, ai.output_tokens);
  if (usage) return usage;
  const given = memberOf(span.output_preview, 'usage');
  if (given === undefined) return undefined;
  const { inputTokens, outputTokens } = readUsage(given);
  return counted(undefined, inputTokens, outputTokens);
}
