import {
  buildTranscript,
  decodeNylorun,
  decodePayload,
  displayJson,
  type MessagePart,
  NYLORUN_SCHEMA,
  parseExactJson,
  type ReplayStep,
  type ReplayView,
  stepOf,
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
  const compact = displayJson(value ?? null);
  return compact.length <= MAX_INLINE_JSON ? compact : displayJson(value, 2);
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
  const { schema } = event.replay;
  return stepOf(event, text === undefined ? undefined : decode(schema, parseExactJson(text)));
}

function toolTitle(tool: ToolView, call = tool): string {
  return `${TOOL_LABELS[tool.phase]} ${tool.name ?? call.name ?? tool.callId}`;
}

function partText(part: MessagePart): string {
  if (part.kind === 'tool') return `${toolTitle(part)}: ${valueText(part.value)}`;
  if (part.kind === 'aside') return `(${part.label}) ${part.text}`;
  if (part.kind === 'gap') return '(possibly missing)';
  return part.kind === 'text' ? part.text : valueText(part.value);
}

/** A session as lines for a terminal, with deltas folded and each result after its call. */
export function* transcriptLines(events: readonly EventWithBody[]): Generator<string> {
  const block = (index: number, title: string, body: string[]) => [
    '',
    inert(`${events[index]?.event.startedAt}  ${title}`),
    ...body.flatMap(indented),
  ];
  for (const { index, view, stream, runs } of buildTranscript(events.map(toStep))) {
    const { event, missing = '' } = events[index] as EventWithBody;
    let title = event.replay.type;
    let body = [`(no body: ${NO_BODY.get(missing) ?? missing})`];
    if (view?.kind === 'json') body = [valueText(view.value)];
    if (view?.kind === 'tool') {
      [title, body] = [
        toolTitle(view),
        [...(view.asides ?? []).map(partText), valueText(view.value)],
      ];
    }
    if (view?.kind === 'message') {
      const failed = view.error !== undefined;
      const unfinished = stream === 'open' || stream === 'cut';
      const marks = [
        view.model && `(${view.model})`,
        unfinished && 'unfinished',
        failed && 'FAILED',
      ];
      title = [view.role, ...marks].filter(Boolean).join(' ');
      body = [...view.parts.map(partText), ...(failed ? [valueText(view.error)] : [])];
    }
    yield* block(index, title, body);
    for (const [call, { result }] of runs) {
      if (!result) continue;
      yield* block(result.index, toolTitle(result.view, call), [valueText(result.view.value)]);
    }
  }
}
