// What a provider's folder gives to the rest of capture, which knows none of its field names.

import type { Finish } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import type { Assembler } from './assembler.js';
import { listOf, type MappedEvent } from './events.js';

/** The conversation in a request. */
export interface Prompt {
  /** What the provider keeps apart from the messages, such as a system prompt. */
  instructions?: MappedEvent[];
  messages: readonly unknown[];
  /** The ID of earlier turns that the provider keeps, and that the request goes on from. */
  follows?: unknown;
  /** The request is an earlier one, sent again for the rest of its reply. */
  resumes?: boolean;
  roleOf(message: unknown): unknown;
  map(message: unknown): MappedEvent[];
}

interface ReplySummary {
  model: unknown;
  /** The provider's own word. */
  finish: unknown;
  usage: unknown;
  /** The ID by which a later request can follow this reply. */
  id?: unknown;
}

/** How to read the calls of one API, a provider's or a framework's. */
export interface ModelApi {
  /** The `api` of its request and reply events. */
  name: string;
  /** For an API whose request says these itself. */
  readRequest?(request: JsonObject): { model: unknown; isStream: boolean };
  readPrompt(request: JsonObject): Prompt;
  mapReply(reply: JsonObject): MappedEvent[];
  summarize(reply: JsonObject): ReplySummary;
  assemble(): Assembler;
  /** Its frames are the JSON objects in a stream, whatever stands between them. */
  hasBareFrames?: boolean;
  /** Whether a body with these fields is one that no later body repeats. */
  isAside?(names: string[]): boolean;
  /** The part of a reply or a frame that reports a failure, where that is not its top. */
  failingPart?(body: JsonObject): JsonObject | undefined;
  /** For an API whose reply may only say to come back for the result. */
  readProgress?(reply: JsonObject): Progress | undefined;
}

export interface Progress {
  id: unknown;
  isPending: boolean;
  isBackground: boolean;
}

export interface CallRoute {
  kind: 'call';
  api: ModelApi;
  /** Whether the body has the shape of this API's requests. */
  fits(request: JsonObject): boolean;
  /** For a body that does not fit, and is a model call all the same. */
  otherwise?: ModelApi;
  /** For a path that always answers with a stream. */
  isStream?: boolean;
  /** Many other services have this path too, so a body that cannot be read is no news. */
  isCommonPath?: boolean;
  /** For a path that names the model. */
  model?: string;
}

export type Route =
  | CallRoute
  /** A request that may bring the result of a background call. */
  | { kind: 'retrieval'; api: ModelApi }
  | { kind: 'other' };

/** One meaning for every provider: input includes cached, and output includes reasoning. */
export interface TokenCounts {
  inputTokens?: number;
  cachedTokens?: number;
  /** Part of the input, and priced apart. */
  cacheWriteTokens?: number;
  outputTokens?: number;
  reasoningTokens?: number;
}

/** Where a `usage` holds each count. `leftOut` names, by a count's path, what to add to it. */
export type UsagePaths = Partial<Record<keyof TokenCounts, string[]>> & {
  leftOut?: Record<string, string[]>;
  /** Where it gives input and output together. */
  total?: string[];
  /** Where it lists the passes of the model, each with a usage of its own. */
  passes?: string;
};

export interface Provider {
  apis: ModelApi[];
  /** Knows a request by the end of its path, whatever the host. */
  route?(method: string, path: string): Route | undefined;
  finishWords?: Record<string, Finish>;
  usage: UsagePaths;
}

/** The prompt of an API whose messages each name their role. */
export function byRole(messages: unknown, map: Prompt['map'], field = 'messages'): Prompt {
  return { messages: listOf(messages, field), roleOf: roleField, map };
}

export function roleField(message: unknown): unknown {
  return (message as JsonObject | null)?.role;
}
