import { fieldsIn, type JsonObject, objectsIn } from '@rainlib/nexus-sdk/internal';
import { textBlock, thinkingBlock, toolCall, toolResult } from '../content.js';
import type { TranscriptFormat } from '../format.js';
import { isGiven } from '../values.js';

const TOOL_PREFIX = 'tool-';

/** A tool part holds the call and, once its state says so, the outcome. */
function toolBlocks(part: JsonObject): unknown[] {
  const { type, toolCallId: id, toolName, state, ...fields } = part;
  // `args` and `result` are version 4's names.
  const { input, rawInput, args, output, result, errorText, ...extra } = fields;
  const name = toolName ?? String(type).slice(TOOL_PREFIX.length);
  const call = toolCall({ id, name, value: input ?? args ?? rawInput, extra });
  switch (state) {
    case 'output-available':
    case 'result':
      return [
        call,
        toolResult({ id, name, value: output ?? result, succeeded: state !== 'result' }),
      ];
    case 'output-error':
    case 'output-denied':
      return [call, toolResult({ id, name, value: errorText ?? state, failed: true })];
    default:
      return [call];
  }
}

function toBlocks(part: unknown): unknown[] {
  const fields = fieldsIn(part);
  if (fields.type === 'step-start') return [];
  if (fields.type === 'reasoning') return [thinkingBlock(fields.text ?? fields.reasoning)];
  const tool = fields.type === 'tool-invocation' ? fieldsIn(fields.toolInvocation) : fields;
  return typeof tool.toolCallId === 'string' ? toolBlocks(tool) : [part];
}

/**
 * Version 4 calls a tool call's `input` its `args`. Capture reads both, but a call without an ID stays
 * a block, and a session's name is made of its bytes.
 */
function renameArguments(part: unknown): unknown {
  const { args, ...fields } = fieldsIn(part);
  return fields.type === 'tool-call' && args !== undefined ? { input: args, ...fields } : part;
}

function translate(message: JsonObject): unknown {
  const { parts, toolInvocations, content, ...fields } = message;
  if (Array.isArray(content)) return { ...message, content: content.map(renameArguments) };
  const invocations = objectsIn(toolInvocations);
  const hasTools =
    invocations.length > 0 || objectsIn(parts).some(({ type }) => /^tool-/.test(String(type)));
  // Version 4 repeats the text of its parts in `content`.
  if ((isGiven(content) && !hasTools) || 'tool_calls' in message) return message;
  if (Array.isArray(parts) && parts.length > 0) {
    return { ...fields, content: parts.flatMap(toBlocks) };
  }
  if (!hasTools) return message;
  const text = isGiven(content) ? [textBlock(content)] : [];
  return { ...fields, content: [...invocations.flatMap(toolBlocks), ...text] };
}

export const aiSdk: TranscriptFormat = {
  name: 'AI SDK messages',
  recognises: ({ role, parts, toolInvocations, content }) =>
    role !== undefined &&
    (objectsIn(parts).some((part) => 'type' in part) ||
      Array.isArray(toolInvocations) ||
      objectsIn(content).some((part) => 'toolCallId' in part)),
  translate,
};
