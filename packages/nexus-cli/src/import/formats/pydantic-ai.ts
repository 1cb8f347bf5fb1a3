import { fieldsIn, type JsonObject, objectsIn } from '@rainlib/nexus-sdk/internal';
import { textBlock, thinkingBlock, UnnamedCalls } from '../content.js';
import type { TranscriptFormat, Turn } from '../format.js';
import type { Notes } from '../notes.js';

/** A call that was `skipped` did not fail: the model is told so in an ordinary result. */
const FAILED_OUTCOMES: readonly unknown[] = ['failed', 'denied', 'interrupted', 'retried'];

/** A prompt is a string, or a list of strings and media that say their `kind`. */
function promptBlocks(content: unknown): unknown[] {
  return [content].flat().map((item) => {
    if (typeof item === 'string') return textBlock(item);
    const { kind, ...fields } = fieldsIn(item);
    return kind === 'text-content' ? textBlock(fields.content) : { type: kind, ...fields };
  });
}

function toBlocks(part: JsonObject, calls: UnnamedCalls, notes: Notes): unknown[] {
  const { part_kind: kind, timestamp, ...fields } = part;
  const { content, args, tool_name: name, tool_call_id: id, outcome, ...unused } = fields;
  const known = (blocks: unknown[]) => {
    notes.dropped(unused);
    return blocks;
  };
  switch (kind) {
    case 'system-prompt':
    case 'user-prompt':
    case 'text':
      return known(promptBlocks(content));
    case 'thinking':
      return known([thinkingBlock(content)]);
    case 'tool-call':
    case 'builtin-tool-call':
      return known([calls.call({ id, name, value: args })]);
    case 'tool-return':
    case 'builtin-tool-return': {
      const failed = FAILED_OUTCOMES.includes(outcome);
      const succeeded = (outcome ?? 'success') === 'success';
      return known([calls.result({ id, name, value: content, failed, succeeded })]);
    }
    case 'retry-prompt':
    case 'retry-feedback':
      if (name) return known([calls.result({ id, name, value: content, failed: true })]);
      if (typeof content === 'string') return known([textBlock(content)]);
  }
  return [{ type: kind, ...fields }];
}

export const pydanticAi: TranscriptFormat = {
  name: 'Pydantic AI history',
  recognises: ({ parts }) => objectsIn(parts).some((part) => 'part_kind' in part),

  read({ entries, fields: { id, ...others } }, notes) {
    notes.dropped(others);
    const calls = new UnnamedCalls();
    const turns: Turn[] = [];
    let lastInstructions: unknown;
    entries.map(fieldsIn).forEach((entry, at) => {
      const { kind, parts, timestamp, instructions, model_name: model, usage, ...unused } = entry;
      if (!Array.isArray(parts)) throw new TypeError(`message ${at + 1}: "parts" must be a list`);
      notes.dropped(unused);
      calls.nextMessage();
      const blocksOf = (part: unknown) => toBlocks(fieldsIn(part), calls, notes);
      if (kind === 'response') {
        const message = { role: 'assistant', content: parts.flatMap(blocksOf), model, usage };
        turns.push({ message, time: timestamp });
        return;
      }
      // Every request repeats the instructions.
      if (instructions && instructions !== lastInstructions) {
        turns.push({ message: { role: 'system', content: instructions } });
        lastInstructions = instructions;
      }
      for (const part of parts.map(fieldsIn)) {
        const role = part.part_kind === 'system-prompt' ? 'system' : 'user';
        turns.push({
          message: { role, content: blocksOf(part) },
          time: part.timestamp ?? timestamp,
        });
      }
    });
    return { id, turns };
  },
};
