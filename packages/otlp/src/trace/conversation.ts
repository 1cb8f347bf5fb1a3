import type { MappedEvent } from '@rainlib/nexus-sdk/capture';
import {
  type AiAttribute,
  entryOf,
  gist,
  newEvents,
  Turns,
  textDigest,
  toolEvent,
  withDetails,
} from '@rainlib/nexus-sdk/internal';
import { MAX_EVENTS_PER_TURN } from '../limits.js';
import type { Gap, Message } from '../part.js';
import {
  contentOf,
  digestOfMessages,
  hasMessages,
  NOT_EXPORTED,
  saidIn,
  wholeInput,
} from '../read/messages.js';
import { fillIn } from '../read/values.js';
import { lastEvent, requestEvent, usageOf } from './call-events.js';
import { isSameCall, viewOf } from './choose-calls.js';
import { agentOf, type Draft, gapNotice, later, type Place, speakerName } from './draft.js';
import {
  type Failure,
  rememberView,
  type SessionState,
  type Speaker,
  speakerIn,
  withNewest,
} from './session-state.js';
import type { PlacedSpan } from './span.js';
import { Tools } from './tools.js';

/** An event as it is recorded, with the message that it is from and the event as that has it. */
interface MessageEvent extends MappedEvent {
  message: Message;
  given: MappedEvent;
}

/** A message's events, with a stand-in for each field that the library left out. */
function eventsOf(message: Message): MessageEvent[] {
  return message.events.map((given) => {
    const { type, payload } = given;
    const said = saidIn(given);
    const value = said === undefined && type === 'tool.called' ? NOT_EXPORTED : said;
    const event =
      type === 'message.completed'
        ? { ...given, payload: { ...payload } }
        : toolEvent(type, { id: payload.call_id, name: payload.name, value });
    return { ...event, message, given };
  });
}

/** What a request holds that no earlier call recorded, in the lists of capture's `newEvents`. */
interface NewInRequest
  extends Record<'instructions' | 'history' | 'events' | 'calls', MessageEvent[]> {
  /** A digest that a retry of the request has too. */
  asked: string;
  hasText: boolean;
  /** What a later request knows this one by. */
  mark: { length: number; question: string };
}

/**
 * What is new in a request, by the rule that capture follows. The call is remembered as the
 * speaker's last. `open` has the IDs of the tool calls for which the speaker awaits a result.
 */
function newInRequest(
  input: Message[],
  { speakers }: SessionState,
  speaker: Speaker,
  { open, failed }: { open: string[]; failed: boolean },
): NewInRequest {
  const turns = new Turns({
    messages: input,
    roleOf: (message) => (message as Message).role,
    map: (message) => eventsOf(message as Message),
  });
  // An agent that is handed a conversation finds the replies of the others in it.
  const answered = speakers
    .flatMap((each) => each.answered ?? [])
    .map((call) => ({ ...call, openCalls: new Set(call.openCalls) }));
  const last = speaker.last && { ...speaker.last, openCalls: new Set(open) };
  const { call, ...found } = newEvents(turns, last, answered);
  const { openCalls, ...place } = call;
  speaker.last = { ...place, sent: call.sent.slice(0, MAX_EVENTS_PER_TURN), unanswered: failed };
  const end = turns.startOfRun(turns.length, true);
  return {
    ...(found as Record<keyof typeof found, MessageEvent[]>),
    asked: textDigest([call.instructions, call.start, ...call.sent].join()),
    hasText: hasMessages({ input }),
    mark: { length: turns.length, question: gist(turns.events(turns.startOfRun(end, false), end)) },
  };
}

/** Node starts a span on a whole millisecond, which can be just before the last one ended. */
const CLOCK_SLACK_NANOS = 2_000_000n;
/** These come from how the library is set up, so one notice in a trace says it all. */
const SAID_ONCE: readonly Gap[] = ['no_content', 'hidden', 'unread_dialect'];
/** A call and its retries. Without a limit, each tiny span could repeat the whole history. */
const MAX_HISTORY_USES = 3;

