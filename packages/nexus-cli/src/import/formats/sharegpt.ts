import { listUnder, type TranscriptFormat } from '../format.js';

/** Any other speaker keeps its name as its role. */
const ROLES = new Map<unknown, string>([
  ['human', 'user'],
  ['gpt', 'assistant'],
  ['chatgpt', 'assistant'],
  ['bing', 'assistant'],
  ['bard', 'assistant'],
]);
const CALLERS: readonly unknown[] = ['function_call', 'function-call', 'tool_call'];
const TOOLS: readonly unknown[] = ['observation', 'function_response', 'function-response', 'tool'];
/** Some data sets write calls into the reply's text, in a markup of their own. */
const CALL_MARKUP = /<(tool_call|functioncall)>/;

export const shareGpt: TranscriptFormat = {
  name: 'ShareGPT',
  recognises: (entry) => typeof entry.from === 'string' && 'value' in entry && !('role' in entry),
  unwrap: listUnder('conversations', 'conversation'),

  translate(message, calls, notes) {
    const { from, value, ...rest } = message;
    if (from === undefined) return message;
    if (TOOLS.includes(from)) return { ...rest, role: 'user', content: [calls.result({ value })] };
    if (CALLERS.includes(from)) {
      const content = calls.callsInText(value) ?? [{ type: from, value }];
      return { ...rest, role: 'assistant', content };
    }
    if (from !== 'system' && CALL_MARKUP.test(String(value))) {
      notes.add('has tool calls as markup in a message; they stay part of its text');
    }
    return { ...rest, role: ROLES.get(from) ?? from, content: value };
  },
};
