import type { ReplayStep, ReplayView, ToolView } from './view.js';

/** A tool view, and the index of the step that holds it. */
export interface ToolAt {
  index: number;
  view: ToolView;
}

function toolsOf(view: ReplayView | undefined): ToolView[] {
  if (view?.kind === 'tool') return [view];
  return view?.kind === 'message' ? view.parts.filter((part) => part.kind === 'tool') : [];
}

/**
 * Maps each answered call to its result, and that result to its call. Models reuse call IDs
 * within a conversation, so a result belongs to the nearest earlier unanswered call with its ID.
 */
export function joinToolCalls(steps: readonly ReplayStep[]): Map<ToolView, ToolAt> {
  const partners = new Map<ToolView, ToolAt>();
  const unanswered = new Map<string, ToolAt[]>();
  steps.forEach((step, index) => {
    for (const view of toolsOf(step.view)) {
      const calls = unanswered.get(view.callId) ?? [];
      unanswered.set(view.callId, calls);
      if (view.phase === 'called') {
        calls.push({ index, view });
        continue;
      }
      const call = calls.pop();
      if (call) partners.set(view, call).set(call.view, { index, view });
    }
  });
  return partners;
}
