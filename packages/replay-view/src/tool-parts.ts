import { blockText, fieldsIn, isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { diffLines } from 'diff';
import { ENCRYPTED } from './content.js';
import { withJsonParsed, writtenKeys } from './exact-json.js';
import { remembered } from './item.js';
import type { AsidePart, JsonView, TextPart, ToolView } from './view.js';

export type ToolPart = TextPart | AsidePart | JsonView;

/** The label of an aside whose lines each begin with `-`, `+` or a space. */
export const EDIT = 'edit';

/** What the editing tools in common use call the text before and after. */
const EDIT_KEYS = [
  ['old', 'new'],
  ['old_string', 'new_string'],
  ['old_str', 'new_str'],
  ['old_text', 'new_text'],
  ['oldString', 'newString'],
  ['oldText', 'newText'],
] as const;

/** Texts that differ in more lines than this are slow to compare, and show one after the other. */
const MAX_EDITED_LINES = 1000;

/** Tools that OpenAI or Google runs itself, and whose results it need not send. */
const HOSTED_TOOLS =
  /^((web_search|file_search|code_interpreter|image_generation)_call|GOOGLE_(SEARCH_\w+|MAPS)|FILE_SEARCH|URL_CONTEXT)$/;

function asPart(value: unknown): ToolPart {
  return typeof value === 'string' ? { kind: 'text', text: value } : { kind: 'json', value };
}

function without(object: JsonObject, keys: readonly string[]): ToolPart[] {
  const kept = writtenKeys(object).filter((key) => !keys.includes(key));
  return kept.length > 0 ? [asPart(Object.fromEntries(kept.map((key) => [key, object[key]])))] : [];
}

/** An edit's other arguments, and then its diff. Undefined for anything else. */
function editParts(value: unknown): ToolPart[] | undefined {
  const edit = fieldsIn(value);
  if (Array.isArray(edit.edits)) {
    const each = edit.edits.map(editParts);
    if (each.length === 0 || each.includes(undefined)) return undefined;
    return [...without(edit, ['edits']), ...(each as ToolPart[][]).flat()];
  }
  const keys = EDIT_KEYS.find((pair) => pair.every((key) => typeof edit[key] === 'string'));
  if (!keys) return undefined;
  const [before = '', after = ''] = keys.map((key) => edit[key] && `${edit[key]}\n`) as string[];
  const changes = diffLines(before, after, { maxEditLength: MAX_EDITED_LINES }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  const lines = changes.flatMap(({ value: text, added, removed }) => {
    const sign = added ? '+' : removed ? '-' : ' ';
    return text
      .split('\n')
      .slice(0, -1)
      .map((line) => `${sign} ${line}`);
  });
  return [...without(edit, keys), { kind: 'aside', label: EDIT, text: lines.join('\n') }];
}

/** The value itself, unless it holds ciphertext, which then gives way to a word. */
function withoutCiphertext(value: unknown): unknown {
  if (!Array.isArray(value) && !isJsonObject(value)) return value;
  const members = Object.entries(value).map(([key, item]) => {
    const isCipher = /^encrypted_(content|stdout)$/.test(key) && typeof item === 'string';
    return [key, isCipher ? ENCRYPTED : withoutCiphertext(item)] as const;
  });
  if (members.every(([key, item]) => item === Reflect.get(value, key))) return value;
  return Array.isArray(value) ? members.map(([, item]) => item) : Object.fromEntries(members);
}

/** A row of data may have a `text` too, so a block of text has nothing else that could be lost. */
function isTextBlock(block: unknown): boolean {
  const { type, text, cache_control, ...others } = fieldsIn(block);
  return isJsonObject(block) && blockText(block) !== undefined && Object.keys(others).length === 0;
}

function resultParts(result: unknown): ToolPart[] {
  // An MCP server wraps its blocks.
  const { content, isError, ...others } = fieldsIn(result);
  const blocks = content && Object.keys(others).length === 0 ? content : result;
  if (!Array.isArray(blocks) || !blocks.some(isTextBlock))
    return [asPart(withoutCiphertext(result))];
  return [
    ...(isError ? [asPart({ isError })] : []),
    ...blocks.map((block) => (isTextBlock(block) ? asPart(blockText(block)) : asPart(block))),
  ];
}

/** How a tool's arguments, result or error read: an edit as a diff, and text as text. */
export const toolParts = remembered(({ phase, name = '', value }: ToolView): ToolPart[] => {
  if (value === undefined) return [];
  if (value === null && HOSTED_TOOLS.test(name)) {
    return [{ kind: 'aside', label: 'not reported', text: '' }];
  }
  if (phase !== 'called') return resultParts(value);
  return editParts(withJsonParsed(value)) ?? [asPart(value)];
});
