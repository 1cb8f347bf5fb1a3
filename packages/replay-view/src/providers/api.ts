// What comparisons and tapes need to know of one API.

import { isJsonObject, type JsonObject, jsonPointer, memberOf } from '@rainlib/nexus-sdk/internal';

/**
 * A place in a reply's body. A stream is written with references to places, and holds none of their
 * values, so that all replies of one shape share it.
 */
export class Place {
  constructor(
    readonly value: unknown,
    private readonly pieceCount: number,
    private readonly pointer = '',
  ) {}

  get ref(): JsonObject {
    return { $at: this.pointer };
  }

  get isText(): boolean {
    return typeof this.value === 'string';
  }

  get isGiven(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  at(key: string | number): Place {
    const pointer = this.pointer + jsonPointer([key]);
    return new Place(memberOf(this.value, String(key)), this.pieceCount, pointer);
  }

  items(): Place[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : [];
  }

  /** Those of the named members that it has. */
  only(...names: string[]): JsonObject {
    const kept = this.keys().filter((key) => names.includes(key));
    return Object.fromEntries(kept.map((key) => [key, this.at(key).ref]));
  }

  without(...names: string[]): JsonObject {
    return this.only(...this.keys().filter((key) => !names.includes(key)));
  }

  /** A text, or any other value as JSON, in the pieces in which a stream sends it. */
  pieces(): JsonObject[] {
    if (!this.isGiven) return [];
    const whole = this.isText ? this.ref : { $json: this.ref };
    const count = this.pieceCount;
    return Array.from({ length: count }, (_, index) => ({ $piece: [index + 1, count, whole] }));
  }
}

/** The `error` of a `model.failed`. */
export interface Failure {
  name?: unknown;
  message?: unknown;
  code?: unknown;
  type?: unknown;
  param?: unknown;
  request_id?: unknown;
  status?: number | undefined;
}

/** What is known of how a call was made. */
export interface Asked {
  request: JsonObject;
  path?: string | undefined;
}

/** How a stream's frames become bytes. */
export interface Framing {
  type: string;
  chunk(frame: JsonObject): unknown[];
  /** The chunk that reports a failure, given the body from `errorBody`. */
  failure(error: Place): unknown[];
  /** The chunk after the last frame of a whole reply. */
  last?: unknown[];
}

/** What an API calls the parts of its requests. */
export interface Fields {
  /** Hold the system prompt apart from the messages. */
  system: string[];
  messages: string[];
  /** Members of a tool that hold its name. */
  toolHolders: string[];
  /** Members of a tool that list several. */
  toolGroups: string[];
  /** Members that say nothing to the model. A cache marker moves on with each turn. */
  cacheMarkers: string[];
  /** Members of a message that are drawn anew in each run. */
  drawn: string[];
  /** Settings that name the turns which the provider keeps. */
  keptTurns: string[];
}

export interface ProviderApi {
  /** The `api` of its request and reply events. */
  names: string[];
  fields?: Partial<Fields>;
  framing(asked: Asked): Framing;
  frames(reply: Place, asked: Asked): JsonObject[];
  /** A reply that has come as far as this text. */
  begun(text: string, model: unknown): JsonObject;
  /** A reply that was left unfinished holds its text in no valid form, so `begun` stands for it. */
  spoilsCutReplies?: boolean;
  errorBody(failure: Failure, asked: Asked): JsonObject;
  /** The end of the path from which the caller may fetch the reply again. */
  retrieval?(request: JsonObject, reply: JsonObject): string | undefined;
}

export function event(data: unknown, name?: unknown): unknown[] {
  return [`${name === undefined ? '' : `event: ${name}\n`}data: `, { $json: data }, '\n\n'];
}

export const DATA_EVENTS: Framing = {
  type: 'text/event-stream',
  chunk: (frame) => event(frame),
  failure: (error) => event(error.ref),
};

export const NAMED_EVENTS: Framing = {
  type: 'text/event-stream',
  chunk: (frame) => event(frame, frame.type),
  failure: (error) => event(error.ref, 'error'),
};

export const DONE = ['data: [DONE]\n\n'];

/** An error with no code has its type in the place of one, and types end in `_error`. */
export function commonError({ message, code = null, type, param = null }: Failure): JsonObject {
  const isType = type === undefined && String(code).endsWith('_error');
  return {
    error: { message, type: isType ? code : (type ?? null), param, code: isType ? null : code },
  };
}
