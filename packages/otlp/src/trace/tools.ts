import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  type AiAttribute,
  reportsFailure,
  TOOL_SCHEMA,
  toolEvent,
  toolPausedEvent,
} from '@rainlib/nexus-sdk/internal';
import { NOT_EXPORTED, saidIn } from '../read/messages.js';
import { textOf } from '../read/values.js';
import { agentOf, type Draft, later, millisecondsOf, type Place, speakerName } from './draft.js';
import { callOfResult, callOfSpan, type Sought } from './find-call.js';
import { type KnownCall, rememberCall, type SessionState } from './session-state.js';
import type { PlacedSpan } from './span.js';
import { resultDigests, shareAny, valuesOf } from './tool-values.js';

/** More runs of tools than one reply leaves undecided. */
const MAX_STRAYS = 256;

/** A result as a model was sent it. */
interface Sent extends Place {
  value: unknown;
  /** The request marks it as an error. */
  isError: boolean;
  /** None if the value is not known. */
  digests: string[] | undefined;
}

function soughtBy(span: PlacedSpan, id: unknown, name: unknown, args: unknown): Sought {
  const asker = { speaker: speakerName(span), run: span.context.run };
  return { id: textOf(id), name: textOf(name), values: valuesOf(args), ...asker };
}

function digestsOfSpan({ content: { result }, outline }: PlacedSpan): string[] {
  return result === undefined ? [] : resultDigests(result, outline.failed);
}

/**
 * Gives each tool call of a session one outcome. The tool's span has how it ended and what it
 * returned, and the model's next input has what the model was sent.
 */
export class Tools {
  /** The spans whose outcome waits for that input. */
  readonly #spans = new Map<KnownCall, PlacedSpan>();
  /** Spans that fit several calls, with the digests of their results, which may yet tell which. */
  readonly #strays = new Map<PlacedSpan, string[]>();

  constructor(
    private readonly state: SessionState,
    private readonly drafts: Draft[],
  ) {}

  /** Records a `tool.called`. `given` is the same event as the library exported it. */
  ask(event: MappedEvent, { payload }: MappedEvent, place: Place): void {
    const { from, at, ai } = place;
    const sought = soughtBy(from, payload.call_id ?? payload.name, payload.name, payload.arguments);
    const id = sought.id ?? '';
    const isOver = (call: KnownCall) =>
      call.id === id && call.done && (!call.unsent || call.run === sought.run);
    this.state.calls = this.state.calls.filter((call) => !isOver(call));
    const fromHistory = ai.source && true;
    const call = rememberCall(this.state, { ...sought, id, at: String(at), fromHistory });
    const named = { ...ai, tool: call.name };
    this.drafts.push({ ...place, ...event, ai: named, lost: from.lost, is: call });
  }

  /** Whether a tool's span has told of the call with this ID, which no model span had. */
  isTold(id: unknown): boolean {
    return this.state.calls.some((call) => call.fromSpan && call.id === id);
  }

  /** The IDs of the calls for which a model span's agent awaits a result. */
  openCalls(span: PlacedSpan): string[] {
    const speaker = speakerName(span);
    const all = this.state.calls.filter((call) => call.speaker === speaker);
    const own = all.filter((call) => call.run === span.context.run);
    return (own.length > 0 ? own : all).filter((call) => !call.done).map((call) => call.id);
  }

  /** Joins a tool's span to the call that asked for it, or else records a call of its own. */
  run(span: PlacedSpan, at: bigint): void {
    const { parent, outline, content } = span;
    const { tool: name, call_id: id, ending } = outline.facts;
    if (parent?.context.role === 'tool' && parent.outline.facts.tool === name) {
      // A second instrumentor's view of the same run.
      span.context.call_id = parent.context.call_id;
      span.ran = parent.ran;
      return;
    }
    const sought = soughtBy(span, id, name ?? outline.name, content.arguments);
    let call = callOfSpan(this.state.calls, sought, {
      hasSpan: (each) => this.#spans.has(each),
      cameLate: span.start < BigInt(this.state.start),
    });
    if (call === 'several') {
      this.#addStray(span);
      return;
    }
    if (!call && name !== undefined) {
      const { arguments: value = NOT_EXPORTED } = content;
      const known = { ...sought, id: id ?? span.id, at: String(at) };
      call = rememberCall(this.state, { ...known, fromSpan: true });
      const event = toolEvent('tool.called', { id: call.id, name, value });
      const ai = { ...agentOf(span), tool: name };
      this.drafts.push({ from: span, at, ...event, ai, lost: span.lost, is: call });
    }
    span.context.call_id = call?.id;
    span.ran = call?.isDoubtful ? undefined : call;
    if (!call || call.done) return;
    if (ending === 'paused') this.#pause(call, span);
    else this.#spans.set(call, span);
  }

