import type { Answered, LastCall } from '@rainlib/nexus-sdk/internal';
import type { CallView } from './choose-calls.js';
import type { Link } from './span.js';

/** More than any model asks for in one turn. */
const MAX_TOOL_CALLS = 256;
/** More agents than take turns in one session. */
const MAX_SPEAKERS = 32;
/** More calls than one agent makes side by side, with its guardrails and titles. */
const MAX_EARLIER_CALLS = 8;
/** More model calls than pass before a second instrumentation's spans of them are stored. */
const MAX_VIEWS = 128;

/** A tool call. Its link is to its `tool.called`. */
export interface KnownCall extends Link {
  id: string;
  name: string | undefined;
  /** A digest of the values in its arguments, or empty if they were not exported. */
  values: string;
  /** The speaker that asked for it, and the span at which that speaker's run began. */
  speaker: string;
  run?: string | undefined;
  /** When, in nanoseconds. */
  at: string;
  /** It is known only from its tool's span, so the model may know it by another ID. */
  fromSpan?: true | undefined;
  /** It is known only from a request's earlier messages. */
  fromHistory?: true | undefined;
  paused?: true | undefined;
  done?: true | undefined;
  /** It is done, and no model has been sent its result. */
  unsent?: true | undefined;
  /** Digests of its result, as it was last recorded. */
  result?: string[] | undefined;
  /** Something fitted it and another call alike, so a link to it would be a guess. */
  isDoubtful?: true | undefined;
}

/** A model call that failed, and that nothing has repeated. Its link is to its `model.failed`. */
export interface Failure extends Link {
  /** A digest of what it asked. */
  asked: string;
  end: string;
}

/** One agent's side of a session. The same agent inside a tool is another speaker. */
export interface Speaker {
  name: string;
  /** Its last call, with digests in place of texts. */
  last?: Omit<LastCall, 'openCalls'> | undefined;
  /** A digest of its last reply. */
  reply?: string | undefined;
  answered?: (Omit<Answered, 'openCalls'> & { openCalls: unknown[] })[] | undefined;
  failures?: Failure[] | undefined;
}

/**
 * What one trace of a session leaves for the next. It is plain JSON, and holds no text of a message.
 * A stored state may lack any optional field.
 */
export interface SessionState {
  /** When the last model call started and ended, in nanoseconds. */
  start: string;
  end: string;
  speakers: Speaker[];
  calls: KnownCall[];
  views?: CallView[] | undefined;
  /** Each label's value, and when a span last gave it, in nanoseconds. */
  labels?: [name: string, { value: string; at: string }][] | undefined;
}

export function newSessionState(): SessionState {
  return { start: '0', end: '0', speakers: [], calls: [] };
}

export function speakerIn({ speakers }: SessionState, name: string): Speaker {
  const known = speakers.find((speaker) => speaker.name === name);
  if (known) return known;
  if (speakers.push({ name }) > MAX_SPEAKERS) speakers.shift();
  return speakers.at(-1) as Speaker;
}

export function rememberCall({ calls }: SessionState, call: KnownCall): KnownCall {
  if (calls.push(call) > MAX_TOOL_CALLS) calls.shift();
  return call;
}

export function rememberView(state: SessionState, view: CallView): void {
  state.views = [...(state.views ?? []), view].slice(-MAX_VIEWS);
}

/** A speaker's list of earlier calls, which has the newest first, with one more. */
export function withNewest<T>(call: T, earlier: T[] = []): T[] {
  return [call, ...earlier].slice(0, MAX_EARLIER_CALLS);
}

/** Adds what is remembered of events that have moved to another session. The later call wins. */
export function mergeStates(a: SessionState, b: SessionState): SessionState {
  const [earlier, later] = BigInt(a.start) <= BigInt(b.start) ? [a, b] : [b, a];
  const speakers = new Map(
    [...earlier.speakers, ...later.speakers].map((each) => [each.name, each]),
  );
  return {
    ...later,
    // Either may have the value that now stands, so the next span says its own again.
    labels: undefined,
    speakers: [...speakers.values()].slice(-MAX_SPEAKERS),
    calls: [...earlier.calls, ...later.calls].slice(-MAX_TOOL_CALLS),
    views: [...(earlier.views ?? []), ...(later.views ?? [])].slice(-MAX_VIEWS),
  };
}
