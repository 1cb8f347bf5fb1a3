import type { PlacedSpan } from './place.js';

/** The sorts of thing that a trace can be seen to lack. */
export type Lack = 'content' | 'parent';

/** What may still be on its way, as far as the spans that have come can show. */
export function lackOf(spans: PlacedSpan[]): Lack | undefined {
  const calls = spans.filter((span) => span.isCall);
  const orphans = spans.filter((span) => span.outline.parentId && !span.above);
  // A parent in another process may not be exported here at all.
  const isLocal = orphans.some((span) => !span.outline.remoteParent);
  const isUnplaced = ({ context }: PlacedSpan) => !context.session || (isLocal && !context.agent);
  const isFromLogs = ({ outline, above }: PlacedSpan) => outline.source !== 'span' && !above;
  const lacksName = calls.length === 0 ? isLocal : calls.some(isUnplaced);
  if ((orphans.length > 0 && lacksName) || calls.some(isFromLogs)) return 'parent';
  const isShort = ({ content, outline, context }: PlacedSpan) =>
    context.role === 'agent' ||
    (!content.gaps?.length && !(content.input && (content.output || outline.failed)));
  return isLocal || calls.some(isShort) ? 'content' : undefined;
}
