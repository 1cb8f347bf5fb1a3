// What differs between two requests, item by item and in words.

import {
  firstDifference,
  isJsonObject,
  jsonPointer,
  showDifference,
  textDigest,
} from '@rainlib/nexus-sdk/internal';
import { MISSING_MARKER } from '../calls/call-reader.js';
import { SpelledNumber } from '../exact-json.js';
import { remembered } from '../item.js';
import { fieldNames } from '../providers/index.js';
import { toolsOf } from '../step.js';
import { align, type Pair } from './align.js';
import {
  type CallBody,
  plainText,
  type RequestItem,
  type Sections,
  sectionsOf,
} from './request-sections.js';

export interface MarkedItem extends RequestItem {
  /** Absent if it is not known. */
  change?: 'same' | 'new' | 'changed' | 'removed';
  /** What a changed item was. */
  before?: RequestItem | undefined;
}

const CACHE_MARKERS = fieldNames('cacheMarkers');
/** LangChain adds the last two to a message. */
const DRAWN = [...fieldNames('drawn'), 'response_metadata', 'usage_metadata'];
/** What these hold is a tool's own data, in which any name may matter. */
const OWN_DATA = ['input', 'arguments', 'args', 'result', 'output', 'response', 'json'];
const KEPT_TURNS = fieldNames('keptTurns');

function isMissing(value: unknown): boolean {
  return isJsonObject(value) && MISSING_MARKER in value;
}

/** A value without its cache markers, in one spelling. In a message, what is drawn reads alike. */
export function essence(value: unknown, isMessage: boolean): unknown {
  if (value instanceof SpelledNumber) return /^-?\d+$/.test(value.text) ? value : Number(value);
  if (Array.isArray(value)) {
    return value.map((item) => essence(item, isMessage)).filter((item) => item !== undefined);
  }
  if (!isJsonObject(value)) return value;
  const members = Object.keys(value)
    .filter((key) => !CACHE_MARKERS.includes(key))
    .sort()
    .map((key) => {
      if (isMessage && DRAWN.includes(key)) return [key, '…'];
      return [key, essence(value[key], isMessage && !OWN_DATA.includes(key))];
    })
    .filter(([, member]) => member !== undefined);
  if (members.length === 0 && Object.keys(value).length > 0) return undefined;
  const kept = Object.fromEntries(members);
  if (!isMessage) return kept;
  // A text must become a list of blocks to carry a cache marker.
  if (kept.type === 'text' && members.length === 2 && 'text' in kept) return kept.text;
  const [only, ...more] = Array.isArray(kept.content) ? kept.content : [];
  return typeof only === 'string' && more.length === 0 ? { ...kept, content: only } : kept;
}

const digestOf = (message: unknown) => textDigest(JSON.stringify(essence(message, true)) ?? '');
/** Each request repeats the very objects of the one before, so each is read once. */
const knownDigestOf = remembered<object, string>(digestOf);

function comparable({ view, value }: RequestItem): unknown {
  return essence(value, view !== undefined);
}

function messageKey({ value }: RequestItem): string {
  return typeof value === 'object' && value !== null ? knownDigestOf(value) : digestOf(value);
}

/** Two messages in one place are an edit only if they are of one tool call, or say the same. */
function subjectOf(item: RequestItem): string {
  const view = item.view?.();
  const tools = toolsOf(view).map(({ phase, callId }) => [phase === 'called', callId]);
  return JSON.stringify([
    view?.role,
    tools.length > 0 ? tools : (plainText(item) ?? messageKey(item)),
  ]);
}

/** The order of tools and of settings is no change, so they pair by name. */
function pairByName(before: RequestItem[], after: RequestItem[]): Pair<RequestItem>[] {
  const left = new Map<unknown, RequestItem[]>();
  for (const item of before) left.set(item.name, [...(left.get(item.name) ?? []), item]);
  const pairs = after.map((item): Pair<RequestItem> => {
    const old = left.get(item.name)?.shift();
    return old ? [old, item] : [undefined, item];
  });
  return pairs.concat([...left.values()].flat().map((item) => [item, undefined]));
}

function mark([before, after]: Pair<RequestItem>): MarkedItem[] {
  const item = (after ?? before) as RequestItem;
  // Bedrock's cache marker is an item of its own.
  if (!before || !after) {
    if (comparable(item) === undefined) return after ? [{ ...after, change: 'same' }] : [];
    return [{ ...item, change: after ? 'new' : 'removed' }];
  }
  const isSame = after.view
    ? messageKey(before) === messageKey(after)
    : before.value === after.value || !firstDifference(comparable(before), comparable(after));
  const { name, value, view } = after;
  return [
    { name, value, view, change: isSame ? 'same' : 'changed', before: isSame ? undefined : before },
  ];
}

