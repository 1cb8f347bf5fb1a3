import {
  fieldsIn,
  geminiRole,
  isGeminiMessage,
  readGeminiPart,
  respelled,
} from '@rainlib/nexus-sdk/internal';
import { UnnamedCalls } from '../content.js';
import { listUnder, type TranscriptFormat } from '../format.js';
import type { Notes } from '../notes.js';
import { readMessages } from './message-list.js';

function toContent(parts: unknown, calls: UnnamedCalls, notes: Notes): unknown[] {
  return [parts].flat().map((part) => {
    const { block, tool, rest } = readGeminiPart(part);
    if (!block && !tool) return rest;
    notes.dropped(rest);
    if (!tool) return block;
    if (tool.type === 'tool.called') return calls.call(tool);
    return calls.result({ ...tool, failed: tool.type === 'tool.failed' });
  });
}

export const gemini: TranscriptFormat = {
  name: 'Gemini contents',
  recognises: isGeminiMessage,
  unwrap: listUnder('contents', 'history'),

  read({ entries, fields }, notes) {
    const { systemInstruction, system_instruction: snakeCase, config, ...others } = fields;
    const { systemInstruction: configured, ...settings } = respelled(config);
    const prompt = systemInstruction ?? snakeCase ?? configured;
    const parts = fieldsIn(prompt).parts ?? prompt;
    const system = prompt ? toContent(parts, new UnnamedCalls(), notes) : others.system;
    const source = { entries, fields: { ...others, config: settings, system } };
    return readMessages(source, notes, (message, calls) => {
      const { role, parts, ...rest } = message;
      if (!parts) return message;
      return { ...rest, role: geminiRole(role), content: toContent(parts, calls, notes) };
    });
  },
};
