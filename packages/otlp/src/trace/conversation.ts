import { type AiAttribute, withDetails } from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Gap, Message } from '../part.js';
import { callsOf, contentOf, hasMessages } from '../read/messages.js';
import { lastEvent, requestEvent, usageOf } from './call-events.js';
import { agentOf, type Draft, gapNotice, later, speakerName } from './draft.js';
import {
  digestOfMessages,
  eventsOf,
  type MessageEvent,
  newInRequest,
  wholeInput,
} from './new-messages.js';
import { type SessionState, type Speaker, speakerIn } from './session-state.js';
import type { PlacedSpan } from './span.js';
import { Tools } from './tools.js';

/** Node starts a span on a whole millisecond, which can be just before the last one ended. */
const CLOCK_SLACK_NANOS = 2_000_000n;
/** These come from how the library is set up, so one notice in a trace says it all. */
const SAID_ONCE: readonly Gap[] = ['no_content', 'hidden', 'unread_dialect'];
/** A call and its retries. Without a limit, each tiny span could repeat the whole history. */
const MAX_HISTORY_USES = 3;
const historyUses = new WeakMap<PlacedSpan, number>();

/** One model call, as its events are being made. */
interface Call {
  span: PlacedSpan;
  speaker: Speaker;
  ai: AiAttribute;
  gaps: Set<Gap>;
}

/** Pydantic AI keeps the messages of a call that failed only on the agent's span. */
function inputOf(span: PlacedSpan): Message[] {
  const { content, outline, parent } = span;
  if (content.input || !outline.failed || !parent?.content.history) return wholeInput(content);
  const uses = (historyUses.get(parent) ?? 0) + 1;
  historyUses.set(parent, uses);
  if (uses > MAX_HISTORY_USES) return wholeInput(content);
  return wholeInput({ system: parent.content.system, input: parent.content.history });
}

/** The reply's ID, model and usage go on one of its events, so that they are counted once. */
function replyEvents(span: PlacedSpan): MessageEvent[] {
  const all = (span.content.output ?? []).flatMap(eventsOf);
  const own = all.filter(({ message }) => message.role !== 'tool');
  const { response_id: messageId, model } = span.outline.facts;
  withDetails('assistant', own, { messageId, model, usage: usageOf(span) });
  return all;
}

function withinLimit<T>(events: T[], gaps: Set<Gap>): T[] {
  if (events.length > MAX_EVENTS_PER_TURN) gaps.add('too_large');
  return events.slice(0, MAX_EVENTS_PER_TURN);
}

/** Turns one session's spans, given in order of time, into the events that an SDK would record. */
export class Conversation {
  readonly #drafts: Draft[] = [];
  readonly #tools: Tools;
  readonly #said = new Set<Gap>();

  constructor(private readonly state: SessionState) {
    this.#tools = new Tools(state, this.#drafts);
  }

  add(span: PlacedSpan): void {
    const overlap = BigInt(this.state.end) - span.start;
    const at = overlap >= 0 && overlap < CLOCK_SLACK_NANOS ? span.start + overlap + 1n : span.start;
    if (span.isCall && span.completesParent) this.#completeCall(span);
    else if (span.isCall) this.#addCall(span, at);
    else if (span.context.role === 'tool') this.#tools.run(span, at);
    else if (span.content.gaps?.includes('unread_dialect'))
      this.#notice(span, at, 'unread_dialect');
  }

  /** The events, in order of time. */
  finish(): Draft[] {
    this.#tools.finish();
    return this.#drafts.sort((a, b) => Number(a.at - b.at));
  }

  #addCall(span: PlacedSpan, start: bigint): void {
    const end = later(span.end, start);
    const call = this.#callOf(span, span.id);
    const input = inputOf(span);
    const isBlank = !hasMessages({ input }) || (!span.content.output && !span.outline.failed);
    if (isBlank && call.gaps.size === 0) call.gaps.add('no_content');

    if (input.length > 0) this.#addInput(call, input, start);
    const reply = withinLimit(replyEvents(span), call.gaps);
    for (const gap of call.gaps) this.#notice(span, start, gap);
    this.#drafts.push(requestEvent(span, start, call.ai));
    this.#addReply(call, reply, end);
    this.#drafts.push(lastEvent(span, end, call.ai));
    if (span.start >= BigInt(this.state.start)) {
      Object.assign(this.state, { start: String(span.start), end: String(end) });
    }
  }

  /** Adds the messages that a stored call was without, under that call's ID. */
  #completeCall(span: PlacedSpan): void {
    const { start, end, content } = span;
    const call = this.#callOf(span, span.partsId);
    if (content.input) {
      this.#addInput(call, wholeInput(content), start);
      this.#drafts.push(requestEvent(span, start, call.ai));
    }
    if (content.output) {
      // A tool's span has told of its call by now.
      const told = new Set<unknown>(this.state.calls.filter((c) => c.fromSpan).map((c) => c.id));
      for (const event of withinLimit(replyEvents(span), call.gaps)) {
        if (!told.has(event.payload.call_id)) this.#record(call, event, end);
      }
      this.#drafts.push(lastEvent(span, end, call.ai));
    }
    for (const gap of call.gaps) this.#notice(span, start, gap);
  }

  #callOf(span: PlacedSpan, id: string): Call {
    return {
      span,
      speaker: speakerIn(this.state, speakerName(span)),
      ai: { ...agentOf(span), call: id },
      gaps: new Set(span.content.gaps),
    };
  }

  #addInput(call: Call, input: Message[], at: bigint): void {
    const { span, speaker, gaps } = call;
    const open = this.#tools.openCalls(speaker.name);
    const found = newInRequest(input, speaker, { open, failed: span.outline.failed });
    // One agent may be handed a conversation that ends in another's reply, which is no prefill.
    const replies = new Set(this.state.speakers.map(({ reply }) => reply));
    const handedOver = found.findLastIndex(
      ({ message }) => message.role === 'assistant' && replies.has(digestOfMessages([message])),
    );
    const fresh = found.filter(
      ({ message: { role } }, index) =>
        index > handedOver || (role !== 'user' && role !== 'assistant'),
    );
    // A result often has only the ID of its call.
    const names = new Map(
      input.flatMap(callsOf).map(({ payload }) => [payload.call_id, payload.name]),
    );
    for (const event of withinLimit(fresh, gaps)) {
      this.#record(call, event, at, names.get(event.given.payload.call_id));
    }
  }

  #addReply(call: Call, events: MessageEvent[], at: bigint): void {
    for (const [index, event] of events.entries()) {
      const { message } = event;
      this.#record(call, event, at);
      if (message.role === 'tool' || message === events[index + 1]?.message) continue;
      this.#tools.ask(callsOf(message).slice(0, MAX_EVENTS_PER_TURN), call.speaker.name, at);
      // A skeleton's replies are all alike.
      call.speaker.reply = contentOf(message) ? digestOfMessages([message]) : undefined;
    }
  }

  #record(
    { span, ai }: Call,
    { message, given, ...event }: MessageEvent,
    at: bigint,
    name?: unknown,
  ): void {
    if (message.role === 'tool') this.#tools.answer(given, name, { from: span, at, ai });
    else this.#drafts.push({ from: span, at, ...event, ai, lost: span.lost });
  }

  #notice(span: PlacedSpan, at: bigint, gap: Gap): void {
    // Content that is there in another dialect is neither absent nor hidden.
    const isExplained = this.#said.has(gap) || this.#said.has('unread_dialect');
    if (SAID_ONCE.includes(gap) && isExplained) return;
    this.#said.add(gap);
    this.#drafts.push(gapNotice(span, at, gap));
  }
}
