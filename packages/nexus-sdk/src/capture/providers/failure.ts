// Reads why a call failed. Gateways pass on any provider's form of an error, so one reader has all.

import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { parseObject } from '../parts/call-body.js';
import { keyShapesIn, maskKeyShapes } from '../parts/credentials.js';
import type { ModelApi } from './provider.js';

/** The `error` of a `model.failed` event, before its secrets are masked. */
export interface Failure {
  name: string;
  message: string;
  code?: string | number | undefined;
  status?: number | undefined;
  /** What else a client makes its error of, so that a tape can give the same one. */
  more?: Record<string, unknown>;
  /** What `message` leaves out of the error that the application has. */
  withheld?: string[];
}

export const NOT_JSON: Failure = {
  name: 'ProviderError',
  message: 'the reply is not a JSON object',
};
export const ENDED_EARLY: Failure = {
  name: 'ConnectionError',
  message: 'the stream ended before its last frame',
};

/** Where Google would have streamed a JSON list, its error stands in one. */
const IN_LIST = /^\s*\[(.*)\]\s*$/s;
const LEFT_OUT = 'the message is left out, since it may quote a credential; a tap would keep it';

/** From an error status, or an error in a frame or a reply. `body` is `text` if that is an object. */
function providerFailure(text: string, body: JsonObject = {}, status?: number): Failure {
  const details = isJsonObject(body.error) ? body.error : body;
  const message = [details.message, details.Message, body.error, text].find(
    (each) => each && typeof each === 'string',
  );
  const code = [details.code, details.type].find(
    (each) => typeof each === 'string' || typeof each === 'number',
  );
  return {
    name: 'ProviderError',
    message: (message as string | undefined) ?? `HTTP ${status}`,
    code,
    status,
    more: {
      type: details !== body && code === details.code ? details.type : undefined,
      param: details.param,
      request_id: body.request_id,
    },
  };
}

/** From a reply with an error status, and the text of its body. */
export function statusFailure({ status, headers }: Response, text: string): Failure {
  const failure = providerFailure(text, parseObject(text.replace(IN_LIST, '$1')), status);
  // AWS names the error only here.
  failure.code ??= headers.get('x-amzn-errortype')?.split(':')[0] || undefined;
  return failure;
}

export function connectionFailure(error: unknown): Failure {
  // `fetch` says only "fetch failed", and gives the reason as the cause.
  const { message = String(error), cause } = Object(error) as Partial<Error>;
  const reason = (cause as Partial<Error> | undefined)?.message;
  return { name: 'ConnectionError', message: reason ? `${message}: ${reason}` : `${message}` };
}

/** From what a framework threw. It does not say which key it sent, so that cannot be masked. */
export function thrownFailure(thrown: unknown, mayQuoteUnknown = false): Failure {
  const error: JsonObject = Object(thrown);
  const status = [error.status, error.statusCode].find(Number.isInteger) as number | undefined;
  // Never its other members: HTTP clients hang requests, with their credentials, on errors.
  const details =
    typeof error.message === 'string' ? { message: error.message, code: error.code } : error;
  const { name, message, code } = providerFailure(String(thrown), details);
  const isUnsafe = mayQuoteUnknown || status === 401 || status === 403;
  return {
    name: typeof error.name === 'string' ? error.name : name,
    message: isUnsafe ? LEFT_OUT : maskKeyShapes(message),
    code,
    status,
    withheld: [...keyShapesIn(message), ...(isUnsafe ? [message] : [])],
  };
}

/** The failure that a reply or a frame reports, if it does. */
export function reportedFailure(api: ModelApi, body: JsonObject): Failure | undefined {
  const part = body.type === 'error' || body.error != null ? body : api.failingPart?.(body);
  return part && providerFailure(JSON.stringify(part), part);
}
