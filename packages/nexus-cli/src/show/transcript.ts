import {
  buildTranscript,
  decodeNylorun,
  decodePayload,
  describeGap,
  findGaps,
  type MessagePart,
  NYLORUN_SCHEMA,
  parseExactJson,
  type ReplayStep,
  type ReplayView,
  stepOf,
  type ToolView,
  type TranscriptEntry,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { FORBIDDEN } from '../client/read-session.js';
import { inert } from '../output.js';
import { indented, measurements, valueText } from './text.js';

const TOOL_LABELS = { called: 'call', completed: 'result', failed: 'FAILED' } as const;
const NO_BODY = new Map([
  ['not_captured', 'not captured'],
  ['discarded', 'discarded by the capture policy'],
  [FORBIDDEN, 'this key lacks trace.content.view'],
]);
/** Begins each line of a sub-agent's work, once for each level. */
const NESTING = '| ';

/** An event with only what a transcript needs of it. */
export interface ShownStep extends ReplayStep {
  at: string;
  noBody: string;
}

/** A heading and the text under it. */
export interface Block {
  /** The steps that it shows. */
  steps: ShownStep[];
  /** More of it may yet arrive. */
  isOpen: boolean;
  lines: string[];
}

function decode(schema: string, payload: unknown): ReplayView {
  try {
    return schema === NYLORUN_SCHEMA ? decodeNylorun(payload) : decodePayload(schema, payload);
  } catch {
    return { kind: 'json', value: payload };
  }
}

export function toShownStep(event: SessionContent): ShownStep {
  const { text, replay, startedAt: at, contentUnavailable: reason = '' } = event;
  const isShown = text !== undefined && !isCallBookkeeping(replay.schema);
  const step = stepOf(event, isShown ? decode(replay.schema, parseExactJson(text)) : undefined);
  return { ...step, at, noBody: `(no body: ${NO_BODY.get(reason) ?? reason})` };
}

function toolTitle(tool: ToolView, call = tool): string {
  return `${TOOL_LABELS[tool.phase]} ${tool.name ?? call.name ?? tool.callId}`;
}

function toolBody({ asides = [], value, partialResult }: ToolView): string[] {
  const partial = partialResult === undefined ? [] : [`(result) ${valueText(partialResult)}`];
  return [...asides.map(partText), valueText(value), ...partial];
}

function partText(part: MessagePart): string {
  if (part.kind === 'tool') return `${toolTitle(part)}: ${valueText(part.value)}`;
  if (part.kind === 'aside') return `(${part.label}) ${part.text}`;
  if (part.kind === 'gap') return '(possibly missing)';
  return part.kind === 'text' ? part.text : valueText(part.value);
}

function describe(entry: TranscriptEntry, step: ShownStep): { title: string; body: string[] } {
  const { view, stream, call, repeats } = entry;
  const model = call?.ai.model ?? (view?.kind === 'message' ? view.model : undefined);
  const titled = (name: string, ...marks: unknown[]) =>
    [name, model && `(${model})`, ...marks].filter(Boolean).join(' ');
  if (isCallBookkeeping(step.schema)) {
    const body =
      call?.ended === undefined ? '(no reply was recorded)' : '(the reply has no message)';
    return { title: titled('model call'), body: [body] };
  }
  if (!view) return { title: titled(step.type), body: [step.noBody] };
  if (view.kind === 'json') return { title: titled(step.type), body: [valueText(view.value)] };
  if (view.kind === 'tool') return { title: titled(toolTitle(view)), body: toolBody(view) };
  if (repeats !== undefined) return { title: view.role, body: ['(the same prompt as before)'] };
  const failed = view.error !== undefined;
  const unfinished = stream === 'open' || stream === 'cut';
  return {
    title: titled(view.role, unfinished && 'unfinished', failed && 'FAILED'),
    body: [...view.parts.map(partText), ...(failed ? [valueText(view.error)] : [])],
  };
}

/**
 * A session as blocks for a terminal: deltas folded, and after each tool call the work of its
 * sub-agents and its result. Unless the steps are `fromStart`, a trace may have begun before them.
 */
export function* transcriptBlocks(steps: readonly ShownStep[], fromStart = true): Generator<Block> {
  const stepAt = (index: number) => steps[index] as ShownStep;
  const hasManyCustomers = new Set(steps.map(({ customer }) => customer)).size > 1;

  function lines(
    step: ShownStep,
    depth: number,
    title: string,
    facts: string,
    body: string[],
  ): string[] {
    const customer = step.customer ? `[customer ${step.customer}]` : '[no customer]';
    const agent = step.ai.agent && `[${step.ai.agent}]`;
    const heading = [step.at, hasManyCustomers && customer, agent, title, facts].filter(Boolean);
    const all = ['', inert(heading.join('  ')), ...body.flatMap(indented)];
    const margin = NESTING.repeat(depth);
    return all.map((line) => (line ? margin + line : margin.trimEnd()));
  }

  function* blocksOf(entry: TranscriptEntry, depth: number): Generator<Block> {
    const { call, runs } = entry;
    const step = stepAt(entry.index);
    const { title, body } = describe(entry, step);
    const results = [...runs.values()].map(({ result }) => result?.index);
    yield {
      steps: entry.indexes.filter((index) => !results.includes(index)).map(stepAt),
      isOpen: entry.stream === 'open' || (call !== undefined && call.ended === undefined),
      lines: lines(step, depth, title, measurements(call?.ai ?? step.ai), body),
    };
    for (const [tool, { work, result }] of runs) {
      for (const child of work) yield* blocksOf(child, depth + 1);
      if (!result) continue;
      const [outcome, name] = [stepAt(result.index), toolTitle(result.view, tool)];
      const text = lines(outcome, depth, name, measurements(outcome.ai), toolBody(result.view));
      yield { steps: [outcome], isOpen: false, lines: text };
    }
  }

  const gaps = [...findGaps(steps, fromStart)].sort(([a], [b]) => b - a);
  function* gapsUpTo(index: number): Generator<Block> {
    for (let next = gaps.at(-1); next && next[0] <= index; next = gaps.at(-1)) {
      gaps.pop();
      yield { steps: [stepAt(next[0])], isOpen: false, lines: ['', `(${describeGap(next[1])})`] };
    }
  }
  for (const entry of buildTranscript(steps)) {
    if (entry.parent) continue;
    yield* gapsUpTo(entry.index);
    yield* blocksOf(entry, 0);
  }
  yield* gapsUpTo(steps.length);
}

export function transcriptLines(events: readonly SessionContent[]): string[] {
  return [...transcriptBlocks(events.map(toShownStep))].flatMap(({ lines }) => lines);
}
