import type { SessionContent } from '@rainlib/nexus-sdk';
import {
  isCallBookkeeping,
  isIdentifier,
  isJsonObject,
  isMcpFailure,
  readTapeText,
  type TapeCall,
  type TapeContent,
  type TapeStep,
  type TapeTool,
} from '@rainlib/nexus-sdk/internal';
import { CallReader } from '../calls/call-reader.js';
import { factsOf } from '../calls/rebuild-calls.js';
import { labelsOf } from '../compare/request-sections.js';
import { decodePayload } from '../decode.js';
import { parseExactJson, withJsonParsed } from '../exact-json.js';
import { describeGap, findGaps } from '../sequence-gaps.js';
import { stepOf } from '../step.js';
import type { ReplayStep } from '../view.js';
import { type Outlined, type OutlinedTool, outline } from './outline.js';
import { hasOmitted, type RecordedCall, readCall, replyOf, whyNoBody } from './read-call.js';
import { Replacer } from './replace.js';
import { writeTape } from './write.js';

/** For whoever offers a tape to show beside it. */
export const TAPE_NOTICE =
  "A tape holds the session's words, and no erasure reaches it. Read it before you commit it.";

export interface MakeTapeOptions {
  /** Keeps only this agent, and those that it started. */
  agent?: string | undefined;
  /** Pairs of an old text and the new one that takes its place everywhere. */
  replace?: readonly (readonly [string, string])[] | undefined;
}

export interface MadeTape {
  text: string;
  /** What the tape lacks, in words for its maker. */
  notes: string[];
}

function refuse(reason: string): Error {
  return new Error(`no tape can be made: ${reason}`);
}

/** Unlike `readStep`, it leaves requests unread: what only a request holds is no step of a tape. */
function stepFrom(event: SessionContent): ReplayStep {
  const { text, replay } = event;
  const isRead = text !== undefined && !isCallBookkeeping(replay.schema);
  return stepOf(event, isRead ? decodePayload(replay.schema, parseExactJson(text)) : undefined);
}

function checkCalls(all: Outlined[], steps: ReplayStep[], agent: string | undefined): void {
  const calls = all.filter(({ kind }) => kind === 'call');
  if (new Set(calls.map(({ from }) => steps[from]?.customer)).size > 1) {
    throw refuse('the session has calls of several customers, so choose one');
  }
  if (calls.length > 0) return;
  const agents = [...new Set(steps.flatMap(({ ai }) => (ai.call && ai.agent) || []))];
  if (agent === undefined) {
    throw refuse(
      "the session holds no model's request, as one that was imported or recorded by hand; a tape needs calls that a tap recorded",
    );
  }
  const known =
    agents.length > 0 ? `those that did are ${agents.join(', ')}` : 'no named agent did';
  throw refuse(`no agent ${JSON.stringify(agent)} called a model in the session; ${known}`);
}

/** Nothing, for a tool that was paused or left, or whose value was not kept. */
function outcomeOf({ outcome, isSeen }: OutlinedTool, end: SessionContent): Partial<TapeTool> {
  const { kind, view } = outcome;
  const { value } = view;
  // Words are what the framework got, even if nobody saw whether they tell of a failure.
  const isWords = typeof value === 'string' && !factsOf(end).returns?.endsWith('generator');
  const isUntold = isSeen && ((kind === 'unknown' && !isWords) || end.ai?.finish === 'abandoned');
  if (kind === 'paused' || isUntold || view.lacksBody || hasOmitted(value)) return {};
  if (kind !== 'failed' || isMcpFailure(value)) return { result: value };
  return { error: isSeen || typeof value !== 'string' ? value : { message: value } };
}

function toolStep(tool: OutlinedTool, events: readonly SessionContent[]): Omit<TapeTool, 'tool'> {
  const { called, outcome, from, isSeen } = tool;
  const end = events[outcome.index] as SessionContent;
  const unread = [events[from], end].find((event) => isSeen && event?.text === undefined);
  if (unread)
    throw refuse(`a run of the tool ${called.name} ${whyNoBody(unread.contentUnavailable)}`);
  const body = isSeen ? parseExactJson(end.text as string) : undefined;
  const given = withJsonParsed(
    isJsonObject(body) && 'ran_with' in body ? body.ran_with : called.value,
  );
  return {
    name: called.name ?? '',
    id: called.callId || undefined,
    arguments: hasOmitted(given) ? '[masked]' : (given ?? null),
    returns: factsOf(end).returns,
    ...outcomeOf(tool, end),
  };
}

function callStep(call: RecordedCall): Omit<TapeCall, 'call'> {
  const { api, path, request: body } = call;
  const labels = labelsOf(body);
  const request = { api, ...(Object.keys(labels).length > 0 && { labels }), body };
  return { path, request, reply: replyOf(call) };
}

/**
 * The tape of one session's events, which come in replay order with their bodies. The same events
 * give the same text. Throws an error that says why, if they make no tape.
 */
export async function makeTape(
  events: readonly SessionContent[],
  { agent, replace = [] }: MakeTapeOptions = {},
): Promise<MadeTape> {
  const replay = events.map(stepFrom);
  const all = outline(replay, agent);
  checkCalls(all, replay, agent);
  const reader = new CallReader(events);
  const replacer = new Replacer(replace);
  const changed = <Fields extends object>(fields: Fields) =>
    Object.fromEntries(
      Object.entries(fields).map(([key, each]) => [key, replacer.value(each)]),
    ) as Fields;
  const notes = [...findGaps(replay).values()].slice(0, 1).map(describeGap);
  const numbers = new Map<Outlined | undefined, number>();
  const steps: TapeStep[] = [];
  let calls = 0;
  for (const each of all) {
    const place = {
      agent: replacer.value(each.agent),
      within: numbers.get(each.within),
      optional: each.optional || (each.kind === 'tool' && !each.isSeen) || undefined,
    };
    if (each.kind === 'user') steps.push({ user: replacer.value(each.text) });
    else if (each.kind === 'tool') {
      const tool = numbers.set(each, numbers.size + 1).size;
      const step = { tool, ...place, ...changed(toolStep(each, events)) };
      steps.push(step);
      if (each.isSeen && !('result' in step || 'error' in step)) {
        notes.push(
          `Tool ${tool}, ${step.name}, has no outcome to play, so a test must let it run.`,
        );
      }
    } else {
      const call = await readCall(each.call, replay, events, reader);
      if (typeof call !== 'string')
        steps.push({ call: ++calls, ...place, ...callStep(changed(call)) });
      else if (each.within || each.optional)
        notes.push(`A call inside a tool is left out: ${call}.`);
      else throw refuse(`call ${calls + 1} cannot be played, since ${call}`);
    }
  }
  const session = replacer.value((events[0] as SessionContent).replay.sessionId);
  if (!isIdentifier(session)) throw refuse('the replacement leaves no valid session ID');
  const [unused] = replacer.unused;
  if (unused !== undefined)
    throw refuse(`the session has no text ${JSON.stringify(unused)} to replace`);
  const text = writeTape({ session, steps });
  const holds = (whole: string, part: string) => whole.toLowerCase().includes(part.toLowerCase());
  for (const [old] of replace) {
    if (holds(text, old) && !replace.some(([, added]) => holds(added, old)))
      notes.push(
        `The tape still has ${JSON.stringify(old)}, as in another letter case or a number.`,
      );
  }
  return { text, notes: [...new Set(notes)] };
}

/** What a tape holds, with each request and reply whole and its numbers exact. Throws `TAPE_INVALID`. */
export function readTape(text: string): TapeContent {
  return readTapeText(text, parseExactJson);
}
