import {
  buildTranscript,
  describeDoubt,
  describeGap,
  EDIT,
  FORBIDDEN,
  findGaps,
  type MessagePart,
  type Outcome,
  RETRIED,
  type ReplayStep,
  readStep,
  SOURCES,
  TOOL_STATES,
  type ToolRun,
  type ToolView,
  type TranscriptEntry,
  toolParts,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping } from '@rainlib/nexus-sdk/internal';
import { inert } from '../output.js';
import type { CallNote } from './requests.js';
import { indented, measurements, valueText } from './text.js';

const TOOL_LABELS = {
  called: 'call',
  completed: 'result',
  unknown: 'result',
  failed: 'FAILED',
  paused: 'paused',
  sent: 'sent to the model for',
} as const;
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

export function toShownStep(event: SessionContent): ShownStep {
  const { startedAt: at, contentUnavailable: reason = '' } = event;
  return { ...readStep(event), at, noBody: `(no body: ${NO_BODY.get(reason) ?? reason})` };
}

/** The steps that are shown. While they are `live`, a tool with no end may yet get one. */
interface Extent {
  fromStart?: boolean;
  live?: boolean;
  notes?: ReadonlyMap<string, CallNote>;
}

function toolTitle(tool: ToolView, kind: keyof typeof TOOL_LABELS, call = tool): string {
  const name = tool.name ?? call.name ?? (tool.callId || call.callId || 'a tool');
  return `${TOOL_LABELS[kind]} ${name}${kind === 'unknown' ? ` (${TOOL_STATES.unknown})` : ''}`;
}

function toolBody(tool: ToolView, step: ShownStep): string[] {
  const { asides = [], value, partialResult } = tool;
  if (value === undefined) return [step.noBody];
  const partial = partialResult === undefined ? [] : [`(result) ${valueText(partialResult)}`];
  return [...[...asides, ...toolParts(tool)].map((part) => partText(part)), ...partial];
}

function partText(part: MessagePart, stray?: Outcome): string {
  if (part.kind === 'tool') {
    const value = toolParts(part).map((each) => partText(each));
    return `${toolTitle(part, stray?.kind ?? part.phase)}: ${value.join('\n')}`;
  }
  if (part.kind === 'aside') {
    const isList = part.label === EDIT || part.label === SOURCES;
    return `(${part.label})${part.text && (isList ? '\n' : ' ')}${part.text}`;
  }
  if (part.kind === 'gap') return '(possibly missing)';
  return part.kind === 'text' ? part.text : valueText(part.value);
}

function describe(entry: TranscriptEntry, step: ShownStep): { title: string; body: string[] } {
  const { view, stream, call, repeats, strays, failure } = entry;
  const model = call?.ai.model ?? (view?.kind === 'message' ? view.model : undefined);
  const source = [call?.ai.provider, model].filter(Boolean).join(', ');
  const titled = (name: string, ...marks: unknown[]) =>
    [name, source && `(${source})`, ...marks].filter(Boolean).join(' ');
  if (isCallBookkeeping(step.schema) && !entry.isFromRequest) {
    if (call?.ended === undefined) {
      return { title: titled('model call', 'unfinished'), body: ['(no reply was recorded)'] };
    }
    return {
      title: titled('model call'),
      body: call.ai.path ? [] : ['(the reply has no message)'],
    };
  }
  if (step.about) {
    const comment = view?.kind === 'json' ? [valueText(view.value)] : [];
    return { title: step.about.kind, body: [...step.about.lines, ...comment] };
  }
  const retried = entry.isRetried && RETRIED;
  const error = failure?.error ?? (view?.kind === 'message' ? view.error : undefined);
  const ending = retried || (error !== undefined && 'FAILED');
  const errors = error === undefined ? [] : [valueText(error)];
  if (!view) return { title: titled(step.type, ending), body: [step.noBody, ...errors] };
  if (view.kind === 'json') {
    return { title: titled(step.type, ending), body: [valueText(view.value), ...errors] };
  }
  if (view.kind === 'tool') {
    const title = toolTitle(view, strays.get(view)?.kind ?? view.phase);
    return { title: titled(title, ending), body: [...toolBody(view, step), ...errors] };
  }
  if (repeats !== undefined) return { title: view.role, body: ['(the same prompt as before)'] };
  const unfinished = stream === 'open' || stream === 'cut';
  const parts = view.parts.map((part) => partText(part, strays.get(part as ToolView)));
  return {
    title: titled(view.role, unfinished && 'unfinished', ending),
    body: [...parts, ...errors],
  };
}

/** What stands in the place of a result that a call does not have. */
function lackOf({ state }: ToolRun, call: ToolView): string[] {
  if (state !== 'unfinished' && state !== 'untold') return [];
  return [`(${call.name ?? (call.callId || 'the tool')}: ${TOOL_STATES[state]})`];
}

/**
 * A session as blocks for a terminal: deltas folded, and after each tool call the work of its
 * sub-agents and its outcomes. Unless the steps are `fromStart`, a trace may have begun before them.
 */
export function* transcriptBlocks(
  steps: readonly ShownStep[],
  { fromStart = true, live = false, notes }: Extent = {},
): Generator<Block> {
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
    const later = new Set(entry.copies);
    for (const { outcomes } of runs.values()) for (const { index } of outcomes) later.add(index);
    const own = entry.indexes.filter((index) => !later.has(index));
    const doubts = describeDoubt(entry).map((doubt) => `(${doubt})`);
    const note = call && notes?.get(`${step.customer}\n${call.ai.call}`);
    const facts = [measurements(call?.ai ?? step.ai), note && `[call ${note.number}]`, ...doubts];
    yield {
      steps: (entry.isFromRequest ? [entry.index] : own).map(stepAt),
      isOpen: entry.stream === 'open' || (call !== undefined && call.ended === undefined),
      lines: lines(
        step,
        depth,
        title,
        facts.filter(Boolean).join('  '),
        body.concat(note?.lines ?? []),
      ),
    };
    for (const [tool, run] of runs) {
      for (const child of run.work) yield* blocksOf(child, depth + 1);
      for (const { index, view, kind } of run.outcomes) {
        const [end, name] = [stepAt(index), toolTitle(view, kind, tool)];
        const text = lines(end, depth, name, measurements(end.ai), toolBody(view, end));
        yield { steps: [end], isOpen: false, lines: text };
      }
      const margin = NESTING.repeat(depth);
      for (const line of live ? [] : lackOf(run, tool)) {
        yield { steps: [], isOpen: false, lines: [margin.trimEnd(), margin + inert(line)] };
      }
    }
  }

  const gaps = [...findGaps(steps, fromStart)].sort(([a], [b]) => b - a);
  function* gapsUpTo(index: number): Generator<Block> {
    for (let next = gaps.at(-1); next && next[0] <= index; next = gaps.at(-1)) {
      gaps.pop();
      yield { steps: [stepAt(next[0])], isOpen: false, lines: ['', `(${describeGap(next[1])})`] };
    }
  }
  for (const entry of buildTranscript(steps, { fromStart })) {
    if (entry.parent) continue;
    yield* gapsUpTo(entry.index);
    yield* blocksOf(entry, 0);
  }
  yield* gapsUpTo(steps.length);
}

export function transcriptLines(events: readonly SessionContent[]): string[] {
  return [...transcriptBlocks(events.map(toShownStep))].flatMap(({ lines }) => lines);
}
