// An API of which capture makes no conversation. It keeps a stream as the list of its frames.

import {
  type Asked,
  commonError,
  DATA_EVENTS,
  DONE,
  event,
  type Framing,
  type ProviderApi,
} from './api.js';
import { AWS_CHUNKS, awsError } from './aws-events.js';

const LINES: Framing = {
  type: 'application/x-ndjson',
  chunk: (frame) => [{ $json: frame }, '\n'],
  failure: (body) => [{ $json: { error: body.at('error').at('message').ref } }, '\n'],
};

/** Some clients go by the name of an event, which is also the type of its frame. */
const TYPED_EVENTS: Framing = {
  ...DATA_EVENTS,
  chunk: ({ type, ...frame }) => event(frame, type),
};

function isOnBedrock({ path = '' }: Asked): boolean {
  return /\/invoke(?:-with-response-stream)?$/.test(path);
}

export const plain: ProviderApi = {
  names: ['plain'],
  framing(asked) {
    if (isOnBedrock(asked)) return AWS_CHUNKS;
    // Ollama's, and the first version of Cohere's.
    if (/\/(?:api|v1)\/(?:chat|generate)$/.test(asked.path ?? '')) return LINES;
    return asked.path?.endsWith('/completions') ? { ...DATA_EVENTS, last: DONE } : TYPED_EVENTS;
  },
  frames: (reply) =>
    reply
      .at('frames')
      .items()
      .map((frame) => {
        const type = frame.at('type').value ?? frame.at('event_type').value;
        return { ...frame.ref, ...(/^[\w.-]+$/.test(String(type ?? '')) && { type }) };
      }),
  begun: () => ({ frames: [] }),
  errorBody: (failure, asked) => (isOnBedrock(asked) ? awsError(failure) : commonError(failure)),
};
