// The Python SDK saves items of the Responses API, which need no translation. JavaScript's has
// its own names for calls and their results.

import { fieldsIn, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { toolCall, toolResult } from '../content.js';
import { listUnder, type TranscriptFormat } from '../format.js';

const RESULT_TYPE = /_(result|output)$/;
/** The SDK marks a call that was refused or cut short as `incomplete`. */
const FAILED_STATUSES: readonly unknown[] = ['failed', 'incomplete'];

function translate(item: JsonObject): unknown {
  const { type, callId: id, name, status, ...fields } = item;
  if (typeof id !== 'string') return item;
  const { id: itemId, ...rest } = fields;
  if (RESULT_TYPE.test(String(type))) {
    const { output, ...extra } = rest;
    const { type: outputType, text } = fieldsIn(output);
    const value = outputType === 'text' ? text : output;
    const failed = FAILED_STATUSES.includes(status);
    return { id: itemId, role: 'user', content: [toolResult({ id, name, value, failed, extra })] };
  }
  const { arguments: args, action, actions, operation, code, ...extra } = rest;
  const value = args ?? action ?? actions ?? operation ?? code;
  const call = toolCall({ id, name: name ?? type, value, extra });
  return { id: itemId, role: 'assistant', content: [call] };
}

export const openAiAgents: TranscriptFormat = {
  name: 'OpenAI Agents SDK items',
  recognises: ({ type, callId }) => typeof type === 'string' && typeof callId === 'string',
  unwrap: listUnder('items', 'input'),
  translate,
};
