import {
  foldCase,
  type MessagePart,
  remembered,
  type ToolView,
  type TranscriptEntry,
  toolParts,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, MODEL_PIECE } from '@rainlib/nexus-sdk/internal';
import { shownTexts } from '../json-value.js';
import { bodyOf, type Session } from './session.js';

/** Nobody steps through more, and one letter would otherwise match millions of times. */
export const MAX_MATCHES = 10_000;

export interface Match {
  /** The index of its event. */
  index: number;
  /** Absent if only the inspector shows it. */
  entry?: TranscriptEntry;
  /** How many matches the entry draws before it. */
  nth: number;
}

/** Folded texts, and the index of the event that they are from. */
type Said = [index: number, texts: string[]];

const folded = (value: unknown, withKeys?: boolean) =>
  value === undefined ? [] : Array.from(shownTexts(value, withKeys), foldCase);

const textsOf = remembered((part: MessagePart): string[] => {
  if (part.kind === 'gap') return [];
  if (part.kind === 'text' || part.kind === 'aside') return [foldCase(part.text)];
  if (part.kind === 'json') return folded(part.value);
  const own = toolParts(part).flatMap((each) =>
    each.kind === 'text' ? folded(each.text) : textsOf(each),
  );
  return [...folded(part.partialResult), ...own];
});

const storedTexts = remembered((event: SessionContent): string[] => {
  const body = bodyOf(event);
  return body.state === 'loaded' ? folded(body.value, false) : [];
});

/** What an entry draws, in the order in which it does. */
function saidBy(entry: TranscriptEntry, { steps }: Session): Said[] {
  const { view, runs, failure, indexes, copies } = entry;
  // A call with no reply to show does not draw its request.
  if (view?.kind === 'json' && isCallBookkeeping(steps[entry.index]?.schema ?? '')) return [];
  // A streamed message is whole only at its last event.
  const isOwn = (at: number) => steps[at]?.type.startsWith('message.') && !copies.includes(at);
  const index = indexes.findLast(isOwn) ?? entry.index;
  const ofTool = (tool: ToolView): Said[] => {
    const { outcomes = [], result } = runs.get(tool) ?? {};
    const heading = [...new Set([tool.name ?? result?.view.name ?? '', tool.callId])].map(foldCase);
    const ends = outcomes.map((end): Said => [end.index, textsOf(end.view)]);
    return [[index, heading], [index, textsOf(tool)], ...ends];
  };
  const asides = view?.kind === 'tool' && view.phase === 'called' ? (view.asides ?? []) : [];
  const parts = view?.kind === 'message' ? view.parts : [...asides, ...(view ? [view] : [])];
  return [
    [index, (steps[index]?.about?.lines ?? []).map(foldCase)],
    ...parts.flatMap((part): Said[] =>
      part.kind === 'tool' ? ofTool(part) : [[index, textsOf(part)]],
    ),
    [
      failure?.index ?? index,
      folded(view?.kind === 'message' ? (view.error ?? failure?.error) : failure?.error),
    ],
  ];
}

/**
 * Each place at which the conversation shows the query. Any other text that holds it, such as a
 * tool's description in a request, counts once, at the first event that has it.
 */
export function findInSession(session: Session, query: string): Match[] {
  const wanted = foldCase(query);
  if (wanted === '') return [];
  const { events, extents } = session;
  const holds = (text: string) => text.includes(wanted);
  const matches: Match[] = [];
  const counted = new Set<string>();
  const count = (index: number) => {
    for (const text of storedTexts(events[index] as SessionContent)) {
      if (holds(text)) counted.add(text);
    }
  };
  for (const entry of extents.keys()) {
    let nth = 0;
    for (const [index, texts] of saidBy(entry, session)) {
      for (const text of texts.filter(holds)) {
        counted.add(text);
        const times = text.split(wanted, MAX_MATCHES - matches.length + 1).length - 1;
        for (let time = 0; time < times; time++) matches.push({ index, entry, nth: nth++ });
      }
    }
    if (nth > 0) entry.indexes.forEach(count);
    if (matches.length >= MAX_MATCHES) break;
  }
  for (const [index, event] of events.entries()) {
    if (matches.length >= MAX_MATCHES) break;
    // A piece is a stretch of a large body's JSON, cut anywhere.
    if (event.replay.schema === MODEL_PIECE.schema) continue;
    const before = counted.size;
    count(index);
    if (counted.size > before) matches.push({ index, nth: 0 });
  }
  return matches.sort((a, b) => a.index - b.index);
}
