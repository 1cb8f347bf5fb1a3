import type { LastCall } from '@rainlib/nexus-sdk/internal';

/** More than any model asks for in one turn. */
const MAX_TOOL_CALLS = 256;
/** More agents than take turns in one session. */
const MAX_SPEAKERS = 32;

export interface KnownCall {
  id: string;
  name: string | undefined;
  /** A digest of the values in its arguments. */
  values: string;
  /** The speaker that asked for it. */
  speaker: string;
  /** When, in nanoseconds. */
  at: string;
  /** It is known only from its tool's span, so the model may know it by another ID. */
  fromSpan?: true | undefined;
  done?: true | undefined;
}

/** One agent's side of a session. The same agent inside a tool is another speaker. */
export interface Speaker {
  name: string;
  /** Its last call, with digests in place of texts. */
  last?: Omit<LastCall, 'openCalls'> | undefined;
  /** A digest of its last reply. */
  reply?: string | undefined;
}

/** What one trace of a session leaves for the next. It is plain JSON, and holds no text of a message. */
export interface SessionState {
  /** When the last model call started and ended, in nanoseconds. */
  start: string;
  end: string;
  speakers: Speaker[];
  calls: KnownCall[];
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

/** Adds what is remembered of events that have moved to another session. The later call wins. */
export function mergeStates(a: SessionState, b: SessionState): SessionState {
  const [earlier, later] = BigInt(a.start) <= BigInt(b.start) ? [a, b] : [b, a];
  const speakers = new Map(
    [...earlier.speakers, ...later.speakers].map((each) => [each.name, each]),
  );
  return {
    ...later,
    speakers: [...speakers.values()].slice(-MAX_SPEAKERS),
    calls: [...earlier.calls, ...later.calls].slice(-MAX_TOOL_CALLS),
  };
}
