import { threadOf, toolsOf } from './step.js';
import type { ReplayStep, ToolView } from './view.js';

/** A tool view, and the index of the step that holds it. */
export interface ToolAt {
  index: number;
  view: ToolView;
}

interface OpenCall extends ToolAt {
  step: ReplayStep;
  /** The index of the first of the calls that were made together with this one. */
  round: number;
  /** The index at which the user had last spoken in its thread. */
  turn: number;
}

function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((value, at) => value - (b[at] as number)).find(Boolean) ?? 0;
}

function namesDiffer(a: ToolView, b: ToolView): boolean {
  return a.name !== undefined && b.name !== undefined && a.name !== b.name;
}

/** Of the open calls with the result's ID, the one that it most surely answers. */
function bestCall(calls: OpenCall[], result: ToolView, step: ReplayStep): OpenCall | undefined {
  const rank = (call: OpenCall) => [
    Number(!namesDiffer(call.view, result)),
    Number(threadOf(call.step) === threadOf(step)),
    Number(call.step.traceId === step.traceId),
    call.round,
  ];
  // The oldest of equals stays, since parallel calls are answered in their order.
  let [best] = calls;
  for (const call of calls) if (compare(rank(call), rank(best as OpenCall)) > 0) best = call;
  return best;
}

/**
 * Maps each answered call to its result, and that result to its call. Models reuse call IDs, so a
 * result takes an unanswered call with its ID and customer: by preference one with its name, then
 * its agent, then its trace, then the oldest of the latest calls that were made together.
 */
export function joinToolCalls(steps: readonly ReplayStep[]): Map<ToolView, ToolAt> {
  const partners = new Map<ToolView, ToolAt>();
  const openById = new Map<string, OpenCall[]>();
  const turns = new Map<string, number>();
  const rounds = new Map<string, number>();
  /** For each thread, the turn in which a call's body was last unreadable. */
  const unreadTurns = new Map<string, number>();

  steps.forEach((step, index) => {
    const thread = threadOf(step);
    const tools = toolsOf(step.view);
    const turn = turns.get(thread) ?? -1;
    if (step.type === 'tool.called' && !step.view) unreadTurns.set(thread, turn);
    else if (step.view?.kind !== 'json' && tools[0]?.phase !== 'called') rounds.delete(thread);
    if (step.view?.kind === 'message' && step.view.role === 'user') turns.set(thread, index);

    for (const view of tools) {
      const id = `${step.customer}\n${view.callId}`;
      // A call of an earlier turn is given up once its ID may have been used again.
      const isGivenUp = (call: OpenCall) =>
        call.turn < turn &&
        threadOf(call.step) === thread &&
        (view.phase === 'called'
          ? call.step.traceId === step.traceId
          : namesDiffer(call.view, view) || unreadTurns.get(thread) === turn);
      const open = (openById.get(id) ?? []).filter((call) => !isGivenUp(call));
      openById.set(id, open);
      if (view.phase === 'called') {
        const round = rounds.get(thread) ?? index;
        rounds.set(thread, round);
        open.push({ index, view, step, round, turn });
        continue;
      }
      const call = bestCall(open, view, step);
      if (!call) continue;
      open.splice(open.indexOf(call), 1);
      partners.set(view, { index: call.index, view: call.view }).set(call.view, { index, view });
    }
  });
  return partners;
}
