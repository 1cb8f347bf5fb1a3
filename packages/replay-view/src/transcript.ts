import { stringifyExactJson } from './exact-json.js';
import { type FoldedStep, foldDeltas } from './fold-deltas.js';
import { joinToolCalls, type ToolAt } from './join-tools.js';
import { findModelCalls, isHidden, type ModelCall } from './model-calls.js';
import { threadOf, toolsOf } from './step.js';
import type { ReplayStep, ToolView } from './view.js';

/** What came of a tool call. */
export interface ToolRun {
  result?: ToolAt;
  /** With no `result`: the index of a later result without a body, which may be this call's. */
  unreadResult?: number;
  /** The entries of the sub-agents that the call started. */
  work: TranscriptEntry[];
}

/** A message with its deltas, a tool call with its result, or any other single event. */
export interface TranscriptEntry extends FoldedStep {
  /** The index of the step that began it. `indexes` also has those of its deltas and results. */
  index: number;
  /** For each tool call in its view. */
  runs: Map<ToolView, ToolRun>;
  /** The model call whose reply begins here. */
  call?: ModelCall;
  /** The entry whose tool call started this entry's agent. It lists this one as its `work`. */
  parent?: TranscriptEntry;
  /** On a system prompt: the index of the same prompt, if it was its agent's latest. */
  repeats?: number;
}

/** Takes the results that are drawn with their calls out of a step; nothing may be left of it. */
function withoutJoinedResults(step: FoldedStep, partners: Map<ToolView, ToolAt>): FoldedStep[] {
  const isJoined = (part: object) => partners.get(part as ToolView)?.view.phase === 'called';
  const { view } = step;
  if (view && isJoined(view)) return [];
  if (view?.kind !== 'message' || !view.parts.some(isJoined)) return [step];
  const parts = view.parts.filter((part) => !isJoined(part));
  return parts.length > 0 ? [{ ...step, view: { ...view, parts } }] : [];
}

function markRepeats(entries: readonly TranscriptEntry[], steps: readonly ReplayStep[]): void {
  /** A prompt may be several messages in a row, so each agent's latest two runs are kept. */
  const prompts = new Map<string, { earlier: Map<string, number>; run?: Map<string, number> }>();
  for (const entry of entries) {
    const { view, index } = entry;
    const { customer, ai } = steps[index] as ReplayStep;
    const agent = `${customer}\n${ai.agent ?? ''}`;
    const { earlier, run } = prompts.get(agent) ?? { earlier: new Map<string, number>() };
    if (view?.kind !== 'message' || !(view.role === 'system' || view.role === 'developer')) {
      if (run) prompts.set(agent, { earlier: run });
      continue;
    }
    const text = stringifyExactJson(view.parts);
    entry.repeats = earlier.get(text);
    prompts.set(agent, { earlier, run: (run ?? new Map()).set(text, entry.repeats ?? index) });
  }
}

function isWithin(entry: TranscriptEntry | undefined, ancestor: TranscriptEntry): boolean {
  return entry !== undefined && (entry === ancestor || isWithin(entry.parent, ancestor));
}

function nestAgents(entries: readonly TranscriptEntry[], steps: readonly ReplayStep[]): void {
  const stepAt = (entry: TranscriptEntry) => steps[entry.index] as ReplayStep;
  const callsById = new Map<string, { entry: TranscriptEntry; run: ToolRun }[]>();
  for (const entry of entries) {
    for (const [{ callId }, run] of entry.runs) {
      const id = `${stepAt(entry).customer}\n${callId}`;
      const calls = callsById.get(id) ?? [];
      callsById.set(id, calls);
      calls.push({ entry, run });
    }
  }
  for (const entry of entries) {
    const step = stepAt(entry);
    if (step.ai.parentCall === undefined) continue;
    const calls = (callsById.get(`${step.customer}\n${step.ai.parentCall}`) ?? []).filter(
      (call) => threadOf(stepAt(call.entry)) !== threadOf(step) && !isWithin(call.entry, entry),
    );
    const earlier = calls.filter((call) => call.entry.index < entry.index);
    const running = earlier.findLast(({ run }) => (run.result?.index ?? Infinity) > entry.index);
    // Another service's clock may put a sub-agent's first events before the call that started it.
    const starter = running ?? earlier.at(-1) ?? calls[0];
    entry.parent = starter?.entry;
    starter?.run.work.push(entry);
  }
}

/**
 * The conversation that the steps tell, in order: deltas folded, results joined to their calls and
 * bookkeeping left out. To draw it as a tree, start from the entries without a `parent`.
 * A viewer that replays passes the `calls` of the whole session, since a call ends after its reply.
 */
export function buildTranscript(
  steps: readonly ReplayStep[],
  calls: Map<number, ModelCall> = findModelCalls(steps),
): TranscriptEntry[] {
  const partners = joinToolCalls(steps);
  const unread = [...steps.entries()].filter(
    ([, { type, view }]) => /^tool\.(completed|failed)$/.test(type) && view?.kind !== 'tool',
  );
  const runOf = (call: ToolView, index: number): ToolRun => {
    const result = partners.get(call);
    if (result) return { result, work: [] };
    const thread = threadOf(steps[index] as ReplayStep);
    const [unreadResult] =
      unread.find(([at, step]) => at > index && threadOf(step) === thread) ?? [];
    return { unreadResult, work: [] };
  };

  const entries = foldDeltas(steps)
    .flatMap((folded) => withoutJoinedResults(folded, partners))
    .flatMap((folded): TranscriptEntry[] => {
      const index = folded.indexes[0] as number;
      if (isHidden(steps[index] as ReplayStep, index, calls)) return [];
      const toolCalls = toolsOf(folded.view).filter((tool) => tool.phase === 'called');
      const runs = new Map(toolCalls.map((tool) => [tool, runOf(tool, index)]));
      const results = [...runs.values()].flatMap((run) => run.result?.index ?? []);
      const call = folded.indexes.map((step) => calls.get(step)).find(Boolean);
      return [{ ...folded, index, indexes: [...folded.indexes, ...results], runs, call }];
    });
  markRepeats(entries, steps);
  nestAgents(entries, steps);
  return entries;
}
