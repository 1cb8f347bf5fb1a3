import type { MessagePart, MessageView, ReplayStep } from './view.js';

/** One entry of a transcript: a single step, or a streamed message with all its deltas. */
export interface FoldedStep {
  /** The steps that it stands for, in order. */
  indexes: number[];
  view: ReplayStep['view'];
  /** True for deltas that no completed message has closed. */
  partial: boolean;
}

type OpenMessage = FoldedStep & { view: MessageView };

function appendParts(parts: MessagePart[], added: readonly MessagePart[]): void {
  for (const part of added) {
    const last = parts.at(-1);
    if (last?.kind === 'text' && part.kind === 'text') {
      parts[parts.length - 1] = { kind: 'text', text: last.text + part.text };
    } else {
      parts.push(part);
    }
  }
}

/**
 * Folds each message's deltas into one entry, placed at the first of them. The completed message
 * replaces their text. Deltas join by `message_id`; without one, they join the next message of
 * their role, unless another role speaks or the model fails first. The steps are left unchanged.
 */
export function foldDeltas(steps: readonly ReplayStep[]): FoldedStep[] {
  const folded: FoldedStep[] = [];
  const openById = new Map<string, OpenMessage>();
  let unnamed: OpenMessage | undefined;

  steps.forEach(({ type, view }, index) => {
    const isDelta = type === 'message.delta';
    if (view?.kind !== 'message' || !(isDelta || type === 'message.completed')) {
      if (type === 'model.failed') unnamed = undefined;
      folded.push({ indexes: [index], view, partial: false });
      return;
    }
    const id = view.messageId;
    if (unnamed?.view.role !== view.role) unnamed = undefined;
    let entry = id === undefined ? unnamed : openById.get(id);
    if (!entry && !isDelta) entry = unnamed;
    if (!entry) {
      entry = { indexes: [], view: { ...view, parts: [] }, partial: true };
      folded.push(entry);
    }
    entry.indexes.push(index);

    if (isDelta) {
      appendParts(entry.view.parts, view.parts);
      entry.view = { ...entry.view, ...view, parts: entry.view.parts };
      if (id === undefined) unnamed = entry;
      else openById.set(id, entry);
    } else {
      entry.view = view;
      entry.partial = false;
      if (entry === unnamed) unnamed = undefined;
      if (id !== undefined) openById.delete(id);
    }
  });
  return folded;
}
