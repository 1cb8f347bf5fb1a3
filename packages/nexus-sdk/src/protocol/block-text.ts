import { isJsonObject } from './json-object.js';

/** OpenAI's two APIs, Anthropic and LangChain all put a text block's text under `text`. */
const TEXT_BLOCK_TYPES: readonly unknown[] = ['text', 'input_text', 'output_text'];

/** The text of one block of a message's content, or undefined if it is not a text block. */
export function blockText(block: unknown): string | undefined {
  if (typeof block === 'string') return block;
  if (!isJsonObject(block) || !TEXT_BLOCK_TYPES.includes(block.type)) return undefined;
  return typeof block.text === 'string' ? block.text : undefined;
}
