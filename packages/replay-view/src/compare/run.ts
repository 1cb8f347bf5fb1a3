// A session or a tape as the steps that two runs of an agent can be compared by.

import type { AiMetadata, SessionContent } from '@rainlib/nexus-sdk';
import {
  isCallBookkeeping,
  isJsonObject,
  readUsage,
  storedApi,
  type TapeCall,
  type TapeContent,
  type TapeStep,
  type TapeTool,
} from '@rainlib/nexus-sdk/internal';
import { CallReader } from '../calls/call-reader.js';
import { decodePayload } from '../decode.js';
import { withJsonParsed } from '../exact-json.js';
import { findModelCalls, type ModelCall } from '../model-calls.js';
import { aboutSession, isFailure, listAt, readStep } from '../step.js';
import { buildTranscript, type ToolRun, type TranscriptEntry } from '../transcript.js';
import type { MessagePart, ReplayStep, ReplayView, ToolView } from '../view.js';
import { essence } from './request-changes.js';
import type { CallBody } from './request-sections.js';

export interface RunStep {
  /** A `prompt` is a system prompt whose request was not kept. */
  kind: 'input' | 'prompt' | 'call' | 'tool';
  agent?: string | undefined;
  /** How many tools it ran inside. */
  depth: number;
  /** A tool's name, or a message's role. */
  name: string;
  /** Of a tool. */
  arguments?: unknown;
  /** The parts of a message or a reply, or a tool's outcome. Undefined if its body is gone. */
  value: unknown[] | undefined;
  failed?: boolean;
  /** Of a model call, if it is whole. */
  request?: CallBody | undefined;
  /** Of a model call: its tokens and its time, where they are known. */
  ai?: AiMetadata | undefined;
  /** Where a session has it. */
  event?: SessionContent | undefined;
}

export const TOTALS = {
  calls: 'Model calls',
  tools: 'Tool runs',
  input_tokens: 'Tokens in',
  output_tokens: 'Tokens out',
  model_ms: 'Time in the model (ms)',
  elapsed_ms: 'Time in all (ms)',
  failures: 'Failures',
} as const;

export interface Run {
  steps: RunStep[];
  /** What is not known is null. */
  totals: Record<keyof typeof TOTALS, number | null>;
}

/** A tape has no times. */
function runOf(steps: RunStep[], elapsedMs?: number): Run {
  const calls = steps.filter(({ kind }) => kind === 'call');
  const isRecorded = calls.length > 0 && calls.every(({ ai }) => ai);
  // A failure may have no tokens. An answer with none leaves the sum unknown.
  const sumOf = (name: 'inputTokens' | 'outputTokens' | 'durationMs') =>
    isRecorded && calls.every(({ ai, failed }) => failed || ai?.[name] !== undefined)
      ? calls.reduce((sum, { ai }) => sum + (ai?.[name] ?? 0), 0)
      : null;
  const totals = {
    calls: isRecorded ? calls.length : null,
    tools: steps.filter(({ kind }) => kind === 'tool').length,
    input_tokens: sumOf('inputTokens'),
    output_tokens: sumOf('outputTokens'),
    model_ms: elapsedMs === undefined ? null : sumOf('durationMs'),
    // An imported transcript that has no times gives all its events the same one.
    elapsed_ms: elapsedMs || null,
    failures: steps.filter(({ failed }) => failed).length,
  };
  return { steps, totals };
}

/** A stack names lines of the code, and a provider's message often the request's ID. */
function failureOf(error: unknown): unknown {
  if (!isJsonObject(error)) return { failed: error };
  return { failed: error.status ?? error.message ?? error };
}

function partValue(part: MessagePart): unknown {
  if (part.kind === 'text') return part.text;
  if (part.kind === 'aside') return { [part.label]: part.text };
  if (part.kind === 'tool') return { [part.phase]: part.name, with: withJsonParsed(part.value) };
  return part.kind === 'json' ? essence(part.value, true) : '(possibly missing)';
}

function partsOf(view: ReplayView): unknown[] {
  if (view.kind === 'json') return [essence(view.value, true)];
  if (view.kind === 'tool') return [...(view.asides ?? []), view].map(partValue);
  const parts = view.parts.map(partValue).filter((part) => part !== '');
  return view.error === undefined ? parts : [...parts, failureOf(view.error)];
}

const hasBody = (view: ReplayView | undefined): view is ReplayView =>
  view !== undefined && !(view.kind === 'tool' && view.lacksBody);

function outcomeOf({ result, state }: ToolRun): unknown[] | undefined {
  if (!result) return [{ outcome: state }];
  if (result.view.lacksBody) return undefined;
  const { value } = result.view;
  return [result.kind === 'failed' ? failureOf(value) : withJsonParsed(value)];
}

