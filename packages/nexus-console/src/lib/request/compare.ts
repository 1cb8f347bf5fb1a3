import { displayJson, writtenKeys } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import { diffArrays } from 'diff';
import { messageView } from './message-view.js';

/** One message, tool or setting of a request. */
export interface Item {
  /** Of a tool or a setting. */
  name?: string | undefined;
  value: unknown;
  /** How it differs from the previous request. Absent if that is not known. */
  change?: 'same' | 'new' | 'changed' | 'removed';
  /** What a changed item was. */
  before?: unknown;
}

export type Sections = Record<'system' | 'messages' | 'tools' | 'settings', Item[]>;

const SYSTEM_FIELDS = ['system', 'instructions', 'system_instructions'];
const MESSAGE_FIELDS = ['messages', 'input'];

/** Comparing two long histories that share little would stall the page. */
const DIFF_TIMEOUT_MS = 1000;

const fieldsOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const roleOf = ({ value }: Item) => fieldsOf(value).role;
const isMissing = (value: unknown) => 'nexus.missing' in fieldsOf(value);
const textOf = ({ name, value }: Item) => displayJson([name, value]);

function toolName(tool: unknown): string | undefined {
  const { name, function: fn, custom, server_label: server, type } = fieldsOf(tool);
  return [name, fieldsOf(fn ?? custom).name, server, type].find((each) => typeof each === 'string');
}

/** Sorts the fields of a request, in any provider's shape. Every field lands in some section. */
function sectionsOf(request: unknown): Sections {
  const fields = fieldsOf(request);
  const items = (names: string[]) =>
    names.flatMap((name) => listOf(fields[name])).map((value) => ({ value }));
  const messages = items(MESSAGE_FIELDS);
  const first = messages.findIndex(
    (item) => !['system', 'developer'].includes(roleOf(item) as string),
  );
  const opening = messages.splice(0, first < 0 ? messages.length : first);
  const sorted = [...SYSTEM_FIELDS, ...MESSAGE_FIELDS, 'tools'];
  return {
    system: [...items(SYSTEM_FIELDS), ...opening],
    messages,
    tools: listOf(fields.tools).map((value) => ({ name: toolName(value), value })),
    settings: writtenKeys(fields)
      .filter((name) => !sorted.includes(name))
      .map((name) => ({ name, value: fields[name] })),
  };
}

/** Marks each item, and puts those that are gone where they were. */
function compareItems(
  before: Item[],
  after: Item[],
  isEdit: (old: Item, next: Item) => boolean,
): Item[] {
  if ([...before, ...after].some(({ value }) => isMissing(value))) return after;
  const runs = diffArrays(before.map(textOf), after.map(textOf), { timeout: DIFF_TIMEOUT_MS });
  if (!runs) return after;
  const [olds, nexts] = [[...before], [...after]];
  const marked: Item[] = [];
  let gone: Item[] = [];
  for (const { added, removed, count } of runs) {
    if (removed) {
      gone = olds.splice(0, count).map((item) => ({ ...item, change: 'removed' }));
      marked.push(...gone);
    } else if (added) {
      for (const item of nexts.splice(0, count)) {
        const old = gone.find((each) => each.change === 'removed' && isEdit(each, item));
        if (old) marked.splice(marked.indexOf(old), 1);
        gone = gone.filter((each) => each !== old);
        marked.push(
          old ? { ...item, change: 'changed', before: old.value } : { ...item, change: 'new' },
        );
      }
    } else {
      gone = [];
      olds.splice(0, count);
      marked.push(...nexts.splice(0, count).map((item): Item => ({ ...item, change: 'same' })));
    }
  }
  return marked;
}

/**
 * Two messages in one place are more often unrelated than one an edit of the other. They are taken
 * as one only if they differ outside what they say, as when a cache marker moves on.
 */
function readsTheSame(old: Item, next: Item): boolean {
  return displayJson(messageView(old.value, '')) === displayJson(messageView(next.value, ''));
}

/** The order of settings means nothing, so they are compared by name. */
function compareSettings(before: Item[], after: Item[]): Item[] {
  const names = new Set([...after, ...before].map((item) => item.name));
  const named = (items: Item[], name?: string) => items.filter((item) => item.name === name);
  return [...names].flatMap((name) =>
    compareItems(named(before, name), named(after, name), () => true),
  );
}

/**
 * A request's system prompt, messages, tools and settings, marked with what changed since the
 * previous one. Where either has a missing part, nothing in that section is marked.
 */
export function compareRequests(request: unknown, previous: unknown): Sections {
  const after = sectionsOf(request);
  if (!isJsonObject(previous) || isMissing(previous)) return after;
  const before = sectionsOf(previous);
  // The missing start of a list of messages may have held the system prompt.
  const hidesSystem = [before, after].some(({ messages }) => isMissing(messages[0]?.value));
  return {
    system: hidesSystem ? after.system : compareItems(before.system, after.system, () => true),
    messages: compareItems(before.messages, after.messages, readsTheSame),
    tools: compareItems(before.tools, after.tools, (old, next) => old.name === next.name),
    settings: compareSettings(before.settings, after.settings),
  };
}
