import {
  decodeNylorun,
  decodePayload,
  foldDeltas,
  joinToolCalls,
  type MessagePart,
  NYLORUN_SCHEMA,
  parseExactJson,
  type ReplayStep,
  type ReplayView,
  stringifyExactJson,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import { inert } from '../output.js';
import type { EventWithBody } from './read-session.js';

/** JSON that fits a line stays on one. */
const MAX_INLINE_JSON = 100;

const TOOL_LABELS = { called: 'call', completed: 'result', failed: 'FAILED' } as const;
const NO_BODY = new Map([
  ['not_captured', 'not captured'],
  ['discarded', 'discarded by the capture policy'],
  ['forbidden', 'this key lacks trace.content.view'],
]);

function valueText(value: unknown): string {
  if (typeof value === 'string') return value;
  const compact = stringifyExactJson(value ?? null);
  return compact.length <= MAX_INLINE_JSON ? compact : stringifyExactJson(value, 2);
}

/** Every line of a body is indented, so that no text can pass for a heading. */
function indented(text: string): string[] {
  if (text === '') return [];
  return text.split(/\r?\n/).map((line) => line && `    ${line.split('\t').map(inert).join('\t')}`);
}

function decode(schema: string, payload: unknown): ReplayView {
  try {
    return schema === NYLORUN_SCHEMA ? decodeNylorun(payload) : decodePayload(schema, payload);
  } catch {
    return { kind: 'json', value: payload };
  }
}

function toStep({ event, text }: EventWithBody): ReplayStep {
  const { type, schema } = event.replay;
  return { type, view: text === undefined ? undefined : decode(schema, parseExactJson(text)) };
}

/** A session as lines for a terminal, with deltas folded and results named after their calls. */
export function* transcriptLines(events: readonly EventWithBody[]): Generator<string> {
  const steps = events.map(toStep);
  const partners = joinToolCalls(steps);
  const toolTitle = (tool: ToolView): string =>
    `${TOOL_LABELS[tool.phase]} ${tool.name ?? partners.get(tool)?.view.name ?? tool.callId}`;
  const partText = (part: MessagePart): string => {
    if (part.kind === 'tool') return `${toolTitle(part)}: ${valueText(part.value)}`;
    return part.kind === 'text' ? part.text : valueText(part.value);
  };

  for (const { indexes, view, partial } of foldDeltas(steps)) {
    const { event, missing = '' } = events[indexes[0] as number] as EventWithBody;
    let title = event.replay.type;
    let body = [`(no body: ${NO_BODY.get(missing) ?? missing})`];
    if (view?.kind === 'json') body = [valueText(view.value)];
    if (view?.kind === 'tool') [title, body] = [toolTitle(view), [valueText(view.value)]];
    if (view?.kind === 'message') {
      const failed = view.error !== undefined;
      const marks = [view.model && `(${view.model})`, partial && 'unfinished', failed && 'FAILED'];
      title = [view.role, ...marks].filter(Boolean).join(' ');
      body = [...view.parts.map(partText), ...(failed ? [valueText(view.error)] : [])];
    }
    yield '';
    yield inert(`${event.startedAt}  ${title}`);
    yield* body.flatMap(indented);
  }
}