/** The steps of a session, with each tool after the reply that asked for it and after its sub-agents. */
export async function runOfSession(events: readonly SessionContent[]): Promise<Run> {
  const steps = events.map(readStep);
  const stepAt = (index: number) => steps[index] as ReplayStep;
  const calls = findModelCalls(steps);
  const replies = new Map<number, ModelCall>();
  const requests = new Map<unknown, CallBody>();
  const reader = new CallReader(events);
  for (const call of calls.values()) {
    for (const index of [...call.reply, call.shownAt]) replies.set(index, call);
    const requested = events[call.requested ?? -1];
    const request = requested && (await reader.read(requested));
    if (request?.missing.length === 0) requests.set(call.ai.call, request);
  }
  const replyOf = ({ index, isFromRequest }: TranscriptEntry) =>
    isFromRequest ? undefined : replies.get(index);

  const all: RunStep[] = [];
  function addTool(entry: TranscriptEntry, tool: ToolView, run: ToolRun, depth: number): void {
    addEntries(run.work, depth + 1);
    all.push({
      kind: 'tool',
      agent: stepAt(entry.index).ai.agent,
      depth,
      name: tool.name ?? '',
      arguments: withJsonParsed(tool.value),
      value: tool.lacksBody ? undefined : outcomeOf(run),
      failed: run.state === 'failed',
      event: events[entry.index],
    });
  }

  /** The entries of one reply, or one entry that is of none. */
  function addGroup(entries: TranscriptEntry[], depth: number): void {
    const [first] = entries as [TranscriptEntry];
    const [step, call] = [stepAt(first.index), replyOf(first)];
    const views = entries
      .filter(
        ({ index, isFromRequest }) => isFromRequest || !isCallBookkeeping(stepAt(index).schema),
      )
      .flatMap(({ view, failure }) => (failure ? [view, stepAt(failure.index).view] : [view]));
    const role = first.view?.kind === 'message' ? first.view.role : undefined;
    const base = {
      agent: step.ai.agent,
      depth,
      value: views.every(hasBody) ? views.flatMap(partsOf) : undefined,
      event: events[first.index],
    };
    // A transcript with no calls, as from an import, still has the model's words.
    const isToolCall = first.view?.kind === 'tool' && first.view.phase === 'called';
    if (call || (calls.size === 0 && (role === 'assistant' || isToolCall))) {
      const failed = isFailure(stepAt(call?.ended ?? first.index));
      const request = requests.get(call?.ai.call);
      all.push({ ...base, kind: 'call', name: 'model', failed, request, ai: call?.ai });
    } else if (role === 'system' || role === 'developer') {
      if (!requests.has(step.ai.call)) all.push({ ...base, kind: 'prompt', name: 'system' });
    } else if (role ? role !== 'notice' : !first.view && step.type.startsWith('message.')) {
      all.push({ ...base, kind: 'input', name: role ?? 'unknown' });
    }
    for (const entry of entries) {
      for (const [tool, run] of entry.runs) addTool(entry, tool, run, depth);
    }
  }

  function addEntries(entries: readonly TranscriptEntry[], depth: number): void {
    const groups = new Map<object, TranscriptEntry[]>();
    for (const entry of entries) listAt(groups, replyOf(entry) ?? entry).push(entry);
    // Calls that run side by side begin in the same order each time, but do not end in it.
    const start = ([first]: TranscriptEntry[]) =>
      replyOf(first as TranscriptEntry)?.requested ?? (first as TranscriptEntry).index;
    for (const group of [...groups.values()].sort((a, b) => start(a) - start(b)))
      addGroup(group, depth);
  }

  addEntries(
    buildTranscript(steps).filter(({ parent }) => !parent),
    0,
  );
  // A label or a score may come days later.
  const timed = events.filter((event) => !aboutSession(event));
  const times = [timed[0], timed.at(-1)].map((event) => Date.parse(event?.startedAt ?? ''));
  return runOf(all, Number(times[1]) - Number(times[0]) || 0);
}

function tapedCall({ request, reply }: TapeCall): Partial<RunStep> & Pick<RunStep, 'value'> {
  const { status = 200, broken, body } = reply;
  const asked = { request: { api: request.api, value: request.body }, ai: {} };
  if (status >= 400 || broken) {
    return {
      ...asked,
      failed: true,
      value: [{ failed: broken ? 'the connection broke' : status }],
    };
  }
  try {
    const api = storedApi(request.api);
    if (api && isJsonObject(body)) {
      const views = api.mapReply(body).map(({ schema, payload }) => decodePayload(schema, payload));
      return { ...asked, value: views.flatMap(partsOf), ai: readUsage(api.summarize(body).usage) };
    }
  } catch {
    // A tape may be edited by hand. A reply of another shape is compared whole.
  }
  return { ...asked, value: [essence(body, true)] };
}

function tapedTool(tool: TapeTool): Partial<RunStep> & Pick<RunStep, 'value'> {
  const failed = 'error' in tool;
  const result = 'result' in tool ? withJsonParsed(tool.result) : { outcome: 'unknown' };
  return {
    arguments: withJsonParsed(tool.arguments),
    failed,
    value: [failed ? failureOf(tool.error) : result],
  };
}

/** The steps of a tape, in the order that `runOfSession` gives. */
export function runOfTape(tape: TapeContent): Run {
  const inside = new Map<number | undefined, TapeStep[]>();
  for (const step of tape.steps)
    listAt(inside, 'user' in step ? undefined : step.within).push(step);
  const stepsIn = (tool: number | undefined, depth: number): RunStep[] =>
    (inside.get(tool) ?? []).flatMap((step): RunStep[] => {
      if ('user' in step) return [{ kind: 'input', depth, name: 'user', value: [step.user] }];
      const { agent } = step;
      if ('call' in step)
        return [{ kind: 'call', agent, depth, name: 'model', ...tapedCall(step) }];
      const own: RunStep = { kind: 'tool', agent, depth, name: step.name, ...tapedTool(step) };
      return [...stepsIn(step.tool, depth + 1), own];
    });
  return runOf(stepsIn(undefined, 0));
}