/** One model call, as its events are being made. */
interface Call {
  span: PlacedSpan;
  speaker: Speaker;
  ai: AiAttribute;
  gaps: Set<Gap>;
  request?: NewInRequest;
}

/** The parts of a stored call that another span or a log record brings. */
interface Missing {
  input: unknown;
  output: unknown;
  tokens?: unknown;
}

/** Pydantic AI keeps the messages of a call that failed only on the agent's span. */
function inputOf(span: PlacedSpan): Message[] {
  const { content, outline, parent } = span;
  if (content.input || !outline.failed || !parent?.content.history) return wholeInput(content);
  parent.historyUses = (parent.historyUses ?? 0) + 1;
  if (parent.historyUses > MAX_HISTORY_USES) return wholeInput(content);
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
    const { gaps = [] } = span.content;
    if (span.isCall && span.completesParent) {
      const { input, output } = span.content;
      this.#completeCall(span, span.partsId, { input, output });
    } else if (span.isCall) this.#addView(span, at);
    else if (span.context.role === 'tool') {
      this.#tools.run(span, at);
      if (gaps.includes('truncated')) this.#notice(span, at, 'truncated');
    } else if (gaps.includes('unread_dialect')) this.#notice(span, at, 'unread_dialect');
  }

  finish(): Draft[] {
    this.#tools.finish();
    return this.#drafts;
  }

  /** A second view of a call from another trace adds only what the first was without. */
  #addView(span: PlacedSpan, at: bigint): void {
    const view = viewOf(span);
    const known = this.state.views?.find((each) => isSameCall(each, view));
    if (!known) {
      rememberView(this.state, view);
      this.#addCall(span, at);
      return;
    }
    span.context.without = undefined;
    this.#completeCall(span, known.call, {
      input: !known.question && view.question,
      output: !known.reply && view.reply,
      tokens: known.tokens === undefined && view.tokens,
    });
    fillIn(known, view).scopes.push(...view.scopes);
  }

  #addCall(span: PlacedSpan, start: bigint): void {
    const end = later(span.end, start);
    const call = this.#callOf(span, span.id);
    const input = inputOf(span);
    const isBlank = !hasMessages({ input }) || (!span.content.output && !span.outline.failed);
    if (isBlank && call.gaps.size === 0) call.gaps.add('no_content');

    const retries = input.length > 0 ? this.#addInput(call, input, start) : undefined;
    const reply = withinLimit(replyEvents(span), call.gaps);
    for (const gap of call.gaps) this.#notice(span, start, gap);
    this.#drafts.push({ ...requestEvent(span, start, call.ai), retries });
    this.#addReply(call, reply, end);
    this.#drafts.push({ ...lastEvent(span, end, call.ai), is: this.#noteFailure(call) });
    if (span.start >= BigInt(this.state.start)) {
      Object.assign(this.state, { start: String(span.start), end: String(end) });
    }
  }

  /** Adds what a stored call was without, under that call's ID. */
  #completeCall(span: PlacedSpan, id: string, { input, output, tokens }: Missing): void {
    const { start, end, content } = span;
    if (!input && !output && !tokens) return;
    const call = this.#callOf(span, id);
    if (input) {
      const retries = this.#addInput(call, wholeInput(content), start);
      this.#drafts.push({ ...requestEvent(span, start, call.ai), retries });
    }
    if (output) {
      const events = withinLimit(replyEvents(span), call.gaps);
      this.#addReply(call, this.#untold(events), end);
    }
    if (output || tokens) this.#drafts.push(lastEvent(span, end, call.ai));
    for (const gap of call.gaps) this.#notice(span, start, gap);
  }

  /** Leaves out the calls that a tool's span has told of by now. */
  #untold(events: MessageEvent[]): MessageEvent[] {
    return events.filter(
      ({ type, payload }) => type !== 'tool.called' || !this.#tools.isTold(payload.call_id),
    );
  }

  #callOf(span: PlacedSpan, id: string): Call {
    return {
      span,
      speaker: speakerIn(this.state, speakerName(span)),
      ai: { ...agentOf(span), call: id },
      gaps: new Set(span.content.gaps),
    };
  }

  /** Records what is new in a request. If it repeats a failed one, nothing is, and it gives that one. */
  #addInput(call: Call, input: Message[], at: bigint): Failure | undefined {
    const { span, speaker, gaps } = call;
    const now = { open: this.#tools.openCalls(span), failed: span.outline.failed };
    const request = newInRequest(input, this.state, speaker, now);
    call.request = request;
    const failure = speaker.failures?.find(
      ({ asked, end }) => asked === request.asked && BigInt(end) < span.start + CLOCK_SLACK_NANOS,
    );
    if (failure) {
      speaker.failures = speaker.failures?.filter((each) => each !== failure);
      return failure;
    }

    // One agent may be handed a conversation that ends in another's reply, which is no prefill.
    const replies = new Set(this.state.speakers.map(({ reply }) => reply));
    const handedOver = request.events.findLastIndex(
      ({ message }) => message.role === 'assistant' && replies.has(digestOfMessages([message])),
    );
    const fresh = request.events.filter(
      ({ message: { role } }, index) =>
        index > handedOver || (role !== 'user' && role !== 'assistant'),
    );
    const history = this.#untold(withinLimit(request.history, gaps));
    const rest = withinLimit([...request.instructions, ...fresh], gaps);
    const opening = request.instructions.length;
    const inHistory = new Set(history);
    // Each result takes the first of the request's calls with its ID.
    const asked = new Map<unknown, MappedEvent[]>();
    for (const { given } of request.calls)
      entryOf(asked, given.payload.call_id, () => []).push(given);
    for (const event of [...rest.slice(0, opening), ...history, ...rest.slice(opening)]) {
      const { message, given } = event;
      const ai: AiAttribute = inHistory.has(event) ? { ...call.ai, source: 'history' } : call.ai;
      const place = { from: span, at, ai };
      if (message.role !== 'tool') this.#record(event, place);
      else this.#tools.answer(given, asked.get(given.payload.call_id)?.shift(), place);
    }
    return undefined;
  }

  #addReply({ span, speaker, ai, request }: Call, events: MessageEvent[], at: bigint): void {
    const place = { from: span, at, ai };
    for (const event of events) {
      if (event.message.role === 'tool') this.#tools.answerInReply(event.given, place);
      else this.#record(event, place);
    }
    const last = events.findLast(({ message }) => message.role !== 'tool')?.message;
    if (!last) return;
    // A skeleton's replies are all alike.
    speaker.reply = contentOf(last) ? digestOfMessages([last]) : undefined;
    if (!request || span.outline.failed || span.lost) return;
    const openCalls = events.flatMap(({ type, payload }) =>
      type === 'tool.called' ? [payload.call_id] : [],
    );
    const answered = { ...request.mark, reply: gist(events), openCalls };
    speaker.answered = withNewest(answered, speaker.answered);
  }

  /** Without its text, a request cannot be told from another, and so nothing is said to repeat it. */
  #noteFailure({ span, speaker, request }: Call): Failure | undefined {
    if (!span.outline.failed || !request?.hasText || span.lost) return undefined;
    const failure = { asked: request.asked, end: String(span.end) };
    speaker.failures = withNewest(failure, speaker.failures);
    return failure;
  }

  #record({ message, given, ...event }: MessageEvent, place: Place): void {
    if (event.type === 'tool.called') this.#tools.ask(event, given, place);
    else this.#drafts.push({ ...place, ...event, lost: place.from.lost });
  }

  #notice(span: PlacedSpan, at: bigint, gap: Gap): void {
    // Content that is there in another dialect is neither absent nor hidden.
    const isExplained = this.#said.has(gap) || this.#said.has('unread_dialect');
    if (SAID_ONCE.includes(gap) && isExplained) return;
    this.#said.add(gap);
    this.#drafts.push(gapNotice(span, at, gap));
  }
}