  /** Records a result that a model was sent. `asked` is the same request's call for it. */
  answer(result: MappedEvent, asked: MappedEvent | undefined, place: Place): void {
    const sent = this.#sentOf(result, place);
    const { call_id: id, name = asked?.payload.name } = result.payload;
    const sought = soughtBy(place.from, id, name, asked?.payload.arguments);
    const call = callOfResult(this.state.calls, sought, (each) => this.#spans.has(each));
    // Once a call's result has been sent, a different one belongs to another call.
    const isAnother = call?.done && !call.unsent && this.#differs(call, sent);
    if (!call || isAnother) {
      this.#end(rememberCall(this.state, this.#unseenCall(sought, place.at)), sent, sent);
      return;
    }
    // No other process has recorded the result of a call that was asked for here.
    if (!call.fromHistory) sent.ai = { ...sent.ai, source: undefined };
    if (!call.done) {
      this.#claimStray(call, sent);
      this.#end(call, sent, sent);
    }
    if (this.#differs(call, sent)) {
      const payload = { call_id: call.id, name: call.name, result: sent.value };
      this.#write(call, sent, { type: 'tool.sent', schema: TOOL_SCHEMA, payload });
    }
    Object.assign(call, { unsent: undefined, result: sent.digests });
  }

  /** Records the result of a tool that the provider ran, and whose end its reply tells. */
  answerInReply(result: MappedEvent, place: Place): void {
    const { call_id: id, name } = result.payload;
    const sought = soughtBy(place.from, id, name, undefined);
    const call =
      callOfResult(this.state.calls, sought, () => false) ?? this.#unseenCall(sought, place.at);
    if (!call.done) this.#end(call, place, this.#sentOf(result, place), 'seen');
  }

  /** Records the results that no model was sent. */
  finish(): void {
    for (const [call, span] of this.#spans) {
      // A later trace may resume it, or tell the model what became of it.
      const mayGoOn = span.outline.facts.ending === 'unsure' && !call.fromSpan;
      if (!mayGoOn) this.#endFromSpan(call, span);
    }
    for (const span of this.#strays.keys()) this.#endStray(span);
  }

  #sentOf(result: MappedEvent, place: Place): Sent {
    const value = saidIn(result);
    const isError = result.type === 'tool.failed';
    const isKnown = value !== undefined && !place.from.lost;
    const digests = isKnown ? resultDigests(value, isError) : undefined;
    return { ...place, value, isError, digests };
  }

  #differs({ result }: KnownCall, { digests }: Sent): boolean {
    return result !== undefined && digests !== undefined && !shareAny(result, digests);
  }

  /** Stands for a call that has no `tool.called` here. */
  #unseenCall(sought: Sought, at: bigint): KnownCall {
    return { ...sought, id: sought.id ?? sought.name ?? '', at: String(at) };
  }

  #addStray(span: PlacedSpan): void {
    span.context.call_id = span.id;
    if (span.outline.facts.ending === 'paused') return;
    if (this.#strays.size < MAX_STRAYS) this.#strays.set(span, digestsOfSpan(span));
    else this.#endStray(span);
  }

  /** Gives a call that has no span the only stray one that returned what the model was sent. */
  #claimStray(call: KnownCall, { digests = [] }: Sent): void {
    const [span, other] = [...this.#strays]
      .filter(([{ outline }, own]) => outline.facts.tool === call.name && shareAny(own, digests))
      .map(([each]) => each);
    if (!span || other || this.#spans.has(call)) return;
    this.#strays.delete(span);
    this.#spans.set(call, span);
    span.ran = call;
  }

  /** Keeps a failure, under the span's own ID. The model's next input has any other result. */
  #endStray(span: PlacedSpan): void {
    const { outline, content } = span;
    const isUnsent = content.result !== undefined && span.start >= BigInt(this.state.start);
    if (!outline.failed && !isUnsent) return;
    const sought = soughtBy(span, span.id, outline.facts.tool, undefined);
    const call = this.#unseenCall(sought, span.start);
    this.#spans.set(call, span);
    this.#endFromSpan(call, span);
  }

  /** The call stays open, for the span that resumes it. */
  #pause(call: KnownCall, span: PlacedSpan): void {
    call.paused = true;
    const { name, message } = span.content.error ?? {};
    const event = toolPausedEvent({ callId: call.id, name: call.name ?? '' }, { name, message });
    const ai = { ...agentOf(span), duration_ms: millisecondsOf(span) };
    this.#write(call, { from: span, at: later(span.end, BigInt(call.at)), ai }, event);
  }

  #endFromSpan(call: KnownCall, span: PlacedSpan): void {
    this.#end(call, { from: span, at: later(span.end, BigInt(call.at)), ai: {} });
    call.unsent = true;
  }

  /** The span's own result comes first. What was sent stands in where the span has none. */
  #end(call: KnownCall, place: Place, sent?: Sent, seen?: 'seen'): void {
    const span = this.#spans.get(call);
    this.#spans.delete(call);
    // What erasure or retention took from the span must not return in another span's event.
    const { result, error, gaps } = (span?.lost && sent ? undefined : span?.content) ?? {};
    const own = gaps?.includes('truncated') && sent?.digests ? undefined : result;
    const cause = span?.outline.failed ? (error?.message ?? error?.name) : undefined;
    const value = [own, sent?.value, cause, NOT_EXPORTED].find((each) => each !== undefined);
    const isSentAsError =
      sent?.isError &&
      (!span || own === undefined || shareAny(digestsOfSpan(span), sent.digests ?? []));
    const failed = Boolean(span?.outline.failed || reportsFailure(value) || isSentAsError);
    call.done = true;
    call.result = place.from.lost ? undefined : resultDigests(value, failed);

    const isSeen = span ? !span.outline.facts.ending : seen;
    const ai: AiAttribute = {
      ...(span ? { ...agentOf(span), duration_ms: millisecondsOf(span) } : place.ai),
      outcome: failed || isSeen ? undefined : 'unknown',
    };
    const at = span && span.end < place.at ? later(span.end, BigInt(call.at)) : place.at;
    const extra = { cause: cause === value ? undefined : cause };
    const fields = { id: call.id, name: call.name, value, extra };
    const event = toolEvent(failed ? 'tool.failed' : 'tool.completed', fields);
    this.#write(call, { ...place, at, ai }, { ...event, repeatsFailure: span?.outline.failed });
  }

  #write(call: KnownCall, { from, at, ai }: Place, event: Omit<Draft, keyof Place>): void {
    const answers = call.isDoubtful ? undefined : call;
    const named = { ...ai, tool: call.name };
    this.drafts.push({ from, at, ...event, ai: named, lost: from.lost, answers });
  }
}
