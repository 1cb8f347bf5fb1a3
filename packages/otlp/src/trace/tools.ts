import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import { toolEvent } from '@rainlib/nexus-sdk/internal';
import { saidIn } from '../read/messages.js';
import { SpanReader } from '../read/span-reader.js';
import { digestOf, textOf } from '../read/values.js';
import { agentOf, type Draft, later, millisecondsOf, speakerName } from './draft.js';
import { NOT_EXPORTED } from './new-messages.js';
import { type KnownCall, rememberCall, type SessionState } from './session-state.js';
import type { PlacedSpan } from './span.js';

function leaves(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.values(value).flatMap(leaves);
}

/** Frameworks wrap and unwrap a tool's arguments as they please, but keep the values in them. */
function valuesOf(args: unknown): string {
  return digestOf(leaves(new SpanReader().loose(args)).sort().join('\n'));
}

/**
 * Gives each tool call of a session one result. The model's next input has the result as the model
 * got it, and the tool's span has the failure and the time.
 */
export class Tools {
  readonly #spans = new Map<KnownCall, PlacedSpan>();

  constructor(
    private readonly state: SessionState,
    private readonly drafts: Draft[],
  ) {}

  /** Notes the calls that a reply asks for. */
  ask(calls: MappedEvent[], speaker: string, at: bigint): void {
    const asked = calls.map(({ payload }) => ({
      id: textOf(payload.call_id ?? payload.name) ?? '',
      name: textOf(payload.name),
      values: valuesOf(payload.arguments),
      speaker,
      at: String(at),
    }));
    // Models reuse call IDs, so a new call ends what was known under its ID.
    const ids = new Set(asked.map((call) => call.id));
    const isOver = (call: KnownCall) => ids.has(call.id) && (call.done || call.speaker === speaker);
    for (const call of this.state.calls.filter(isOver)) this.#endFromSpan(call);
    this.state.calls = this.state.calls.filter((call) => !isOver(call));
    for (const call of asked) rememberCall(this.state, call);
  }

  /** The IDs of the calls for which a speaker awaits a result. */
  openCalls(speaker: string): string[] {
    return this.state.calls.filter((c) => c.speaker === speaker && !c.done).map((c) => c.id);
  }

  /** Joins a tool's span to the call that asked for it, or else records a call of its own. */
  run(span: PlacedSpan, at: bigint): void {
    const { tool: name, call_id: id } = span.outline.facts;
    const { parent } = span;
    if (parent?.context.role === 'tool' && parent.outline.facts.tool === name) {
      // A second instrumentor's view of the same run.
      span.context.call_id = parent.context.call_id;
      return;
    }
    let call = this.#askedFor(span);
    if (!call && name !== undefined) {
      const { arguments: value = NOT_EXPORTED } = span.content;
      const known = { name, values: valuesOf(value), speaker: speakerName(span), at: String(at) };
      call = rememberCall(this.state, { id: id ?? span.id, ...known, fromSpan: true });
      const event = toolEvent('tool.called', { id: call.id, name, value });
      this.drafts.push({ from: span, at, ...event, ai: agentOf(span), lost: span.lost });
    }
    span.context.call_id = call?.id;
    if (call && !call.done) this.#spans.set(call, span);
  }

  /** Records a result that a model was sent at `at`, unless its call has one already. */
  answer(
    result: MappedEvent,
    calledAs: unknown,
    { from, at, ai }: Pick<Draft, 'from' | 'at' | 'ai'>,
  ): void {
    const name = textOf(result.payload.name ?? calledAs);
    const id = textOf(result.payload.call_id) ?? name;
    const speaker = speakerName(from);
    const { calls } = this.state;
    const open = calls.filter((c) => !c.done);
    const call =
      // With neither an ID nor a name, results are taken to be in the order of their calls.
      open.find((c) => c.id === (id ?? c.id) && c.speaker === speaker) ??
      calls.findLast((c) => c.id === id) ??
      open.find((c) => c.name === name && (c.fromSpan || c.id === name)) ??
      rememberCall(this.state, { id: id ?? '', name, values: '', speaker, at: String(at) });
    if (call.done) return;
    const span = this.#spans.get(call);
    const ended = span && span.end < at ? later(span.end, BigInt(call.at)) : at;
    const value = saidIn(result) ?? span?.content.result;
    this.#end(call, { from, at: ended, ai, lost: from.lost }, value, result.type === 'tool.failed');
  }

  /** Records the results that no model was sent. */
  finish(): void {
    for (const call of this.#spans.keys()) this.#endFromSpan(call);
  }

  #askedFor(span: PlacedSpan): KnownCall | undefined {
    const { tool: name = span.outline.name, call_id: id } = span.outline.facts;
    const { calls } = this.state;
    const withId = calls.findLast((c) => c.id === id && !c.done) ?? calls.find((c) => c.id === id);
    if (withId && !(withId.done && withId.fromSpan)) return withId;
    const { arguments: args } = span.content;
    const values = valuesOf(args);
    // Where the model gives no IDs, a framework may make up one for the span and another for the call.
    const mayBe = (c: KnownCall) => !id || args === undefined || c.values === values;
    const named = calls.filter((c) => c.name === name && !c.fromSpan && mayBe(c));
    const open = named.filter((c) => !c.done && !this.#spans.has(c));
    const cameLate = span.start < BigInt(this.state.start);
    return (
      open.find((c) => c.values === values) ?? open[0] ?? (cameLate ? named.at(-1) : undefined)
    );
  }

  #endFromSpan(call: KnownCall): void {
    const span = this.#spans.get(call);
    if (!span) return;
    const at = later(span.end, BigInt(call.at));
    this.#end(call, { from: span, at, ai: agentOf(span), lost: span.lost }, span.content.result);
  }

  #end(
    call: KnownCall,
    draft: Pick<Draft, 'from' | 'at' | 'ai' | 'lost'>,
    given: unknown,
    saidToFail = false,
  ): void {
    const span = this.#spans.get(call);
    this.#spans.delete(call);
    call.done = true;
    const cause = span?.content.error?.message ?? span?.content.error?.name;
    const value = given ?? cause ?? NOT_EXPORTED;
    const failed = saidToFail || span?.outline.failed;
    const extra = { cause: cause === value ? undefined : cause };
    const fields = { id: call.id, name: call.name, value, extra };
    const event = toolEvent(failed ? 'tool.failed' : 'tool.completed', fields);
    const ai = span ? { ...agentOf(span), duration_ms: millisecondsOf(span) } : draft.ai;
    this.drafts.push({ ...draft, ...event, ai, repeatsFailure: span?.outline.failed });
  }
}
