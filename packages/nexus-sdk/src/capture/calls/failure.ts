import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';

/** The `error` of a `model.failed` event, when the tap and not a client describes it. */
export interface Failure {
  name: 'ProviderError' | 'ConnectionError';
  message: string;
  code?: string | number | undefined;
  status?: number | undefined;
}

export const NOT_JSON: Failure = {
  name: 'ProviderError',
  message: 'the reply is not a JSON object',
};
export const ENDED_EARLY: Failure = {
  name: 'ConnectionError',
  message: 'the stream ended before its last frame',
};

export function hasError(body: JsonObject): boolean {
  return body.type === 'error' || (body.error !== undefined && body.error !== null);
}

/** From an error status, or an error in a frame or a reply. `body` is `text` if that is an object. */
export function providerFailure(text: string, body: JsonObject = {}, status?: number): Failure {
  const details = isJsonObject(body.error) ? body.error : body;
  const message = [details.message, body.error, text].find(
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
  };
}

export function connectionFailure(error: unknown): Failure {
  // `fetch` says only "fetch failed", and gives the reason as the cause.
  const { message = String(error), cause } = Object(error) as Partial<Error>;
  const reason = (cause as Partial<Error> | undefined)?.message;
  return { name: 'ConnectionError', message: reason ? `${message}: ${reason}` : `${message}` };
}

/** How a call ends whose reply came to its end. A reply may report its own failure. */
export function endingOf(reply: JsonObject): {
  isWhole: boolean;
  failure?: Failure;
  thrown?: unknown;
} {
  if (!hasError(reply)) return { isWhole: true };
  const failure = providerFailure(JSON.stringify(reply), reply);
  return { isWhole: false, failure, thrown: reply.error };
}
