// Reads the arguments of `fetch` without using them up.

export type FetchArguments = Parameters<typeof fetch>;

function asRequest([input]: FetchArguments): Request | undefined {
  return typeof input === 'object' && input !== null && 'url' in input ? input : undefined;
}

export function readRequest(given: FetchArguments) {
  const [input, init] = given;
  const request = asRequest(given);
  return {
    method: String(init?.method ?? request?.method ?? 'GET').toUpperCase(),
    url: request?.url ?? String(input),
    headers: init?.headers ?? request?.headers,
    signal: init?.signal ?? request?.signal,
  };
}

async function readCopy(given: FetchArguments): Promise<string> {
  const body = given[1]?.body;
  try {
    if (body === undefined || body === null) return (await asRequest(given)?.clone().text()) ?? '';
    // A stream can be read only once, and that is for the provider.
    const isOnce = Symbol.asyncIterator in Object(body) || 'getReader' in Object(body);
    return isOnce ? '' : await new Response(body).text();
  } catch {
    // `fetch` itself refuses what cannot be read.
    return '';
  }
}

/** The body as the provider gets it, or an empty string if it cannot be read. */
export function requestText(given: FetchArguments): string | Promise<string> {
  const body = given[1]?.body;
  // A form may hold a large file, and is never JSON.
  if (body instanceof FormData) return '';
  return typeof body === 'string' ? body.toWellFormed() : readCopy(given);
}