/**
 * A request's sections, marked with what changed since `previous`. Where either has a missing part,
 * nothing in that section is marked.
 */
export function compareRequests(request: CallBody, previous?: CallBody): Sections<MarkedItem> {
  const after = sectionsOf(request);
  if (!previous || isMissing(previous.value)) return after;
  const before = sectionsOf(previous);
  const compare = (name: keyof Sections, pair: typeof pairByName): MarkedItem[] =>
    [before, after].some((sections) => sections[name].some(({ value }) => isMissing(value)))
      ? after[name]
      : pair(before[name], after[name]).flatMap(mark);

  // The missing start of a list of messages may have held the system prompt.
  const hidesSystem = [before, after].some(({ messages }) => isMissing(messages[0]?.value));
  const isKept = ({ name = '' }: RequestItem) => KEPT_TURNS.includes(name);
  const isUnknown = ({ value }: RequestItem) => isMissing(value);
  return {
    system: hidesSystem
      ? after.system
      : compare('system', (a, b) => align(a, b, [messageKey, () => ''])),
    messages: compare('messages', (a, b) => align(a, b, [messageKey, subjectOf])),
    tools: compare('tools', pairByName),
    settings: pairByName(before.settings, after.settings).flatMap((pair) =>
      pair.some((item) => item && (isKept(item) || isUnknown(item))) ? (pair[1] ?? []) : mark(pair),
    ),
  };
}

/** Each sentence that differs. A date that changes in every request must not hide the rest. */
export function textChanges(before: string, after: string): string[] {
  const sentences = (text: string) => text.split(/(?<=\n|[.!?] )/);
  return align(sentences(before), sentences(after), [(sentence) => sentence, () => ''])
    .filter(([left, right]) => left !== right)
    .map(([left, right]) =>
      left?.trim() === right?.trim() ? fromTo(left, right) : fromTo(left?.trim(), right?.trim()),
    );
}

function fromTo(left: unknown, right: unknown): string {
  return showDifference({ left, right }).join(' → ');
}

/** Where two values first differ, with both sides. */
export function valueChange(before: unknown, after: unknown): string | undefined {
  const found = firstDifference(before, after);
  if (!found) return undefined;
  const place = found.path.length > 0 ? `at ${jsonPointer(found.path)}, ` : '';
  return place + fromTo(found.left, found.right);
}

/** Why an item is marked, with the old value and the new. */
export function reasonsFor(item: MarkedItem): string[] {
  const { before, change = 'same' } = item;
  if (change === 'same') return [];
  const shown = (each: RequestItem) => plainText(each) ?? comparable(each);
  if (change === 'new') return [fromTo(undefined, shown(item))];
  if (change === 'removed') return [fromTo(shown(item), undefined)];
  if (!before) return [];
  const [old, next] = [plainText(before), plainText(item)];
  if (old !== undefined && next !== undefined && old !== next) return textChanges(old, next);
  return [valueChange(comparable(before), comparable(item)) ?? fromTo(before.value, item.value)];
}

/** All that is marked, but for the messages: a phrase for each change. */
export function describeSetUp({ system, tools, settings }: Sections<MarkedItem>): string[] {
  const told = (place: string, item: MarkedItem) =>
    reasonsFor(item).map((reason) => `${place}: ${reason}`);
  return [
    ...system.flatMap((item) => told('system prompt', item)),
    ...tools.flatMap((item) => {
      if (item.change === 'new') return `tool ${item.name} added`;
      return item.change === 'removed'
        ? `tool ${item.name} removed`
        : told(`tool ${item.name}`, item);
    }),
    ...settings.flatMap((item) => told(item.name ?? '', item)),
  ];
}

/** What became of the earlier messages. Those that only follow them are the usual growth. */
export function describeHistory(messages: readonly MarkedItem[]): string[] {
  const removed = messages.filter(({ change }) => change === 'removed');
  const sent = messages.filter(({ change }) => change !== 'removed');
  const lastKept = sent.findLastIndex(({ change }) => change !== 'new');
  const plural = removed.length === 1 ? '' : 's';
  return [
    ...(removed.length > 0 ? [`${removed.length} earlier message${plural} removed`] : []),
    ...sent
      .slice(0, lastKept + 1)
      .flatMap((item, at) => reasonsFor(item).map((reason) => `message ${at + 1}: ${reason}`)),
  ];
}
